#include "web/grain.h"

#include <stdlib.h>

#include "base/hash.h"
#include "encode/format.h"
#include "encode/seal.h"

// Two strengths of black and two of white. More would make a larger file, and look the same.
enum { LEVELS = 4 };

double sp_grain_opacity(const SpJob *job)
{

    // A background has to match the page, and can show anywhere in the frame.
    return job->background.count > 0 ? 0 : job->finish.blank.grain.strength;
}

const char *sp_grain_mask(const SpJob *job)
{
    static const char *const masks[SP_CLEAR_COUNT] = {
        [SP_CLEAR_NONE] = "none",
        [SP_CLEAR_LEFT] = "linear-gradient(to right, #0000 35%, #000 65%)",
        [SP_CLEAR_RIGHT] = "linear-gradient(to left, #0000 35%, #000 65%)",
        [SP_CLEAR_TOP] = "linear-gradient(to bottom, #0000 35%, #000 65%)",
        [SP_CLEAR_BOTTOM] = "linear-gradient(to top, #0000 35%, #000 65%)",
        [SP_CLEAR_CENTER] = "radial-gradient(closest-side, #0000 50%, #000)",
    };
    return masks[job->clear];
}

static SpPicture specks(void)
{
    enum { SIDE = SP_GRAIN_TILE_PX };
    SpPicture tile = {
        .kind = SP_PICTURE_INKS,
        .size_px = {SIDE, SIDE},
        .bottom_px = SIDE,
        .plane = sp_plane_new(SP_PLANE_INDEX, (SpRect){0, 0, SIDE, SIDE}),
        .step_px = 1,
        .inks.count = LEVELS,
    };
    for (int i = 0; i < LEVELS; i++) {
        uint8_t gray = i < LEVELS / 2 ? 0 : UINT8_MAX;
        uint8_t alpha = UINT8_MAX * abs(2 * i + 1 - LEVELS) / LEVELS;
        tile.inks.colors[i] = (SpColor){gray, gray, gray, alpha};
    }
    for (uint32_t place = 0; place < SIDE * SIDE; place++)
        tile.plane->data[place] = sp_hash(place) % LEVELS;
    return tile;
}

GBytes *sp_grain_tile(GError **error)
{
    g_auto(SpPicture) tile = specks();
    SpEncoding encoding = {
        .format = sp_format_find("png", NULL),
        .kind = tile.kind,
        .size_px = tile.size_px,
        .step_px = 1,
        .has_inks = true,
        .has_alpha = true,
        .frames = 1,
        .stamp = SP_BLANK_SEAL,
    };
    char *data;
    size_t size;
    FILE *memory = open_memstream(&data, &size);
    SpSink *png = encoding.format->open(&encoding, memory, error);
    bool ok = png && png->write(png, &tile, error) && png->finish(png, error);
    sp_sink_free(png);
    fclose(memory);
    g_autoptr(GBytes) bytes = g_bytes_new_take(data, size);
    return ok ? g_steal_pointer(&bytes) : NULL;
}
