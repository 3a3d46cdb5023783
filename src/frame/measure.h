// Measuring pictures: how far one is from the next, and what grid its flat colours lie on.
#pragma once

#include "frame/fade.h"
#include "frame/picture.h"

// Changes are measured on blocks of this side, in which grain and dither even out.
enum { SP_BLOCK_SIDE = 8 };

// The mean colours of a whole picture's square blocks, as an RGB16 plane.
SpPlane *sp_blocks_of(const SpPicture *picture, int side);

// A change: the mean absolute difference between two planes of blocks, on a scale of 255.
double sp_blocks_distance(const SpPlane *a, const SpPlane *b);

// How far a whole picture's blocks stray from even gradients, on a scale of 255: about 1 for
// clouds, and from 3 up with edges.
double sp_picture_detail(const SpPicture *picture);

// The same as a root mean square, to which a few sharp edges add much: from 10 up with those.
double sp_picture_edges(const SpPicture *picture);

// The detail in blocks of 2x2 pixels: about the standard deviation of a picture's grain.
double sp_picture_grain(const SpPicture *picture);

// Adds the colours of an RGBA8 plane to `seen`. False once there are more than a palette holds.
bool sp_plane_collect_colors(const SpPlane *plane, SpPalette *seen);

// The largest square grid on whose lines all of an RGBA8 plane's edges lie.
SpCells sp_plane_find_cells(const SpPlane *plane);
