// Where two frames differ, measured so finely that a dot of 3 pixels counts in full.
//
// A change map is an INDEX plane with a sample for each 8x8 block of the frames. The sample is the
// largest change, on a scale of 255, of any 2x2 pixels in that block.
#pragma once

#include "frame/plane.h"

enum { SP_CHANGE_BLOCK_SIDE = 8 };

// The change map of two RGBA8 planes of one size.
SpPlane *sp_change_between(const SpPlane *a, const SpPlane *b);

// The same for how far `frame` lies outside the range between `a` and `b`. A frame that comes
// between the other two in time has none, however sharp its moving edges.
SpPlane *sp_change_outside(const SpPlane *frame, const SpPlane *a, const SpPlane *b);

// The largest sample of a map, and the mean one.
int sp_change_peak(const SpPlane *map);
double sp_change_mean(const SpPlane *map);

typedef struct {
    double ratio;
    SpRect block; // in pixels, with the blocks around it
} SpOutlier;

// The block in which `map` most exceeds what any of `count` other maps has in or next to that
// block. `slack` is added to both, so that changes too small to see have a ratio near 1.
SpOutlier sp_change_outlier(const SpPlane *map, SpPlane *const *others, int count, int slack);
