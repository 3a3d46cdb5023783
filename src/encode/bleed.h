// Lossy coding mixes a pixel's colour with its neighbours', even invisible ones, and black under
// the transparent parts would show as a dark fringe.
#pragma once

#include "frame/picture.h"

// A whole frame that looks like `picture`, but whose transparent pixels have the colour of the
// visible ones beside them. The caller clears it.
SpPicture sp_bleed(const SpPicture *picture);
