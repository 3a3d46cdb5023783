// Chooses when each region of a wipe takes its turn: where the two layers are most alike, as far as
// that keeps the borders smooth and spreads the turns over the whole fade.
#pragma once

#include "frame/fade.h"

// How far the layers of one frame differ in each region, in levels.
typedef struct {
    float of[SP_WIPE_SIDE][SP_WIPE_SIDE];
} SpGaps;

// From two RGBA8 planes of a whole frame.
SpGaps sp_gaps_between(const SpPlane *outgoing, const SpPlane *incoming);

// `gaps` has an entry for each of `count` moments, evenly spaced through the fade.
SpWipe sp_wipe_plan(SpSize frame_px, double share, const SpGaps *gaps, int count);
