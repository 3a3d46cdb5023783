// --clear for a user's shader, whose picture can only be faded. A built-in look makes room itself.
#pragma once

#include "gl/source.h"

// Fades the RGBA8 plane of a shot to its ground towards its clear part, which is that colour
// exactly.
void sp_clearing_apply(SpPlane *plane, const SpShot *shot);
