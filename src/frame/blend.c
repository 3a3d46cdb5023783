#include "frame/blend.h"

#include <math.h>

#include "base/simd.h"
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

static inline uint32_t to_level(float unit)
{
    return MIN((int)(unit * UINT16_MAX + 0.5f), UINT16_MAX);
}

// `rounding` is where a byte rounds up, in 256ths of a level.
static inline uint32_t to_byte(uint32_t level, uint32_t rounding)
{
    return (level + rounding) / 257;
}

static inline void resolve_pixel(const Curves *curves, const float sums[4], uint8_t *rgba)
{
    float uncover = sums[3] > 0 ? 1 / sums[3] : 0;
    for (int c = 0; c < 3; c++)
        rgba[c] = to_byte(curves->to_srgb[to_level(sums[c] * uncover)], 128);
    rgba[3] = to_byte(to_level(sums[3]), 128);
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
            resolve_pixel(curves, sums + i, narrow + i);
    }
}

void sp_blend_add(SpBlend *blend, const SpPlane *plane, float weight)
{
    SpRect rect = plane->rect;
    if (!blend->sums)
        *blend = (SpBlend){plane->format, rect, g_new0(float, values_in_row(plane) * rect.height)};
    g_assert(blend->sums); // a plane is never empty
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

enum { RUN = 64 };

// It works in stages, so that all but the look-ups run on vectors.
SP_VECTORISED static void mix_run(const Curves *curves, uint32_t *restrict from,
                                  const uint32_t *restrict to, const uint16_t *restrict amounts,
                                  int count, int x, int y)
{
    float kept[RUN], taken[RUN], uncover[RUN];
    uint32_t mixed[RUN], roundings[RUN];
    for (int i = 0; i < count; i++) {
        float amount = sp_blend_ease((float)amounts[i] / UINT16_MAX);
        kept[i] = (1 - amount) / UINT8_MAX * (float)(int)(GUINT32_FROM_LE(from[i]) >> 24);
        taken[i] = amount / UINT8_MAX * (float)(int)(GUINT32_FROM_LE(to[i]) >> 24);
        float cover = kept[i] + taken[i];
        uncover[i] = cover > 0 ? 1 / cover : 0;
        mixed[i] = to_byte(to_level(cover), 128) << 24;
        // Without dither, all of a flat area would jump to the next level in the same frame. The
        // dither is less than one level, so pixels that are equal in both planes do not change.
        roundings[i] = 16 + (sp_r2_threshold(x + i, y) * 224 >> 8);
    }
    for (int c = 0; c < 3; c++) {
        float a[RUN], b[RUN];
        uint32_t levels[RUN];
        for (int i = 0; i < count; i++) {
            a[i] = curves->byte_to_linear[GUINT32_FROM_LE(from[i]) >> 8 * c & 0xff];
            b[i] = curves->byte_to_linear[GUINT32_FROM_LE(to[i]) >> 8 * c & 0xff];
        }
        for (int i = 0; i < count; i++)
            levels[i] = to_level((kept[i] * a[i] + taken[i] * b[i]) * uncover[i]);
        for (int i = 0; i < count; i++)
            levels[i] = curves->to_srgb[levels[i]];
        for (int i = 0; i < count; i++)
            mixed[i] |= to_byte(levels[i], roundings[i]) << 8 * c;
    }
    for (int i = 0; i < count; i++) {
        uint32_t before = from[i], after = to[i], between = GUINT32_TO_LE(mixed[i]);
        from[i] = amounts[i] == 0 ? before : amounts[i] == UINT16_MAX ? after : between;
    }
}

void sp_blend_pixels(SpColor *from, const SpColor *to, const uint16_t *amounts, int count, int x,
                     int y)
{
    const Curves *curves = get_curves();
    for (int i = 0; i < count; i += RUN)
        mix_run(curves, (uint32_t *)(from + i), (const uint32_t *)(to + i), amounts + i,
                MIN(RUN, count - i), x + i, y);
}
