#include "frame/lattice.h"

#include <stdlib.h>
#include <string.h>

#include "base/simd.h"

enum {
    SIDE = SP_LATTICE_SIDE,
    MARGIN = SP_LATTICE_MARGIN,
    INNER = SP_TILE_SIDE / 2, // samples each way within a tile
    TAPS = 2 * MARGIN + 1,
};

// The nearest place below `count` that is a multiple of `period` away, where that is 1 or 2.
static int fold(int place, int count, int period)
{
    int odd = period - 1;
    return place < 0 ? place & odd : MIN(place, count - 1 - ((place - count + 1) & odd));
}

// Copies a square from a plane whose first `size` pixels count.
static inline void read_square(const SpPlane *plane, SpSize size, int x, int y, int period,
                               uint32_t *square)
{
    int side = period * SIDE;
    for (int i = 0; i < side; i++, square += side) {
        const uint32_t *row = sp_plane_row(plane, fold(y + i, size.height, period));
        // A processor does not foresee so many short rows, so the next tile's are fetched now.
        __builtin_prefetch(row + MIN(x + 2 * side, size.width - 1));
        if (x >= 0 && x + side <= size.width)
            memcpy(square, row + x, side * sizeof *row);
        else
            for (int j = 0; j < side; j++)
                square[j] = row[fold(x + j, size.width, period)];
    }
}

SP_VECTORISED static void read_patch(SpPatch *patch, const SpPlane *frame, int x, int y)
{
    read_square(frame, (SpSize){frame->rect.width, frame->rect.height}, x, y, 2,
                (uint32_t *)patch->rows);
}

void sp_patch_read(SpPatch *patch, const SpPlane *frame, int column, int row)
{
    read_patch(patch, frame, 2 * (column * INNER - MARGIN), 2 * (row * INNER - MARGIN));
}

static inline void pick(const SpPatch *patch, SpPhase phase, uint32_t *restrict samples)
{
    for (int y = 0; y < SIDE; y++) {
        const uint32_t *row = patch->rows[2 * y + phase.y] + phase.x;
        for (int x = 0; x < SIDE; x++)
            samples[y * SIDE + x] = row[2 * x];
    }
}

SP_VECTORISED static void set_samples(SpLattice *lattice, const uint8_t *restrict samples)
{
    int16_t *values = (int16_t *)lattice->rows;
    for (int i = 0; i < 4 * SIDE * SIDE; i++)
        values[i] = samples[i];
    if (!lattice->base)
        return;
    uint32_t base[SIDE * SIDE];
    pick(lattice->base, lattice->phase, base);
    for (int i = 0; i < 4 * SIDE * SIDE; i++)
        values[i] = (int16_t)(values[i] - ((const uint8_t *)base)[i]);
}

void sp_lattice_read(SpLattice *lattice, const SpPlane *samples, SpSize frame_px, int column,
                     int row)
{
    SpSize size = {(frame_px.width + 1 - lattice->phase.x) / 2,
                   (frame_px.height + 1 - lattice->phase.y) / 2};
    uint32_t square[SIDE * SIDE];
    read_square(samples, size, column * INNER - MARGIN, row * INNER - MARGIN, 1, square);
    set_samples(lattice, (const uint8_t *)square);
}

void sp_lattice_pick(SpLattice *lattice, const SpPatch *patch)
{
    uint32_t square[SIDE * SIDE];
    pick(patch, lattice->phase, square);
    set_samples(lattice, (const uint8_t *)square);
}

// Of `count` differences, in `unit`ths of a level. An opaque picture's alpha does not dilute them.
static inline SpSpread spread_of(const int16_t *sizes, int count, int pixels, float unit)
{
    int32_t squares = 0;
    int16_t peak = 0;
    for (int i = 0; i < count; i++)
        squares += sizes[i] * sizes[i];
    for (int i = 0; i < count; i++)
        peak = MAX(peak, sizes[i]);
    return (SpSpread){(float)squares / (unit * unit * 3 * (float)pixels), (float)peak / unit};
}

// The fourth difference, which is 0 on any cubic curve. The limit keeps sums of squares in range.
static inline int16_t bend(const int16_t *at, int stride)
{
    int16_t sum =
        (int16_t)(6 * at[0] - 4 * (at[-stride] + at[stride]) + at[-2 * stride] + at[2 * stride]);
    int16_t size = (int16_t)abs(sum);
    return MIN(size, 2000);
}

SP_VECTORISED static SpSpread roughness(const SpLattice *lattice)
{
    int16_t sizes[2][INNER][4 * INNER];
    for (int y = 0; y < INNER; y++) {
        const int16_t *row = (const int16_t *)lattice->rows + 4 * ((y + MARGIN) * SIDE + MARGIN);
        for (int i = 0; i < 4 * INNER; i++) {
            sizes[0][y][i] = bend(row + i, 4);
            sizes[1][y][i] = bend(row + i, 4 * SIDE);
        }
    }
    return spread_of((const int16_t *)sizes, 2 * 4 * INNER * INNER, INNER * INNER, 16);
}

SpSpread sp_lattice_roughness(const SpLattice *lattice)
{
    return roughness(lattice);
}

SpSpread sp_lattice_distance(const SpLattice *a, const SpLattice *b)
{
    int16_t sizes[INNER][4 * INNER];
    for (int y = 0; y < INNER; y++)
        for (int i = 0; i < 4 * INNER; i++)
            sizes[y][i] = (int16_t)abs(a->rows[y + MARGIN][i + 4 * MARGIN] -
                                       b->rows[y + MARGIN][i + 4 * MARGIN]);
    return spread_of((const int16_t *)sizes, 4 * INNER * INNER, INNER * INNER, 1);
}

int sp_lattice_contrast(const SpLattice *lattice)
{
    int16_t least[4 * INNER], most[4 * INNER];
    memcpy(least, &lattice->rows[MARGIN][4 * MARGIN], sizeof least);
    memcpy(most, least, sizeof most);
    for (int y = MARGIN + 1; y < MARGIN + INNER; y++) {
        for (int i = 0; i < 4 * INNER; i++) {
            least[i] = MIN(least[i], lattice->rows[y][4 * MARGIN + i]);
            most[i] = MAX(most[i], lattice->rows[y][4 * MARGIN + i]);
        }
    }
    for (int i = 4 * INNER; i-- > 4;) {
        least[i - 4] = MIN(least[i - 4], least[i]);
        most[i - 4] = MAX(most[i - 4], most[i]);
    }
    int contrast = 0;
    for (int c = 0; c < 4; c++)
        contrast = MAX(contrast, most[c] - least[c]);
    return contrast;
}

void sp_lattice_mean(const SpLattice *lattice, int16_t mean[4])
{
    int16_t sums[4 * INNER] = {0};
    for (int y = MARGIN; y < MARGIN + INNER; y++)
        for (int i = 0; i < 4 * INNER; i++)
            sums[i] = (int16_t)(sums[i] + lattice->rows[y][4 * MARGIN + i]);
    for (int c = 0; c < 4; c++) {
        int sum = 0;
        for (int x = 0; x < INNER; x++)
            sum += sums[4 * x + c];
        mean[c] = (int16_t)(sum / (INNER * INNER));
    }
}

SP_VECTORISED static void average(SpLattice *restrict a, SpLattice *restrict b)
{
    // Rows round up and down in turn, or the picture would brighten.
    for (int y = 0; y < SIDE; y++)
        for (int i = 0; i < 4 * SIDE; i++)
            a->rows[y][i] = b->rows[y][i] =
                (int16_t)((int16_t)(a->rows[y][i] + b->rows[y][i] + y % 2) >> 1);
}

void sp_lattice_average(SpLattice *a, SpLattice *b)
{
    average(a, b);
}

// In 16ths, for the pixel before a sample, the one on it and the one after it. Those that blur are
// equally wide, or they would leave a pattern on a curve.
static const int16_t kernels[2][3][TAPS] = {
    {{-1, 9, 9, -1, 0}, {0, 0, 16, 0, 0}, {0, -1, 9, 9, -1}},
    {{3, 5, 5, 3, 0}, {1, 4, 6, 4, 1}, {0, 3, 5, 5, 3}},
};

static inline int16_t weigh(const int16_t *first, int stride, const int16_t taps[TAPS], int start)
{
    return (int16_t)(start + taps[0] * first[0] + taps[1] * first[stride] +
                     taps[2] * first[2 * stride] + taps[3] * first[3 * stride] +
                     taps[4] * first[4 * stride]);
}

SP_VECTORISED static void predict(const SpLattice *lattice, const int16_t kernel[3][TAPS],
                                  SpTilePixels *restrict pixels)
{
    // Two bits are dropped between the directions, so that every sum fits in 16.
    int16_t tall[SP_TILE_SIDE][4 * SIDE];
    for (int odd = 0; odd < 2; odd++) {
        const int16_t *taps = kernel[1 + odd - lattice->phase.y];
        for (int y = 0; y < INNER; y++)
            for (int i = 0; i < 4 * SIDE; i++)
                tall[2 * y + odd][i] =
                    weigh((const int16_t *)lattice->rows + 4 * SIDE * y + i, 4 * SIDE, taps, 2) >>
                    2;
    }
    // A sample's four channels are one word, so even and odd pixels interleave cheaply.
    union {
        int16_t values[SP_TILE_SIDE][4 * INNER];
        uint64_t words[SP_TILE_SIDE * INNER];
    } halves[2];
    for (int odd = 0; odd < 2; odd++) {
        const int16_t *taps = kernel[1 + odd - lattice->phase.x];
        for (int y = 0; y < SP_TILE_SIDE; y++)
            for (int i = 0; i < 4 * INNER; i++)
                halves[odd].values[y][i] = weigh(&tall[y][i], 4, taps, 32) >> 6;
    }
    union {
        int16_t values[SP_TILE_SIDE * 4 * SP_TILE_SIDE];
        uint64_t words[SP_TILE_SIDE * SP_TILE_SIDE];
    } whole;
    for (int i = 0; i < SP_TILE_SIDE * INNER; i++) {
        whole.words[2 * i] = halves[0].words[i];
        whole.words[2 * i + 1] = halves[1].words[i];
    }
    for (int y = 0; lattice->base && y < SP_TILE_SIDE; y++) {
        const uint8_t *base = (const uint8_t *)&lattice->base->rows[y + 2 * MARGIN][2 * MARGIN];
        int16_t *row = whole.values + y * 4 * SP_TILE_SIDE;
        for (int i = 0; i < 4 * SP_TILE_SIDE; i++)
            row[i] = (int16_t)(row[i] + base[i]);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(whole.values); i++) {
        int16_t value = MAX(whole.values[i], 0);
        ((uint8_t *)pixels->rows)[i] = MIN(value, UINT8_MAX);
    }
}

void sp_lattice_predict(const SpLattice *lattice, bool blurs, SpTilePixels *pixels)
{
    predict(lattice, kernels[blurs], pixels);
}

SP_VECTORISED static SpSpread error_of(const SpTilePixels *pixels, const SpPatch *truth)
{
    int16_t sizes[SP_TILE_SIDE][4 * SP_TILE_SIDE];
    for (int y = 0; y < SP_TILE_SIDE; y++) {
        const uint8_t *guessed = (const uint8_t *)pixels->rows[y];
        const uint8_t *shaded = (const uint8_t *)&truth->rows[y + 2 * MARGIN][2 * MARGIN];
        for (int i = 0; i < 4 * SP_TILE_SIDE; i++)
            sizes[y][i] = (int16_t)(MAX(guessed[i], shaded[i]) - MIN(guessed[i], shaded[i]));
    }
    enum { PIXELS = SP_TILE_SIDE * SP_TILE_SIDE };
    return spread_of((const int16_t *)sizes, 4 * PIXELS, PIXELS, 1);
}

SpSpread sp_tile_error(const SpTilePixels *pixels, const SpPatch *truth)
{
    return error_of(pixels, truth);
}

void sp_tile_write(const SpTilePixels *pixels, SpPlane *frame, int column, int row)
{
    int x = column * SP_TILE_SIDE, y = row * SP_TILE_SIDE, room = frame->rect.width - x;
    for (int i = 0; i < MIN(SP_TILE_SIDE, frame->rect.height - y); i++) {
        uint32_t *to = (uint32_t *)sp_plane_row(frame, y + i) + x;
        if (room >= SP_TILE_SIDE)
            memcpy(to, pixels->rows[i], sizeof pixels->rows[i]);
        else
            memcpy(to, pixels->rows[i], room * sizeof *to);
    }
}
