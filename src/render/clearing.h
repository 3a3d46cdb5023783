// --clear for a shader or a photo, which can only be faded. A built-in look makes room itself.
#pragma once

#include "gl/source.h"
#include "job/look.h"

// An image that is shown whole needs no fade if it can stand beside the clear part.
bool sp_clearing_is_needed(const SpLook *look, SpClear clear);

// Fades the RGBA8 plane of a shot to its ground towards its clear part, which is that colour
// exactly.
void sp_clearing_apply(SpPlane *plane, const SpShot *shot);
