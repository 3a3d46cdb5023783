// Shading a user's shader once for two of a bundle's pixel ratios.
#pragma once

#include "render/renderer.h"
#include "run/output.h"

// A copy of an array of SpOutput, whose paths still belong to `media`. Where one video is another
// at half the size, and the shader draws the same picture at both, it is made from that one's
// frames. The copy of a medium has the same place and size.
GArray *sp_media_share(SpRenderer *renderer, const GArray *media, GError **error);
