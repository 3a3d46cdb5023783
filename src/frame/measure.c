#include "frame/measure.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/simd.h"

SP_VECTORISED static void add_row(const uint8_t *row, int count, uint16_t *restrict sums)
{
    for (int i = 0; i < count; i++)
        sums[i] += row[i];
}

SpPlane *sp_blocks_of(const SpPicture *picture, int side)
{
    SpSize size = picture->size_px, block = {MIN(side, size.width), MIN(side, size.height)};
    SpRect rect = {0, 0, size.width / block.width, size.height / block.height};
    SpPlane *blocks = sp_plane_new(SP_PLANE_RGB16, rect);
    int stride = size.width * 4;
    g_autofree uint8_t *band = g_new(uint8_t, stride * block.height);
    g_autofree uint16_t *columns = g_new(uint16_t, stride);
    for (int y = 0; y < rect.height; y++) {
        sp_picture_read(picture, y * block.height, block.height, 4, band);
        memset(columns, 0, stride * sizeof *columns);
        for (int i = 0; i < block.height; i++)
            add_row(band + i * stride, stride, columns);
        uint16_t *row = sp_plane_row(blocks, y);
        for (int i = 0; i < rect.width * 3; i++) {
            uint32_t sum = 0;
            for (int x = 0; x < block.width; x++)
                sum += columns[(i / 3 * block.width + x) * 4 + i % 3];
            row[i] = sum * 257 / (block.width * block.height);
        }
    }
    return blocks;
}

double sp_blocks_distance(const SpPlane *a, const SpPlane *b)
{
    size_t count = (size_t)a->rect.width * a->rect.height * 3;
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += abs(((const uint16_t *)a->data)[i] - ((const uint16_t *)b->data)[i]);
    return (double)sum / 257 / (double)count;
}

// The mean of the blocks' second differences, or of their squares.
static double unevenness(const SpPicture *picture, int side, bool is_squared)
{
    g_autoptr(SpPlane) blocks = sp_blocks_of(picture, side);
    int values = blocks->rect.width * 3;
    double sum = 0;
    for (int y = 0; y < blocks->rect.height; y++) {
        const uint16_t *row = sp_plane_row(blocks, y);
        for (int i = 3; i < values - 3; i++) {
            double bend = abs(row[i - 3] - 2 * row[i] + row[i + 3]);
            sum += is_squared ? bend * bend / 257 : bend;
        }
    }
    return sum / 257 / values / blocks->rect.height;
}

double sp_picture_detail(const SpPicture *picture)
{
    return unevenness(picture, SP_BLOCK_SIDE, false);
}

double sp_picture_edges(const SpPicture *picture)
{
    return sqrt(unevenness(picture, SP_BLOCK_SIDE, true));
}

double sp_picture_grain(const SpPicture *picture)
{
    return unevenness(picture, 2, false);
}

bool sp_plane_collect_colors(const SpPlane *plane, SpPalette *seen)
{
    const SpColor *pixels = (const SpColor *)plane->data;
    for (size_t i = 0; i < (size_t)plane->rect.width * plane->rect.height; i++) {
        int place = 0;
        while (place < seen->count && memcmp(&seen->colors[place], &pixels[i], sizeof *pixels) != 0)
            place++;
        if (place == SP_PALETTE_MAX)
            return false;
        seen->colors[place] = pixels[i];
        seen->count = MAX(seen->count, place + 1);
    }
    return true;
}

// Narrows the grid so that it has a line at `place`. `first` is the first line seen, or negative.
static void add_edge(int place, int *first, int *side)
{
    if (*first < 0)
        *first = place;
    *side = sp_common_divisor(*side, abs(place - *first));
}

SpCells sp_plane_find_cells(const SpPlane *plane)
{
    enum { LARGEST_SIDE = 32 }; // a larger one is a shape rather than a dot
    SpRect rect = plane->rect;
    SpCells cells = {-1, -1, 0};
    for (int y = rect.y + 1; y < rect.y + rect.height && cells.side != 1; y++) {
        const uint32_t *row = sp_plane_row(plane, y), *above = sp_plane_row(plane, y - 1);
        for (int x = 1; x < rect.width; x++) {
            if (row[x] != row[x - 1])
                add_edge(rect.x + x, &cells.x, &cells.side);
            if (row[x] != above[x])
                add_edge(y, &cells.y, &cells.side);
        }
    }
    if (cells.x < 0 || cells.y < 0 || cells.side == 0 || cells.side > LARGEST_SIDE)
        return (SpCells){0, 0, 1};
    return (SpCells){cells.x % cells.side, cells.y % cells.side, cells.side};
}
