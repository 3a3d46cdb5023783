#include "finish/wash.h"

#include <math.h>

#include "base/simd.h"

static const float wash[3] = {4, 5, 12};

// The wash's opacity at each sample of a grid row.
SP_VECTORISED static void opacity_row(SpSize size_px, int step_px, SpRect rect, int y, float *row)
{
    const double across = 0.9781476007, down = 0.2079116908; // the direction of 102 degrees
    double pace = step_px / (across * size_px.width + down * size_px.height);
    float start = (float)((across * (rect.x + 0.5) + down * (y + 0.5)) * pace);
    for (int x = 0; x < rect.width; x++) {
        float place = start + (float)x * (float)(across * pace);
        float near = 0.9f - place * (0.35f / 0.32f), far = (0.76f - place) * (0.55f / 0.44f);
        row[x] = MAX(MIN(near, far), 0);
    }
}

static void cover_smooth(const uint16_t *under, const float *opacity, int width, uint16_t *out)
{
    for (int x = 0; x < width; x++)
        for (int c = 0; c < 3; c++) {
            float value = under[3 * x + c];
            out[3 * x + c] = (uint16_t)(value + (wash[c] * 257 - value) * opacity[x] + 0.5f);
        }
}

SP_VECTORISED static void cover_pixels(const float *opacity, int width, uint8_t *restrict rgba)
{
    for (int x = 0; x < width; x++, rgba += 4) {
        float alpha = opacity[x] + (float)rgba[3] / UINT8_MAX * (1 - opacity[x]);
        float share = opacity[x] / MAX(alpha, 1e-6f);
        for (int c = 0; c < 3; c++)
            rgba[c] = (uint8_t)((float)rgba[c] + (wash[c] - (float)rgba[c]) * share + 0.5f);
        rgba[3] = (uint8_t)(alpha * UINT8_MAX + 0.5f);
    }
}

SpPicture sp_wash_blank(SpPicture picture)
{
    return picture.kind == SP_PICTURE_SMOOTH ? picture : sp_picture_as_pixels(picture);
}

void sp_wash_apply(SpPicture *picture)
{
    bool is_smooth = picture->kind == SP_PICTURE_SMOOTH;
    g_autoptr(SpPlane) under = is_smooth ? picture->plane : NULL;
    if (is_smooth)
        picture->plane = sp_plane_new(SP_PLANE_RGB16, under->rect);
    else
        sp_picture_flatten(picture);
    SpPlane *plane = picture->plane;
    SpRect rect = plane->rect;
    g_autofree float *opacity = g_new0(float, rect.width);
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        opacity_row(picture->size_px, picture->step_px, rect, y, opacity);
        if (is_smooth)
            cover_smooth(sp_plane_row(under, y), opacity, rect.width, sp_plane_row(plane, y));
        else
            cover_pixels(opacity, rect.width, sp_plane_row(plane, y));
    }
}
