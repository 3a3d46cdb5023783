// Measuring pictures: how far one is from the next, and what grid its flat colours lie on.
#pragma once

#include "frame/blend.h"
#include "frame/picture.h"

// The mean colours of a whole picture's 8x8 blocks, as an RGB16 plane.
SpPlane *sp_blocks_of(const SpPicture *picture);

// A step: the mean absolute difference between two planes of blocks, on a scale of 255.
double sp_blocks_distance(const SpPlane *a, const SpPlane *b);

// The seam of a loop: its largest step over its median step, or over 0.1 if that is more.
// It sorts the steps.
double sp_seam(double *steps, size_t count);

// Whether an RGBA8 plane has at most SP_PALETTE_MAX colours.
bool sp_plane_is_flat(const SpPlane *plane);

// The largest square grid on whose lines all of an RGBA8 plane's edges lie.
SpCells sp_plane_find_cells(const SpPlane *plane);
