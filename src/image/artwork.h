// An image file that is drawn at whatever size a picture needs: a look, or a card's logo.
#pragma once

#include <stdbool.h>

#include "frame/plane.h"

typedef struct {
    char *digest;   // of the file
    double aspect;  // width over height
    bool is_cutout; // it has transparent parts, as a logo does
    // WCAG's luminance, over the parts that are not transparent.
    double darkest, lightest, mean_luminance;

    char *path;
    GBytes *svg;     // or else
    SpPlane *pixels; // premultiplied
} SpArtwork;

// Whether the name ends as that of an image does, even in a format that cannot be read.
bool sp_is_image_name(const char *path);

SpArtwork *sp_artwork_read(const char *path, GError **error);
void sp_artwork_free(SpArtwork *artwork);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpArtwork, sp_artwork_free)

// All of it, stretched to `size`, as a premultiplied RGBA8 plane.
SpPlane *sp_artwork_draw(const SpArtwork *artwork, SpSize size, GError **error);
