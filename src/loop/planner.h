// Decides how a job's range closes on itself.
#pragma once

#include "job/timeline.h"
#include "render/renderer.h"

// For a user's shader, and for a crossfade, this draws small probes.
bool sp_loop_plan(SpRenderer *renderer, const SpJob *job, SpLoop *loop, GError **error);
