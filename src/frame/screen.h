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
    int tone_step_px; // how finely the tone is shaded
    int ink_step_px;  // the side of an inked square: the cell, or one pixel for round dots
    // A TONE plane of thresholds that repeats from the top left, one to an inked square. NULL for
    // interleaved gradient noise, which never repeats.
    SpPlane *tile;
} SpScreen;

// The two steps alone, with no tile: this costs nothing.
SpScreen sp_screen_steps(SpDither dither, int cell_px);

SpScreen sp_screen_make(SpDither dither, int cell_px);
void sp_screen_clear(SpScreen *screen);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SpScreen, sp_screen_clear)

// An INDEX plane over `rect`, which is whole rows of inked squares, from the tones of those rows.
SpPlane *sp_screen_print(const SpScreen *screen, const SpPlane *tone, int ink_count, SpRect rect);

// The luma of a plane of colours, as a TONE plane.
SpPlane *sp_tone_from_colors(const SpPlane *colors);
