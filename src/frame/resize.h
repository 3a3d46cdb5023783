// Resizing an image by any ratio.
#pragma once

#include "frame/plane.h"

// Fills `to` with all of `from`. Both are premultiplied RGBA8. It shrinks by averaging areas and
// enlarges linearly, since a sharper filter rings, which would print as stray dots round a logo.
void sp_plane_resize(const SpPlane *from, SpPlane *to);

// Averages each 2x2 pixels of an RGBA8 plane with straight alpha, whose rectangle is all even.
SpPlane *sp_plane_halve(const SpPlane *fine);
