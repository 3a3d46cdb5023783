// What image.c and the decoders ask of each other.
#pragma once

#include "image/image.h"
#include "image/profile.h"

// What a file says about its pixels. A decoder fills in what it finds.
typedef struct {
    int orientation; // Exif's 1 to 8
    SpProfile *profile;
    SpStoredAs stored;
} SpImageTags;

typedef SpPlane *SpDecoder(const uint8_t *data, size_t size, SpImageTags *tags, GError **error);
SpDecoder sp_decode_png, sp_decode_jpeg, sp_decode_webp, sp_decode_svg;

bool sp_image_check_size(double width, double height, GError **error);

// A plane for a picture of this size, if it is within the limits.
SpPlane *sp_image_new(uint32_t width, uint32_t height, GError **error);

// The orientation in a block of Exif data, or 0.
int sp_exif_orientation(const uint8_t *data, size_t size);
