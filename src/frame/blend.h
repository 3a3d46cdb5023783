// Combining planes of one format and rectangle: for crossfades, motion blur and supersampling.
#pragma once

#include "frame/plane.h"

// A weighted sum. Colours add in linear light, weighted by their alpha; tones add as they are.
// Zero-initialise it.
typedef struct {
    SpPlaneFormat format;
    SpRect rect;
    float *sums;
} SpBlend;

// The weights of a blend must add up to 1.
void sp_blend_add(SpBlend *blend, const SpPlane *plane, float weight);
SpPlane *sp_blend_result(const SpBlend *blend);
void sp_blend_clear(SpBlend *blend);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SpBlend, sp_blend_clear)

// A dither threshold of 0..255 for a pixel, from the R2 low-discrepancy sequence in fixed point.
static inline uint32_t sp_r2_threshold(uint32_t x, uint32_t y)
{
    return (x * 0xc13fa9a9U + y * 0x91e10da5U) >> 24;
}

// Squares of `side` samples, with a corner at (x, y) of the grid.
typedef struct {
    int x, y, side;
} SpCells;

// A crossfade, `amount` of the way from `from` to `to`. With `cells`, it is a dissolve instead:
// that share of the cells is copied from `to`, so no new colour appears. The planes must then be
// RGBA8.
SpPlane *sp_plane_fade(const SpPlane *from, const SpPlane *to, float amount, const SpCells *cells);
