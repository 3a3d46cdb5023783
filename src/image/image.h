// Pictures that a shader samples: decoded files, and generated noise. Each is an RGBA8 plane.
#pragma once

#include <stdbool.h>

#include "frame/plane.h"

enum { SP_MAX_IMAGE_BYTES = 128 << 20, SP_MAX_IMAGE_SIDE = 16384, SP_MAX_IMAGE_PIXELS = 64 << 20 };

// Decodes a PNG, JPEG, WebP or SVG, told by its contents, and turns it upright as its Exif data
// asks. `to_srgb` applies its colour profile, as WebGL does by default. `name` is for messages.
SpPlane *sp_image_decode(GBytes *file, const char *name, bool to_srgb, GError **error);

bool sp_image_is_gray(const SpPlane *image);

// A generated picture that tiles, or NULL for a name that sp_image_builtin_names() does not list.
SpPlane *sp_image_builtin(const char *name);
// The names as a list for a message.
char *sp_image_builtin_names(void);
