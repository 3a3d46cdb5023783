#include "frame/blend.h"

#include <math.h>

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

// `rounding` is where a byte rounds up, in 256ths of a level.
static inline void resolve_pixel(const Curves *curves, const float sums[4], uint32_t rounding,
                                 uint8_t *rgba)
{
    float uncover = sums[3] > 0 ? 1 / sums[3] : 0;
    for (int c = 0; c < 3; c++)
        rgba[c] = (curves->to_srgb[to_level(sums[c] * uncover)] + rounding) / 257;
    rgba[3] = (to_level(sums[3]) + 128) / 257;
}

static void resolve_row(const float *sums, SpPlane *plane, int y)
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
        for (size_t i = 0; i < count; i += 4)
            resolve_pixel(curves, sums + i, 128, narrow + i);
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
        resolve_row(blend->sums + row * values_in_row(plane), plane, blend->rect.y + row);
    return plane;
}

void sp_blend_clear(SpBlend *blend)
{
    g_clear_pointer(&blend->sums, g_free);
}

void sp_blend_pixels(const SpColor *from, const SpColor *to, const float *amounts, int count, int x,
                     int y, SpColor *mixed)
{
    const Curves *curves = get_curves();
    for (int i = 0; i < count; i++) {
        if (amounts[i] <= 0 || amounts[i] >= 1) {
            mixed[i] = amounts[i] <= 0 ? from[i] : to[i];
            continue;
        }
        const uint8_t *a = (const uint8_t *)&from[i], *b = (const uint8_t *)&to[i];
        float kept = (1 - amounts[i]) / UINT8_MAX * (float)a[3],
              taken = amounts[i] / UINT8_MAX * (float)b[3];
        float sums[4] = {[3] = kept + taken};
        for (int c = 0; c < 3; c++)
            sums[c] = kept * curves->byte_to_linear[a[c]] + taken * curves->byte_to_linear[b[c]];
        // Without dither, all of a flat area would jump to the next level in the same frame. The
        // dither is less than one level, so pixels that are equal in both planes do not change.
        resolve_pixel(curves, sums, 16 + (sp_r2_threshold(x + i, y) * 224 >> 8),
                      (uint8_t *)&mixed[i]);
    }
}
