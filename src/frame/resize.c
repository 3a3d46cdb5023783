#include "frame/resize.h"

#include <math.h>
#include <string.h>

#include "base/simd.h"

// What each new sample along one axis takes from `count` old ones.
typedef struct {
    int count;
    int *firsts;
    float *weights;
} Taps;

// How much of the old sample at `place` lies within `spread` round `centre`.
static double overlap(int place, double centre, double spread)
{
    return MAX(MIN(place + 1, centre + spread / 2) - MAX(place, centre - spread / 2), 0);
}

static Taps taps_new(int from, int to)
{
    double ratio = (double)from / to, spread = MAX(ratio, 1);
    int count = MIN((int)ceil(spread) + 1, from);
    Taps taps = {count, g_new(int, to), g_new(float, (size_t)to *count)};
    for (int i = 0; i < to; i++) {
        double centre = (i + 0.5) * ratio, sum = 0;
        int first = taps.firsts[i] = CLAMP((int)floor(centre - spread / 2), 0, from - count);
        for (int j = 0; j < count; j++)
            sum += overlap(first + j, centre, spread);
        for (int j = 0; j < count; j++)
            taps.weights[(size_t)i * count + j] = (float)(overlap(first + j, centre, spread) / sum);
    }
    return taps;
}

static void taps_clear(Taps *taps)
{
    g_free(taps->firsts);
    g_free(taps->weights);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Taps, taps_clear)

SP_VECTORISED static void add_weighted_row(const uint8_t *row, size_t count, float weight,
                                           float *restrict sums)
{
    for (size_t i = 0; i < count; i++)
        sums[i] += weight * (float)row[i];
}

SP_VECTORISED static void resize_row(const float *row, const Taps *taps, int width,
                                     uint8_t *restrict pixel)
{
    const float *weight = taps->weights;
    for (int x = 0; x < width; x++, pixel += 4) {
        float sums[4] = {0.5f, 0.5f, 0.5f, 0.5f};
        for (int j = 0; j < taps->count; j++, weight++)
            for (int c = 0; c < 4; c++)
                sums[c] += *weight * row[4 * (taps->firsts[x] + j) + c];
        for (int c = 0; c < 4; c++)
            pixel[c] = (uint8_t)sums[c];
    }
}

void sp_plane_resize(const SpPlane *from, SpPlane *to)
{
    g_auto(Taps) across = taps_new(from->rect.width, to->rect.width);
    g_auto(Taps) down = taps_new(from->rect.height, to->rect.height);
    g_autofree float *sums = g_new(float, from->stride);
    for (int y = 0; y < to->rect.height; y++) {
        memset(sums, 0, from->stride * sizeof *sums);
        for (int j = 0; j < down.count; j++)
            add_weighted_row(sp_plane_row(from, down.firsts[y] + j), from->stride,
                             down.weights[(size_t)y * down.count + j], sums);
        resize_row(sums, &across, to->rect.width, sp_plane_row(to, y));
    }
}

SpPlane *sp_plane_halve(const SpPlane *fine)
{
    enum { OPAQUE = 4 * UINT8_MAX };
    SpRect rect = {fine->rect.x / 2, fine->rect.y / 2, fine->rect.width / 2, fine->rect.height / 2};
    SpPlane *plane = sp_plane_new(SP_PLANE_RGBA8, rect);
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        const uint8_t *top = sp_plane_row(fine, 2 * y), *bottom = sp_plane_row(fine, 2 * y + 1);
        uint8_t *pixel = sp_plane_row(plane, y);
        for (int x = 0; x < rect.width; x++, pixel += 4, top += 8, bottom += 8) {
            int alpha = top[3] + top[7] + bottom[3] + bottom[7];
            for (int i = 0; i < 3; i++) {
                int light = top[i] * top[3] + top[i + 4] * top[7] + bottom[i] * bottom[3] +
                            bottom[i + 4] * bottom[7];
                // Dividing by a constant is far quicker.
                pixel[i] = (uint8_t)(alpha == OPAQUE ? (light + OPAQUE / 2) / OPAQUE
                                                     : (light + alpha / 2) / MAX(alpha, 1));
            }
            pixel[3] = (uint8_t)((alpha + 2) / 4);
        }
    }
    return plane;
}
