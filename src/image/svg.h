// SVG, which is held to the limits of other images and may refer to nothing outside itself.
#pragma once

#include "vector/vector.h"

bool sp_is_svg(const uint8_t *data, size_t size);

// Checks an SVG, and gives a width and a height that have its shape.
bool sp_svg_check(GBytes *file, SpPoint *shape, GError **error);
