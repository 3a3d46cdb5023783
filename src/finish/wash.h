// The dark wash that --scrim bakes in from the left edge, to keep light text readable. In CSS:
// linear-gradient(102deg, rgb(4 5 12 / 0.9), rgb(4 5 12 / 0.55) 32%, transparent 76%).
#pragma once

#include "frame/picture.h"

// What the wash makes of such a picture: a smooth one stays smooth, and any other becomes pixels.
SpPicture sp_wash_blank(SpPicture picture);

void sp_wash_apply(SpPicture *picture);
