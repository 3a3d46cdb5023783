// A set of a frame's square tiles, for shading only those.
#pragma once

#include <stdbool.h>

#include "frame/plane.h"

enum { SP_TILE_SIDE = 16 }; // a video codec's block, and a multiple of llvmpipe's

// Tiles are counted from the top left of the frame.
typedef struct {
    const SpPlane *marks; // INDEX: 1 for a tile in the set and 0 for any other; NULL for all tiles
    int side;             // in samples
} SpTiles;

// Marks for the tiles of SP_TILE_SIDE that `rect` touches, all set to `is_marked`.
SpPlane *sp_tiles_new(SpRect rect, bool is_marked);

static inline uint8_t *sp_tiles_at(const SpPlane *marks, int column, int row)
{
    return (uint8_t *)sp_plane_row(marks, row) + (column - marks->rect.x);
}

int sp_tiles_count(const SpPlane *marks);

// The marked tiles and the eight around each.
SpPlane *sp_tiles_grow(const SpPlane *marks);

// An array of SpRect that covers just the samples of `rect` that are in the set.
GArray *sp_tiles_cover(SpTiles tiles, SpRect rect);
