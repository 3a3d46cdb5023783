#include "frame/tiles.h"

#include <string.h>

SpPlane *sp_tiles_new(SpRect rect, bool is_marked)
{
    int x = rect.x / SP_TILE_SIDE, y = rect.y / SP_TILE_SIDE;
    SpPlane *marks = sp_plane_new(
        SP_PLANE_INDEX, (SpRect){x, y, sp_divide_up(rect.x + rect.width, SP_TILE_SIDE) - x,
                                 sp_divide_up(rect.y + rect.height, SP_TILE_SIDE) - y});
    memset(marks->data, is_marked, marks->stride * marks->rect.height);
    return marks;
}

int sp_tiles_count(const SpPlane *marks)
{
    int count = 0;
    for (size_t i = 0; i < marks->stride * marks->rect.height; i++)
        count += marks->data[i];
    return count;
}

SpPlane *sp_tiles_grow(const SpPlane *marks)
{
    int width = marks->rect.width, height = marks->rect.height;
    SpPlane *grown = sp_plane_new(SP_PLANE_INDEX, marks->rect);
    memset(grown->data, 0, grown->stride * height);
    for (int y = 0; y < height; y++) {
        for (int near = MAX(y - 1, 0); near < MIN(y + 2, height); near++) {
            const uint8_t *row = marks->data + near * width;
            for (int x = 0; x < width; x++)
                grown->data[y * width + x] |=
                    row[MAX(x - 1, 0)] | row[x] | row[MIN(x + 1, width - 1)];
        }
    }
    return grown;
}

static void add_overlap(GArray *parts, SpRect a, SpRect b)
{
    int x = MAX(a.x, b.x), y = MAX(a.y, b.y);
    SpRect part = {x, y, MIN(a.x + a.width, b.x + b.width) - x,
                   MIN(a.y + a.height, b.y + b.height) - y};
    if (part.width > 0 && part.height > 0)
        g_array_append_val(parts, part);
}

// Takes a run of marked tiles off `left`, with as many rows below as have all of that run marked.
static SpRect take_block(SpPlane *left, int column, int row)
{
    SpRect all = left->rect, block = {column, row, 0, 0};
    while (column + block.width < all.x + all.width &&
           *sp_tiles_at(left, column + block.width, row))
        block.width++;
    for (; row + block.height < all.y + all.height; block.height++) {
        uint8_t *run = sp_tiles_at(left, column, row + block.height);
        if (memchr(run, 0, block.width))
            break;
        memset(run, 0, block.width);
    }
    return block;
}

GArray *sp_tiles_cover(SpTiles tiles, SpRect rect)
{
    GArray *parts = g_array_new(false, false, sizeof(SpRect));
    if (!tiles.marks)
        return g_array_append_val(parts, rect);
    SpRect all = tiles.marks->rect;
    g_autoptr(SpPlane) left = sp_plane_new(SP_PLANE_INDEX, all);
    sp_plane_paste(left, tiles.marks);
    for (int row = all.y; row < all.y + all.height; row++) {
        for (int column = all.x; column < all.x + all.width; column++) {
            if (!*sp_tiles_at(left, column, row))
                continue;
            SpRect block = take_block(left, column, row);
            add_overlap(parts, rect,
                        (SpRect){block.x * tiles.side, block.y * tiles.side,
                                 block.width * tiles.side, block.height * tiles.side});
        }
    }
    return parts;
}
