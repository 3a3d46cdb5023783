#pragma once

#include "color/palette.h"

// `count` shades of one opaque colour, from dark to light. The colour itself is among them.
SpPalette sp_ramp_around(SpColor color, int count);
