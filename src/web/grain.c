#include "web/grain.h"

#include <stdlib.h>

#include "base/hash.h"
#include "encode/format.h"
#include "encode/seal.h"

// Two strengths of black and two of white. More would make a larger file, and look the same.
enum { LEVELS = 4 };

double sp_grain_opacity(const SpJob *job)
{
    SpGrain grain = job->finish.blank.grain;
    return grain.is_still ? 0 : grain.strength;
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
