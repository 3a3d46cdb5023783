// Fading one plane into another, all at once or region by region.
#pragma once

#include <stdbool.h>

#include "frame/plane.h"

// Squares of `side` samples, with a corner at (x, y) of the grid.
typedef struct {
    int x, y, side;
} SpCells;

enum { SP_WIPE_SIDE = 14 };

// A long fade shows two pictures at once. In a wipe, each region of the frame fades briefly in its
// own turn, so that soft borders travel across the picture. Regions are squares from the top left.
typedef struct {
    int region_px;                              // their side; 0 for no wipe
    float share;                                // of the whole fade, that one region takes
    uint8_t starts[SP_WIPE_SIDE][SP_WIPE_SIDE]; // by row, from 0 for first to 255 for last
} SpWipe;

typedef struct {
    double progress; // 0..1
    const SpWipe *wipe;
    int step_px; // the spacing of the planes' samples
    // For a dissolve, or NULL. Whole cells are then taken from one plane or the other, so that no
    // new colour appears.
    const SpCells *cells;
} SpFade;

// A fade laid over one rectangle. A wipe or a dissolve needs RGBA8 planes that start at the frame's
// left edge.
typedef struct {
    SpFade fade;
    SpPlane *amounts;  // TONE: how much of the second plane each sample takes, before easing
    SpPlane *shown[2]; // the marks of the tiles in which each plane is read; see tiles.h
} SpMatte;

SpMatte sp_matte_make(SpFade fade, SpRect rect);
void sp_matte_clear(SpMatte *matte);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SpMatte, sp_matte_clear)

// Fades `to` into `from`, in place.
void sp_matte_apply(const SpMatte *matte, SpPlane *from, const SpPlane *to);

// The same in one step, into a new plane.
SpPlane *sp_plane_fade(const SpPlane *from, const SpPlane *to, SpFade fade);
