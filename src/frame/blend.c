#include "frame/blend.h"

#include <math.h>
#include <string.h>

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

static size_t values_in_row(const SpPlane *plane)
{
    return plane->stride / (plane->format == SP_PLANE_RGBA8 ? 1 : 2);
}

static void add_row(const SpPlane *plane, int y, float weight, float *restrict sums)
{
    const Curves *curves = get_curves();
    const uint16_t *wide = sp_plane_row(plane, y);
    const uint8_t *narrow = sp_plane_row(plane, y);
    size_t count = values_in_row(plane);
    if (plane->format == SP_PLANE_TONE) {
        for (size_t i = 0; i < count; i++)
            sums[i] += weight / UINT16_MAX * (float)wide[i];
    } else if (plane->format == SP_PLANE_RGB16) {
        for (size_t i = 0; i < count; i++)
            sums[i] += weight * curves->to_linear[wide[i]];
    } else {
        for (size_t i = 0; i < count; i += 4) {
            float cover = weight / UINT8_MAX * (float)narrow[i + 3];
            for (int c = 0; c < 3; c++)
                sums[i + c] += cover * curves->byte_to_linear[narrow[i + c]];
            sums[i + 3] += cover;
        }
    }
}

static uint16_t to_level(float unit)
{
    return MIN((int)(unit * UINT16_MAX + 0.5f), UINT16_MAX);
}

// Writes a row of sums to `plane`. 8-bit colours are dithered by `dither` 256ths of a level.
static void resolve_row(const float *sums, uint32_t dither, SpPlane *plane, int y)
{
    const Curves *curves = get_curves();
    uint16_t *wide = sp_plane_row(plane, y);
    uint8_t *narrow = sp_plane_row(plane, y);
    size_t count = values_in_row(plane);
    if (plane->format == SP_PLANE_TONE) {
        for (size_t i = 0; i < count; i++)
            wide[i] = to_level(sums[i]);
    } else if (plane->format == SP_PLANE_RGB16) {
        for (size_t i = 0; i < count; i++)
            wide[i] = curves->to_srgb[to_level(sums[i])];
    } else {
        for (size_t i = 0; i < count; i += 4) {
            uint32_t rounding = 128 - dither / 2 + (sp_r2_threshold(i / 4, y) * dither >> 8);
            float uncover = sums[i + 3] > 0 ? 1 / sums[i + 3] : 0;
            for (int c = 0; c < 3; c++)
                narrow[i + c] = (curves->to_srgb[to_level(sums[i + c] * uncover)] + rounding) / 257;
            narrow[i + 3] = (to_level(sums[i + 3]) + 128) / 257;
        }
    }
}

void sp_blend_add(SpBlend *blend, const SpPlane *plane, float weight)
{
    SpRect rect = plane->rect;
    if (!blend->sums)
        *blend = (SpBlend){plane->format, rect, g_new0(float, values_in_row(plane) * rect.height)};
    for (int row = 0; row < rect.height; row++)
        add_row(plane, rect.y + row, weight, blend->sums + row * values_in_row(plane));
}

SpPlane *sp_blend_result(const SpBlend *blend)
{
    SpPlane *plane = sp_plane_new(blend->format, blend->rect);
    for (int row = 0; row < blend->rect.height; row++)
        resolve_row(blend->sums + row * values_in_row(plane), 0, plane, blend->rect.y + row);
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
    SpPlane *plane = sp_plane_new(from->format, from->rect);
    g_autofree float *sums = g_new(float, values_in_row(plane));
    for (int y = plane->rect.y; y < plane->rect.y + plane->rect.height; y++) {
        memset(sums, 0, values_in_row(plane) * sizeof *sums);
        add_row(from, y, 1 - amount, sums);
        add_row(to, y, amount, sums);
        // Without dither, all of a flat area would jump to the next level in the same frame. The
        // dither is less than one level, so pixels that are equal in both planes do not change.
        resolve_row(sums, 224, plane, y);
    }
    return plane;
}
