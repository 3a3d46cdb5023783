// The 8-bit limited-range BT.709 levels that stand for an ink in video.
//
// Browsers that convert video in software cap blue's gain at 2, where BT.709 has 2.11, and so dull
// a strong blue or yellow by up to 12 of 255. These levels suit both that and the exact conversion.
#pragma once

#include "color/color.h"

// Moves an ink's Y', Cb and Cr, if it must and as little as it can, until both conversions are
// within 3 of the ink; or failing that, until the worse of them is least.
void sp_ink_levels_adjust(SpColor ink, int levels[3]);
