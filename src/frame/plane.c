#include "frame/plane.h"

#include <string.h>

static const size_t sample_bytes[] = {
    [SP_PLANE_INDEX] = 1, [SP_PLANE_TONE] = 2, [SP_PLANE_RGBA8] = 4, [SP_PLANE_RGB16] = 6};

SpPlane *sp_plane_new(SpPlaneFormat format, SpRect rect)
{
    size_t stride = sample_bytes[format] * (size_t)rect.width;
    SpPlane *plane = g_atomic_rc_box_alloc(sizeof *plane + stride * (size_t)rect.height);
    *plane = (SpPlane){format, rect, stride, (uint8_t *)(plane + 1)};
    return plane;
}

SpPlane *sp_plane_ref(SpPlane *plane)
{
    return g_atomic_rc_box_acquire(plane);
}

void sp_plane_unref(SpPlane *plane)
{
    if (plane)
        g_atomic_rc_box_release(plane);
}

void sp_plane_paste(SpPlane *plane, const SpPlane *part)
{
    size_t offset = sample_bytes[plane->format] * (size_t)(part->rect.x - plane->rect.x);
    for (int y = part->rect.y; y < part->rect.y + part->rect.height; y++)
        memcpy((uint8_t *)sp_plane_row(plane, y) + offset, sp_plane_row(part, y), part->stride);
}
