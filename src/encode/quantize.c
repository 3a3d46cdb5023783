#include "encode/quantize.h"

#include <math.h>

#include "base/simd.h"
#include "frame/blend.h"

enum { TABLE_SIZE = 256, MAX_SAMPLES = 1 << 15, CACHE_BITS = 16 };

static int channel(uint32_t color, int index)
{
    return (int)(color >> 8 * index & 0xff);
}

bool sp_index_exactly(const uint32_t *colors, size_t count, SpColorTable *table,
                      uint8_t *restrict indices)
{
    *table = (SpColorTable){.count = 1};
    uint8_t guesses[1 << CACHE_BITS] = {0}; // by a hash of the colour
    for (size_t i = 0; i < count; i++) {
        uint32_t color = colors[i], slot = color * 0x9e3779b1U >> (32 - CACHE_BITS);
        int index = guesses[slot];
        if (table->colors[index] != color) {
            for (index = 0; index < table->count && table->colors[index] != color;)
                index++;
            if (index == TABLE_SIZE)
                return false;
            if (index == table->count)
                table->colors[table->count++] = color;
            guesses[slot] = index;
        }
        indices[i] = index;
    }
    return true;
}

// A run of samples that will share one colour.
typedef struct {
    uint32_t *samples;
    int count;
    double mean[3];
    int widest;    // the channel that varies most
    double spread; // its sum of squared deviations
} Box;

static Box measure_box(uint32_t *samples, int count)
{
    Box box = {.samples = samples, .count = count};
    for (int c = 0; c < 3; c++) {
        int64_t sum = 0, squares = 0;
        for (int i = 0; i < count; i++) {
            sum += channel(samples[i], c);
            squares += channel(samples[i], c) * channel(samples[i], c);
        }
        box.mean[c] = (double)sum / count;
        double spread = (double)(squares * count - sum * sum) / count;
        if (spread > box.spread) {
            box.spread = spread;
            box.widest = c;
        }
    }
    return box;
}

// Cuts a box at its mean, and returns the upper part.
static Box split_box(Box *box)
{
    uint32_t *samples = box->samples;
    int lower = 0, count = box->count;
    for (int i = 0; i < count; i++) {
        uint32_t sample = samples[i];
        if (channel(sample, box->widest) <= box->mean[box->widest]) {
            samples[i] = samples[lower];
            samples[lower++] = sample;
        }
    }
    *box = measure_box(samples, lower);
    return measure_box(samples + lower, count - lower);
}

// An even sample of the colours that are not clear. Returns how many.
static int take_samples(const SpPatch *patch, uint32_t *samples)
{
    size_t count = (size_t)patch->size.width * patch->size.height, visible = 0;
    for (size_t i = 0; i < count; i++)
        visible += patch->colors[i] != SP_CLEAR;
    // An even gap could pick the same columns in every row.
    size_t gap = (visible / MAX_SAMPLES + 1) | 1, wait = 0;
    int taken = 0;
    for (size_t i = 0; i < count; i++) {
        if (patch->colors[i] != SP_CLEAR && wait-- == 0) {
            samples[taken++] = patch->colors[i];
            wait = gap - 1;
        }
    }
    return taken;
}

// Splits the box with the largest error until the table is full.
static void choose_colors(const SpPatch *patch, SpColorTable *table)
{
    g_autofree uint32_t *samples = g_new(uint32_t, MAX_SAMPLES);
    Box boxes[TABLE_SIZE - 1] = {measure_box(samples, take_samples(patch, samples))};
    int count = 1;
    for (; count < TABLE_SIZE - 1; count++) {
        Box *worst = boxes;
        for (int i = 1; i < count; i++)
            worst = boxes[i].spread > worst->spread ? &boxes[i] : worst;
        if (worst->spread == 0)
            break;
        boxes[count] = split_box(worst);
    }
    *table = (SpColorTable){.count = count + 1};
    for (int i = 0; i < count; i++) {
        table->colors[i + 1] = 0xff000000;
        for (int c = 0; c < 3; c++)
            table->colors[i + 1] |= lround(boxes[i].mean[c]) << 8 * c;
    }
}

SP_VECTORISED static int nearest(const SpColorTable *table, const int target[3])
{
    int best = INT_MAX; // distance << 8 | index, so that one minimum finds both
    for (int i = 1; i < table->count; i++) {
        int distance = 0;
        for (int c = 0; c < 3; c++) {
            int difference = channel(table->colors[i], c) - target[c];
            distance += difference * difference;
        }
        best = MIN(best, distance << 8 | i);
    }
    return best & 0xff;
}

// Two table colours, and how much of the second makes `color`.
typedef struct {
    uint32_t color;
    uint8_t first, second, share;
} Mix;

static Mix find_mix(const SpColorTable *table, uint32_t color)
{
    int target[3] = {channel(color, 0), channel(color, 1), channel(color, 2)}, beyond[3];
    Mix mix = {.color = color, .first = nearest(table, target)};
    uint32_t first = table->colors[mix.first];
    for (int c = 0; c < 3; c++)
        beyond[c] = target[c] + 2 * (target[c] - channel(first, c));
    mix.second = nearest(table, beyond);

    int along = 0, length = 0;
    for (int c = 0; c < 3; c++) {
        int difference = channel(table->colors[mix.second], c) - channel(first, c);
        along += difference * (target[c] - channel(first, c));
        length += difference * difference;
    }
    mix.share = length ? CLAMP(256 * along / length, 0, 255) : 0;
    return mix;
}

// An ordered dither, fixed to the frame. Error diffusion would make still areas shimmer.
static void index_dithered(const SpPatch *patch, const SpColorTable *table, uint8_t *indices)
{
    g_autofree Mix *cache = g_new0(Mix, 1 << CACHE_BITS);
    const uint32_t *color = patch->colors;
    for (int y = 0; y < patch->size.height; y++) {
        for (int x = 0; x < patch->size.width; x++, color++) {
            if (*color == SP_CLEAR) {
                *indices++ = 0;
                continue;
            }
            Mix *mix = &cache[*color * 0x9e3779b1 >> (32 - CACHE_BITS)];
            if (mix->color != *color)
                *mix = find_mix(table, *color);
            uint32_t threshold = sp_r2_threshold(patch->rect_px.x + x, patch->rect_px.y + y);
            *indices++ = threshold < mix->share ? mix->second : mix->first;
        }
    }
}

uint8_t *sp_quantize(const SpPatch *patch, SpColorTable *table)
{
    uint8_t *indices = g_malloc_n(patch->size.height, patch->size.width);
    if (!sp_index_exactly(patch->colors, (size_t)patch->size.width * patch->size.height, table,
                          indices)) {
        choose_colors(patch, table);
        index_dithered(patch, table, indices);
    }
    return indices;
}
