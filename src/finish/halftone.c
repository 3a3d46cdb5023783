// A halftone: round dots that grow with the tone, as in a newspaper.
#include <math.h>
#include <stdlib.h>

#include "finish/screen.h"

static int compare_keys(const void *a, const void *b)
{
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

// Dots at the corners and the middle of a square make rows at 45 degrees, as printers set them.
static SpPlane *make_tile(int pitch_px)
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
    SpPlane *tile = sp_tile_new(side);
    for (int rank = 0; rank < side * side; rank++)
        sp_tile_set_rank(tile, (int)(uint32_t)keys[rank], rank);
    return tile;
}

static void resolve(SpFinish *finish)
{
    sp_screen_resolve_dots(finish, 8); // a smaller dot has no room to be round
}

const SpFinishType sp_halftone_finish = {
    .resolve = resolve,
    .apply = sp_screen_print,
    .make_tile = make_tile,
    .note = "round dots need an ink for every pixel rather than every cell, so files are larger, "
            "and video softens their colour",
};
