// A rectangle of samples in memory. Planes are reference counted, and read-only once shared.
#pragma once

#include <glib.h>
#include <stdint.h>

#include "base/geometry.h"

typedef enum {
    SP_PLANE_INDEX, // uint8_t: an ink's place in a palette
    SP_PLANE_TONE,  // uint16_t: an ink look's field, from the first ink to the last
    SP_PLANE_RGBA8, // 4 x uint8_t: sRGB with straight alpha
    SP_PLANE_RGB16, // 3 x uint16_t: sRGB
} SpPlaneFormat;

typedef struct {
    SpPlaneFormat format;
    SpRect rect;   // where it lies in its grid of samples
    size_t stride; // in bytes; rows are packed, top row first
    uint8_t *data;
} SpPlane;

// The samples start undefined.
SpPlane *sp_plane_new(SpPlaneFormat format, SpRect rect);
SpPlane *sp_plane_ref(SpPlane *plane);
void sp_plane_unref(SpPlane *plane);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpPlane, sp_plane_unref)

// Row `y` of the grid, starting at column `rect.x`.
static inline void *sp_plane_row(const SpPlane *plane, int y)
{
    return plane->data + (size_t)(y - plane->rect.y) * plane->stride;
}

// Copies `part`, which has the same format and lies within `plane`, to its place.
void sp_plane_paste(SpPlane *plane, const SpPlane *part);
