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

// Squares of `side` samples, with a corner at (x, y) of the grid.
typedef struct {
    int x, y, side;
} SpCells;

// `from`, gone `amount` of the way to `to`. Without `cells` it is a blend. With them, the planes
// are RGBA8 and that share of the cells is taken whole from `to`, so that no new colour appears.
SpPlane *sp_plane_fade(const SpPlane *from, const SpPlane *to, float amount, const SpCells *cells);
