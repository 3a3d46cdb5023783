#include "frame/screen.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "base/simd.h"
#include "color/palette.h"
#include "frame/enlarge.h"

static SpPlane *new_tile(int side)
{
    return sp_plane_new(SP_PLANE_TONE, (SpRect){0, 0, side, side});
}

static void set_rank(SpPlane *tile, int place, int rank)
{
    double count = tile->rect.width * tile->rect.height;
    ((uint16_t *)tile->data)[place] = (uint16_t)((rank + 0.5) / count * 65536);
}

static SpPlane *bayer_tile(int side)
{
    SpPlane *tile = new_tile(side);
    for (int place = 0; place < side * side; place++) {
        int x = place % side, y = place / side, rank = 0;
        for (int bit = 1; bit < side; bit *= 2)
            rank = rank * 4 + ((x ^ y) & bit ? 2 : 0) + (y & bit ? 1 : 0);
        set_rank(tile, place, rank);
    }
    return tile;
}

// Each next dot goes into the largest void: the place least crowded by the dots so far.
static SpPlane *blue_noise_tile(void)
{
    enum { SIDE = 64, COUNT = SIDE * SIDE, REACH = 9, WINDOW = 2 * REACH + 1, TAKEN = 1 << 30 };
    int32_t pressure[WINDOW * WINDOW], crowding[COUNT];
    for (int i = 0; i < WINDOW * WINDOW; i++) {
        int dx = i % WINDOW - REACH, dy = i / WINDOW - REACH;
        pressure[i] = (int32_t)(exp((dx * dx + dy * dy) / -4.5) * (1 << 20));
    }
    // A random start, or the dots would settle into a lattice.
    for (int place = 0; place < COUNT; place++)
        crowding[place] = (int32_t)(sp_hash(place + 1) >> 18);

    SpPlane *tile = new_tile(SIDE);
    for (int rank = 0; rank < COUNT; rank++) {
        int32_t least = TAKEN;
        for (int i = 0; i < COUNT; i++)
            least = MIN(least, crowding[i]);
        int place = 0;
        while (crowding[place] != least)
            place++;
        set_rank(tile, place, rank);
        crowding[place] = TAKEN;
        for (int i = 0; i < WINDOW * WINDOW; i++) {
            int x = (place % SIDE + i % WINDOW - REACH + SIDE) % SIDE;
            int y = (place / SIDE + i / WINDOW - REACH + SIDE) % SIDE;
            crowding[y * SIDE + x] += pressure[i];
        }
    }
    return tile;
}

static int compare_keys(const void *a, const void *b)
{
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

// Dots at the corners and the middle of a square make rows at 45 degrees, as printers set them.
static SpPlane *halftone_tile(int pitch_px)
{
    int half = MAX((int)lround(pitch_px / G_SQRT2), 1), side = 2 * half;
    g_autofree uint64_t *keys = g_new(uint64_t, side * side);
    for (int place = 0; place < side * side; place++) {
        int column = place % side, row = place / side;
        // A little off the pixel grid, so that a dot grows by a pixel and not by a ring.
        double x = fabs(column + 0.41 - half), y = fabs(row + 0.23 - half);
        double to_dot = MIN(hypot(x, y), hypot(half - x, half - y));
        double to_gap = MIN(hypot(half - x, y), hypot(x, half - y));
        // Round in both inks: dots grow into a chequer, whose gaps then shrink to dots.
        keys[place] = (uint64_t)(to_dot / (to_dot + to_gap) * 0x1p20) << 32 | (uint32_t)place;
    }
    qsort(keys, side * side, sizeof *keys, compare_keys);
    SpPlane *tile = new_tile(side);
    for (int rank = 0; rank < side * side; rank++)
        set_rank(tile, (int)(uint32_t)keys[rank], rank);
    return tile;
}

int sp_screen_ink_step_px(SpDither dither, int cell_px)
{
    return dither == SP_DITHER_HALFTONE ? 1 : cell_px;
}

SpScreen sp_screen_make(SpDither dither, int cell_px)
{
    static const int bayer_sides[SP_DITHER_HALFTONE + 1] = {[SP_DITHER_BAYER] = 8,
                                                            [SP_DITHER_BAYER2] = 2,
                                                            [SP_DITHER_BAYER4] = 4,
                                                            [SP_DITHER_BAYER8] = 8};
    SpScreen screen = {.ink_step_px = sp_screen_ink_step_px(dither, cell_px)};
    if (bayer_sides[dither])
        screen.tile = bayer_tile(bayer_sides[dither]);
    else if (dither == SP_DITHER_BLUE_NOISE)
        screen.tile = blue_noise_tile();
    else if (dither == SP_DITHER_HALFTONE)
        screen.tile = halftone_tile(cell_px);
    return screen;
}

void sp_screen_clear(SpScreen *screen)
{
    g_clear_pointer(&screen->tile, sp_plane_unref);
}

// Jimenez's interleaved gradient noise, in fixed point, where overflow takes the fractional part.
SP_VECTORISED static void gradient_noise_row(int y, int width, uint16_t *row)
{
    const uint32_t along = (uint32_t)(0.06711056 * 0x1p32), down = (uint32_t)(0.00583715 * 0x1p32);
    const uint32_t gain = (uint32_t)(52.9829189 * 0x1p14);
    for (int x = 0; x < width; x++)
        row[x] = (((uint32_t)x * along + (uint32_t)y * down) >> 14) * gain >> 16;
}

static void threshold_row(const SpScreen *screen, int y, int width, uint16_t *row)
{
    if (!screen->tile) {
        gradient_noise_row(y, width, row);
        return;
    }
    int side = screen->tile->rect.width;
    for (int x = 0; x < width; x += side)
        memcpy(row + x, sp_plane_row(screen->tile, y % side), MIN(side, width - x) * sizeof *row);
}

SP_VECTORISED static void print_row(const uint16_t *tones, const uint16_t *thresholds, int width,
                                    double gain, int last_ink, uint8_t *restrict inks)
{
    enum { MIDDLE = 1 << 15, GAIN_BITS = 12 };
    int32_t scale = (int32_t)(gain * (1 << GAIN_BITS));
    for (int x = 0; x < width; x++) {
        int32_t tone = MIDDLE + ((tones[x] - MIDDLE) * scale >> GAIN_BITS);
        // The floor on thresholds lets a full tone reach the last ink in every cell.
        inks[x] =
            (CLAMP(tone, 0, UINT16_MAX) * last_ink + MAX(thresholds[x], SP_PALETTE_MAX)) >> 16;
    }
}

SpPlane *sp_screen_print(const SpScreen *screen, SpTones tones, int ink_count, SpRect rect)
{
    SpPlane *inks = sp_plane_new(SP_PLANE_INDEX, rect);
    g_autofree uint16_t *thresholds = g_new0(uint16_t, rect.width);
    g_autofree uint16_t *enlarged = g_new0(uint16_t, rect.width);
    g_autoptr(SpEnlarger) enlarger = NULL;
    if (tones.step_px > screen->ink_step_px)
        enlarger = sp_enlarger_new(tones.plane, tones.step_px, (SpChannel){.weights = {UINT16_MAX}},
                                   screen->ink_step_px, rect.width);
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        if (enlarger)
            sp_enlarger_row(enlarger, y, NULL, 16, enlarged);
        threshold_row(screen, y, rect.width, thresholds);
        print_row(enlarger ? enlarged : sp_plane_row(tones.plane, y), thresholds, rect.width,
                  tones.gain, ink_count - 1, sp_plane_row(inks, y));
    }
    return inks;
}

static uint16_t luma(uint32_t r, uint32_t g, uint32_t b)
{
    return (13933 * r + 46871 * g + 4732 * b) >> 16;
}

SpPlane *sp_tone_from_colors(const SpPlane *colors)
{
    SpPlane *tone = sp_plane_new(SP_PLANE_TONE, colors->rect);
    uint16_t *out = (uint16_t *)tone->data;
    const uint8_t *narrow = colors->data;
    const uint16_t *wide = (const uint16_t *)colors->data;
    size_t count = (size_t)colors->rect.width * colors->rect.height;
    if (colors->format == SP_PLANE_RGBA8)
        for (size_t i = 0; i < count; i++, narrow += 4)
            out[i] = luma(narrow[0] * 257, narrow[1] * 257, narrow[2] * 257);
    else
        for (size_t i = 0; i < count; i++, wide += 3)
            out[i] = luma(wide[0], wide[1], wide[2]);
    return tone;
}
