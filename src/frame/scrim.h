// A dark wash from the left edge, which keeps light text readable. In CSS it would be
// linear-gradient(102deg, rgb(4 5 12 / 0.9), rgb(4 5 12 / 0.55) 32%, transparent 76%).
#pragma once

#include "frame/picture.h"

// Lays the scrim over a picture. A smooth one stays smooth; any other becomes pixels.
void sp_scrim_apply(SpPicture *picture);
