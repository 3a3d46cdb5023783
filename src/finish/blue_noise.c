// Blue noise: dots that are evenly spread but form no pattern.
#include <math.h>

#include "base/hash.h"
#include "finish/screen.h"

// Each next dot goes into the largest void: the place least crowded by the dots so far.
static SpPlane *make_tile(G_GNUC_UNUSED int cell_px)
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

    SpPlane *tile = sp_tile_new(SIDE);
    for (int rank = 0; rank < COUNT; rank++) {
        int32_t least = TAKEN;
        for (int i = 0; i < COUNT; i++)
            least = MIN(least, crowding[i]);
        int place = 0;
        while (crowding[place] != least)
            place++;
        sp_tile_set_rank(tile, place, rank);
        crowding[place] = TAKEN;
        for (int i = 0; i < WINDOW * WINDOW; i++) {
            int x = (place % SIDE + i % WINDOW - REACH + SIDE) % SIDE;
            int y = (place / SIDE + i / WINDOW - REACH + SIDE) % SIDE;
            crowding[y * SIDE + x] += pressure[i];
        }
    }
    return tile;
}

const SpFinishType sp_blue_noise_finish = {
    .resolve = sp_screen_resolve_cells, .apply = sp_screen_print, .make_tile = make_tile};
