#include "frame/tween.h"

#include <stdlib.h>

#include "base/simd.h"

// In 8-bit levels. A codec's own error on a gradient is about 1 on average.
static const double MOST_MEAN_ERROR = 0.25, MOST_ERROR = 4;

static size_t count_values(const SpPlane *plane)
{
    return plane->stride / sizeof(uint16_t) * plane->rect.height;
}

bool sp_tween_is_steady(const SpPlane *first, const SpPlane *second, const SpPlane *third)
{
    const uint16_t *a = (const uint16_t *)first->data, *b = (const uint16_t *)second->data,
                   *c = (const uint16_t *)third->data;
    size_t count = count_values(first);
    uint64_t squares = 0;
    uint32_t largest = 0;
    for (size_t i = 0; i < count; i++) {
        // Halfway along, a straight line misses a parabola by an eighth of this difference.
        uint32_t error = (uint32_t)abs(a[i] - 2 * b[i] + c[i]) / 8;
        squares += (uint64_t)error * error;
        largest = MAX(largest, error);
    }
    double mean = 257 * MOST_MEAN_ERROR;
    return (double)squares <= mean * mean * (double)count && largest <= 257 * MOST_ERROR;
}

SP_VECTORISED static void mix(const uint16_t *from, const uint16_t *to, float amount, size_t count,
                              uint16_t *restrict out)
{
    for (size_t i = 0; i < count; i++)
        out[i] = (uint16_t)((float)from[i] + (float)(to[i] - from[i]) * amount + 0.5f);
}

SpPlane *sp_tween(const SpPlane *from, const SpPlane *to, int step, int steps)
{
    SpPlane *plane = sp_plane_new(from->format, from->rect);
    mix((const uint16_t *)from->data, (const uint16_t *)to->data, (float)step / (float)steps,
        count_values(from), (uint16_t *)plane->data);
    return plane;
}
