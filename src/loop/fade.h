// Plans the fade that closes a loop which does not close by itself.
#pragma once

#include "loop/probe.h"

// The shortest crossfade or dissolve in which no change stands out from the animation's own, or
// failing that, the one with the mildest changes.
// A shader that `has_phase` gets none if it closes on that alone.
SpLoop sp_fade_plan(SpProbe *probe, int frames, bool has_feedback, bool has_phase);
