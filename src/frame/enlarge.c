#include "frame/enlarge.h"

#include <limits.h>
#include <math.h>

#include "base/hash.h"
#include "base/simd.h"

enum { TAPS = 4 };

typedef struct {
    int first; // the grid index under weights[0]
    float weights[TAPS];
} Taps;

struct SpEnlarger {
    const SpPlane *plane;
    SpChannel channel;
    int step_px, span_px, width;
    float *coarse;     // one grid row of the channel
    float *wide[TAPS]; // enlarged grid rows; row y is kept in slot y % TAPS
    int wide_y[TAPS];
    float *sum;
};

static Taps taps_at(const SpEnlarger *self, int position)
{
    double place = (position + 0.5) * self->span_px / self->step_px - 0.5;
    float t = (float)(place - floor(place)), u = 1 - t;
    return (Taps){(int)floor(place) - 1,
                  {-0.5f * t * u * u, 1 + t * t * (1.5f * t - 2.5f), 1 + u * u * (1.5f * u - 2.5f),
                   -0.5f * u * t * t}};
}

SpEnlarger *sp_enlarger_new(const SpPlane *plane, int step_px, SpChannel channel, int span_px,
                            int width)
{
    SpEnlarger *self = g_new0(SpEnlarger, 1);
    *self = (SpEnlarger){
        .plane = plane, .channel = channel, .step_px = step_px, .span_px = span_px, .width = width};
    // Chroma for an odd width reaches one sample past the margin.
    int columns = plane->rect.width + 1;
    self->coarse = g_new0(float, columns);
    self->sum = g_new(float, columns);
    for (int i = 0; i < TAPS; i++) {
        self->wide[i] = g_new(float, width);
        self->wide_y[i] = INT_MIN;
    }
    return self;
}

void sp_enlarger_free(SpEnlarger *enlarger)
{
    if (!enlarger)
        return;
    for (int i = 0; i < TAPS; i++)
        g_free(enlarger->wide[i]);
    g_free(enlarger->coarse);
    g_free(enlarger->sum);
    g_free(enlarger);
}

SP_VECTORISED static void take_channel(const SpPlane *plane, int y, SpChannel channel,
                                       float *restrict out)
{
    const uint16_t *in = sp_plane_row(plane, y);
    int count = plane->rect.width;
    float r = channel.weights[0] / UINT16_MAX, g = channel.weights[1] / UINT16_MAX;
    float b = channel.weights[2] / UINT16_MAX;
    if (plane->format == SP_PLANE_TONE)
        for (int x = 0; x < count; x++)
            out[x] = r * in[x] + channel.offset;
    else
        for (int x = 0; x < count; x++, in += 3)
            out[x] = r * in[0] + g * in[1] + b * in[2] + channel.offset;
    out[count] = out[count - 1];
}

static inline float weighed(const float *const rows[TAPS], Taps taps, int x)
{
    return taps.weights[0] * rows[0][x] + taps.weights[1] * rows[1][x] +
           taps.weights[2] * rows[2][x] + taps.weights[3] * rows[3][x];
}

SP_VECTORISED static void weigh(const float *row, Taps taps, int count, float *restrict out)
{
    for (int x = 0; x < count; x++)
        out[x] = weighed((const float *[]){row, row + 1, row + 2, row + 3}, taps, x);
}

static const float *wide_row(SpEnlarger *self, int grid_y)
{
    const SpRect *rect = &self->plane->rect;
    unsigned slot = (unsigned)grid_y % TAPS;
    float *wide = self->wide[slot];
    if (self->wide_y[slot] == grid_y)
        return wide;
    self->wide_y[slot] = grid_y;
    take_channel(self->plane, grid_y, self->channel, self->coarse);

    // Every `period`th output sample has the same weights, so each set of weights is applied to the
    // whole grid row at once, which can be vectorised.
    int common = sp_common_divisor(self->step_px, self->span_px);
    int period = self->step_px / common, advance = self->span_px / common;
    for (int phase = 0; phase < MIN(period, self->width); phase++) {
        Taps taps = taps_at(self, phase);
        const float *from = self->coarse + taps.first - rect->x;
        int count = sp_divide_up(self->width - phase, period);
        weigh(from, taps, (count - 1) * advance + 1, self->sum);
        for (int i = 0; i < count; i++)
            wide[phase + i * period] = self->sum[i * advance];
    }
    return wide;
}

static inline int level_at(const float *const rows[TAPS], Taps taps, const float *grain, int x,
                           int highest)
{
    float value = weighed(rows, taps, x);
    return CLAMP((int)((grain ? value + grain[x] : value) + 0.5f), 0, highest);
}

SP_VECTORISED static void round_row(const float *const rows[TAPS], Taps taps, const float *grain,
                                    int count, int depth, void *restrict samples)
{
    const float *const own[] = {rows[0], rows[1], rows[2], rows[3]};
    // Each case has its own loop, so that the compiler can vectorise it.
    for (int x = 0; depth == 8 && !grain && x < count; x++)
        ((uint8_t *)samples)[x] = level_at(own, taps, NULL, x, UINT8_MAX);
    for (int x = 0; depth == 8 && grain && x < count; x++)
        ((uint8_t *)samples)[x] = level_at(own, taps, grain, x, UINT8_MAX);
    for (int x = 0; depth > 8 && x < count; x++)
        ((uint16_t *)samples)[x] = level_at(own, taps, grain, x, (1 << depth) - 1);
}

void sp_enlarger_row(SpEnlarger *enlarger, int y, const float *grain, int depth, void *samples)
{
    const SpRect *rect = &enlarger->plane->rect;
    Taps taps = taps_at(enlarger, y);
    const float *rows[TAPS];
    for (int i = 0; i < TAPS; i++)
        rows[i] = wide_row(enlarger, MIN(taps.first + i, rect->y + rect->height - 1));
    round_row(rows, taps, grain, enlarger->width, depth, samples);
}

SP_VECTORISED static void fill_noise(uint32_t key, float amplitude, int count, float *row)
{
    for (int x = 0; x < count; x++)
        row[x] = (float)(int32_t)sp_hash(key + (uint32_t)x) * (amplitude / 0x1p32f);
}

void sp_grain_row(const SpGrain *grain, int y_px, int width_px, float range, float *row)
{
    uint32_t key = sp_hash(sp_hash(grain->seed) + (uint32_t)y_px + 1);
    fill_noise(key, grain->strength * range, width_px, row);
}
