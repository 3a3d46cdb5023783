// What image.c and the decoders ask of each other.
#pragma once

#include "image/image.h"

// A decoder may set `orientation` to Exif's 1 to 8.
typedef SpPlane *SpDecoder(const uint8_t *data, size_t size, int *orientation, GError **error);
SpDecoder sp_decode_png, sp_decode_jpeg, sp_decode_webp;

// A plane for a picture of this size, if it is within the limits.
SpPlane *sp_image_new(uint32_t width, uint32_t height, GError **error);

// The orientation in a block of Exif data, or 0.
int sp_exif_orientation(const uint8_t *data, size_t size);
