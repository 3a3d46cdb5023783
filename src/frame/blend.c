#include "frame/blend.h"

#include <math.h>

#include "base/hash.h"
#include "color/color.h"

enum { LEVELS = UINT16_MAX + 1 };

typedef struct {
    float to_linear[LEVELS];
    float byte_to_linear[UINT8_MAX + 1]; // the same, small enough to stay in the cache
    uint16_t to_srgb[LEVELS];
} Curves;

static void *make_curves(G_GNUC_UNUSED void *unused)
{
    static Curves curves;
    for (int i = 0; i < LEVELS; i++) {
        curves.to_linear[i] = (float)sp_srgb_to_linear((double)i / UINT16_MAX);
        curves.to_srgb[i] = lround(sp_linear_to_srgb((double)i / UINT16_MAX) * UINT16_MAX);
    }
    for (int i = 0; i <= UINT8_MAX; i++)
        curves.byte_to_linear[i] = curves.to_linear[i * 257];
    return &curves;
}

static const Curves *get_curves(void)
{
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, make_curves, NULL);
}

static size_t value_count(const SpBlend *blend)
{
    static const int channels[] = {[SP_PLANE_TONE] = 1, [SP_PLANE_RGBA8] = 4, [SP_PLANE_RGB16] = 3};
    return (size_t)blend->rect.width * blend->rect.height * channels[blend->format];
}

void sp_blend_add(SpBlend *blend, const SpPlane *plane, float weight)
{
    if (!blend->sums) {
        *blend = (SpBlend){.format = plane->format, .rect = plane->rect};
        blend->sums = g_new0(float, value_count(blend));
    }
    const Curves *curves = get_curves();
    const uint16_t *wide = (const uint16_t *)plane->data;
    float *restrict sums = blend->sums;
    size_t count = value_count(blend);
    if (plane->format == SP_PLANE_TONE) {
        for (size_t i = 0; i < count; i++)
            sums[i] += weight / UINT16_MAX * (float)wide[i];
    } else if (plane->format == SP_PLANE_RGB16) {
        for (size_t i = 0; i < count; i++)
            sums[i] += weight * curves->to_linear[wide[i]];
    } else {
        for (size_t i = 0; i < count; i += 4) {
            float cover = weight / UINT8_MAX * (float)plane->data[i + 3];
            for (int c = 0; c < 3; c++)
                sums[i + c] += cover * curves->byte_to_linear[plane->data[i + c]];
            sums[i + 3] += cover;
        }
    }
}

static uint16_t to_level(float unit)
{
    return MIN((int)(unit * UINT16_MAX + 0.5f), UINT16_MAX);
}

static uint8_t to_byte(uint16_t level)
{
    return (level + 128) / 257;
}

SpPlane *sp_blend_result(const SpBlend *blend)
{
    SpPlane *plane = sp_plane_new(blend->format, blend->rect);
    const Curves *curves = get_curves();
    const float *sums = blend->sums;
    uint16_t *wide = (uint16_t *)plane->data;
    uint8_t *restrict narrow = plane->data;
    size_t count = value_count(blend);
    if (blend->format == SP_PLANE_TONE) {
        for (size_t i = 0; i < count; i++)
            wide[i] = to_level(sums[i]);
    } else if (blend->format == SP_PLANE_RGB16) {
        for (size_t i = 0; i < count; i++)
            wide[i] = curves->to_srgb[to_level(sums[i])];
    } else {
        for (size_t i = 0; i < count; i += 4) {
            float uncover = sums[i + 3] > 0 ? 1 / sums[i + 3] : 0;
            for (int c = 0; c < 3; c++)
                narrow[i + c] = to_byte(curves->to_srgb[to_level(sums[i + c] * uncover)]);
            narrow[i + 3] = to_byte(to_level(sums[i + 3]));
        }
    }
    return plane;
}

void sp_blend_clear(SpBlend *blend)
{
    g_clear_pointer(&blend->sums, g_free);
}

static SpPlane *dissolve(const SpPlane *from, const SpPlane *to, float amount, const SpCells *cells)
{
    SpRect rect = from->rect;
    SpPlane *plane = sp_plane_new(from->format, rect);
    double limit = amount * 0x1p32;
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        const SpColor *choices[] = {sp_plane_row(from, y), sp_plane_row(to, y)};
        SpColor *row = sp_plane_row(plane, y);
        uint32_t key = sp_hash((y - cells->y + cells->side) / cells->side + 1);
        for (int x = 0; x < rect.width; x++) {
            uint32_t column = (rect.x + x - cells->x + cells->side) / cells->side;
            row[x] = choices[sp_hash(key + column) < limit][x];
        }
    }
    return plane;
}

SpPlane *sp_plane_fade(const SpPlane *from, const SpPlane *to, float amount, const SpCells *cells)
{
    if (cells)
        return dissolve(from, to, amount, cells);
    g_auto(SpBlend) blend = {0};
    sp_blend_add(&blend, from, 1 - amount);
    sp_blend_add(&blend, to, amount);
    return sp_blend_result(&blend);
}
