// What the finishes that print in inks share. A screen holds a threshold for each inked square. Of
// n inks, a square gets number floor(tone * (n - 1) + threshold), with both on 0..1. For
// matching colours instead, see finish/separation.h.
#pragma once

#include "finish/finish.h"

// An SpFinishType's `resolve` for square cells.
void sp_screen_resolve_cells(SpFinish *finish);

// The same for dots that are drawn pixel by pixel, by default `usual_pitch_css` apart.
void sp_screen_resolve_dots(SpFinish *finish, double usual_pitch_css);

// An SpFinishType's `apply`. A type without `make_tile` gets interleaved gradient noise.
SpPlane *sp_screen_print(const SpFinish *finish, const SpPlane *shaded, const SpPicture *picture);

// A tile is a square TONE plane of thresholds that repeats from the top left. Each of its places
// is given a rank, which is the order in which they take the next ink.
SpPlane *sp_tile_new(int side);
void sp_tile_set_rank(SpPlane *tile, int place, int rank);

// The type's tile, or NULL if it has none. It is made once, and lasts as long as the process.
const SpPlane *sp_screen_tile(const SpFinishType *type, int cell_px);

// The first `width` thresholds of row `y`, from a tile or, for NULL, interleaved gradient noise.
void sp_screen_thresholds(const SpPlane *tile, int y, int width, uint16_t *row);

// The luma of a plane of colours, as a TONE plane.
SpPlane *sp_tone_from_colors(const SpPlane *colors);
