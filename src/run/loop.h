// Decides how a job's range closes on itself.
#pragma once

#include "job/timeline.h"
#include "run/studio.h"

// For a user's shader, and for a crossfade, this draws small probes.
bool sp_loop_plan(SpStudio *studio, const SpJob *job, SpLoop *loop, GError **error);

// Whether planning may change the job's number of frames.
bool sp_loop_sets_length(const SpJob *job);
