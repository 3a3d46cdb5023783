// The ink finish: a screen holds a threshold for each cell, and turns tones into inks.
#pragma once

#include "frame/plane.h"

typedef enum {
    SP_DITHER_NONE,
    SP_DITHER_IGN,
    SP_DITHER_BAYER,
    SP_DITHER_BAYER2,
    SP_DITHER_BAYER4,
    SP_DITHER_BAYER8,
    SP_DITHER_BLUE_NOISE,
    SP_DITHER_HALFTONE,
} SpDither;

// Of n inks, a cell gets number floor(tone * (n - 1) + threshold), with both on 0..1.
typedef struct {
    int ink_step_px; // the side of an inked square: the cell, or one pixel for round dots
    // A TONE plane of thresholds that repeats from the top left, one to an inked square. NULL for
    // interleaved gradient noise, which never repeats.
    SpPlane *tile;
} SpScreen;

int sp_screen_ink_step_px(SpDither dither, int cell_px);

SpScreen sp_screen_make(SpDither dither, int cell_px);
void sp_screen_clear(SpScreen *screen);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SpScreen, sp_screen_clear)

// A TONE plane to print. If it is coarser than the inked squares, it has SP_ENLARGE_MARGIN.
typedef struct {
    const SpPlane *plane;
    int step_px;
    double gain; // stretches the tones about their middle
} SpTones;

// An INDEX plane over `rect`, which is whole rows of inked squares.
SpPlane *sp_screen_print(const SpScreen *screen, SpTones tones, int ink_count, SpRect rect);

// The luma of a plane of colours, as a TONE plane.
SpPlane *sp_tone_from_colors(const SpPlane *colors);
