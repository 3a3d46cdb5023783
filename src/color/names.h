// The colour keywords of CSS.
#pragma once

#include "color/color.h"

// Looks up a lower-case keyword. The error offers the nearest one.
bool sp_color_find_name(const char *name, SpColor *color, GError **error);
