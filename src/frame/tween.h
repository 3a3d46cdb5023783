// In-between frames of a smooth picture that changes slowly. All planes are RGB16, of one
// rectangle.
#pragma once

#include <stdbool.h>

#include "frame/plane.h"

// Whether three evenly spaced frames change so steadily that a blend of two neighbours can stand in
// for the frames between them, with an error that is lost in a video codec's own.
bool sp_tween_is_steady(const SpPlane *first, const SpPlane *second, const SpPlane *third);

// The frame `step` of `steps` along from `from` to `to`.
SpPlane *sp_tween(const SpPlane *from, const SpPlane *to, int step, int steps);
