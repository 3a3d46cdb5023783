// Decides how a job's range closes on itself, and measures how well it does.
#pragma once

#include "encode/format.h"
#include "job/timeline.h"
#include "run/studio.h"

// For a user's shader, and for a crossfade, this draws small probes.
bool sp_loop_plan(SpStudio *studio, const SpJob *job, SpLoop *loop, GError **error);

// Whether planning may change the job's number of frames.
bool sp_loop_sets_length(const SpJob *job);

// An encoder that takes a loop's whole frames and writes only `seam`: the largest step, the wrap
// included, over the median step (or over 0.1, if that is more).
SpEncoder *sp_seam_meter_new(double *seam);
