// Bayer's ordered dither: the cross-hatch of early computer graphics.
#include "base/bayer.h"
#include "finish/screen.h"

static SpPlane *bayer_tile(int side)
{
    SpPlane *tile = sp_tile_new(side);
    for (int place = 0; place < side * side; place++)
        sp_tile_set_rank(tile, place, sp_bayer_rank(place % side, place / side, side));
    return tile;
}

#define BAYER(side)                                                                                \
    static SpPlane *make_tile_##side(G_GNUC_UNUSED int cell_px)                                    \
    {                                                                                              \
        return bayer_tile(side);                                                                   \
    }                                                                                              \
    const SpFinishType sp_bayer##side##_finish = {.resolve = sp_screen_resolve_cells,              \
                                                  .apply = sp_screen_print,                        \
                                                  .make_tile = make_tile_##side}

BAYER(2);
BAYER(4);
BAYER(8);
