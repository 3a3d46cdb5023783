#include "frame/ramp.h"

#include <math.h>
#include <string.h>

#include "base/simd.h"

// One channel, blended from the four texels around a tone and a hue.
static float blend_texels(const SpPlane *plane, int tone, int hue, int channel)
{
    int last = plane->rect.width - 1;
    float x = (float)(tone * last) / UINT8_MAX, y = (float)(hue * last) / UINT8_MAX;
    int left = MIN((int)x, last - 1), top = MIN((int)y, last - 1);
    float rows[2];
    for (int i = 0; i < 2; i++) {
        const uint16_t *texel = (const uint16_t *)sp_plane_row(plane, top + i) + 3 * left + channel;
        rows[i] = (float)texel[0] + (float)(texel[3] - texel[0]) * (x - (float)left);
    }
    return rows[0] + (rows[1] - rows[0]) * (y - (float)top);
}

static SpColor color_at(const SpPlane *colors, const SpPlane *alphas, int tone, int hue)
{
    float alpha = alphas ? blend_texels(alphas, tone, hue, 0) : UINT16_MAX;
    uint8_t opacity = (uint8_t)(alpha / 257 + 0.5f), rgb[3];
    float scale = opacity > 0 ? UINT8_MAX / alpha : 0;
    for (int c = 0; c < 3; c++)
        rgb[c] = (uint8_t)MIN(blend_texels(colors, tone, hue, c) * scale + 0.5f, UINT8_MAX);
    return (SpColor){rgb[0], rgb[1], rgb[2], opacity};
}

void sp_ramp_fill(SpRamp *ramp, const SpPlane *colors, const SpPlane *alphas)
{
    // Alpha follows the tone alone.
    size_t all_but_one_row = colors->stride * (colors->rect.height - 1);
    ramp->has_hues = memcmp(colors->data, colors->data + colors->stride, all_but_one_row) != 0;
    for (int hue = 0; hue < (ramp->has_hues ? SP_RAMP_LEVELS : 1); hue++)
        for (int tone = 0; tone < SP_RAMP_LEVELS; tone++)
            ramp->colors[hue][tone] = color_at(colors, alphas, tone, hue);
}

static int divide_down(int dividend, int divisor)
{
    return (int)floor((double)dividend / divisor);
}

SpRect sp_quads_cover(SpRect rect_px, int sample_px)
{
    int side = 2 * sample_px, x = divide_down(rect_px.x, side), y = divide_down(rect_px.y, side);
    return (SpRect){x, y, sp_divide_up(rect_px.x + rect_px.width - x * side, side),
                    sp_divide_up(rect_px.y + rect_px.height - y * side, side)};
}

// Colours one row of samples, counted from the first group's top.
static void color_row(const SpRamp *ramp, const SpQuads *quads, int y, SpColor *restrict row)
{
    size_t width = quads->rect.width, start = y / 2 * width * 4 + y % 2 * 2;
    const uint8_t *tones = quads->tones + start;
    if (!ramp->has_hues) {
        for (size_t x = 0; x < width; x++)
            for (size_t i = 0; i < 2; i++)
                row[2 * x + i] = ramp->colors[0][tones[4 * x + i]];
        return;
    }
    const uint8_t *hues = quads->hues + start;
    for (size_t x = 0; x < width; x++)
        for (size_t i = 0; i < 2; i++)
            row[2 * x + i] = ramp->colors[hues[4 * x + i]][tones[4 * x + i]];
}

static inline void repeat(const SpColor *row, int count, int times, SpColor *restrict wide)
{
    for (int x = 0; x < count; x++)
        for (int i = 0; i < times; i++)
            memcpy(&wide[x * times + i], &row[x], sizeof *row);
}

SP_VECTORISED static void widen(const SpColor *row, int count, int times, SpColor *restrict wide)
{
    // The usual factor is a constant, so that the compiler can vectorise the loop.
    if (times == 2)
        repeat(row, count, 2, wide);
    else
        repeat(row, count, times, wide);
}

SpPlane *sp_ramp_apply(const SpRamp *ramp, const SpQuads *quads, SpRect rect_px)
{
    int side = quads->sample_px, count = 2 * quads->rect.width;
    int left = rect_px.x - 2 * side * quads->rect.x, top = rect_px.y - 2 * side * quads->rect.y;
    g_autofree SpColor *row = g_new0(SpColor, count), *wide = g_new0(SpColor, count * side);
    SpPlane *plane = sp_plane_new(SP_PLANE_RGBA8, rect_px);
    for (int y = 0; y < rect_px.height; y++) {
        if (y == 0 || (top + y) % side == 0) {
            color_row(ramp, quads, (top + y) / side, side > 1 ? row : wide);
            if (side > 1)
                widen(row, count, side, wide);
        }
        memcpy(sp_plane_row(plane, rect_px.y + y), wide + left, plane->stride);
    }
    return plane;
}
