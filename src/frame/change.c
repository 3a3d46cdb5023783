#include "frame/change.h"

#include <stdlib.h>
#include <string.h>

#include "base/simd.h"

enum { SIDE = SP_CHANGE_BLOCK_SIDE };

SP_VECTORISED static void add_excess(const uint8_t *values, const uint8_t *a, const uint8_t *b,
                                     int count, int16_t *restrict sums)
{
    for (int i = 0; i < count; i++) {
        int nearest = CLAMP(values[i], MIN(a[i], b[i]), MAX(a[i], b[i]));
        sums[i] = (int16_t)(sums[i] + values[i] - nearest);
    }
}

SpPlane *sp_change_outside(const SpPlane *frame, const SpPlane *a, const SpPlane *b)
{
    SpRect rect = frame->rect;
    SpRect blocks = {0, 0, sp_divide_up(rect.width, SIDE), sp_divide_up(rect.height, SIDE)};
    SpPlane *map = sp_plane_new(SP_PLANE_INDEX, blocks);
    memset(map->data, 0, map->stride * blocks.height);
    int count = (rect.width + 1) * 4;
    g_autofree int16_t *sums = g_new(int16_t, count);
    for (int top = 0; top < rect.height; top += 2) {
        memset(sums, 0, count * sizeof *sums);
        for (int y = rect.y + top; y < rect.y + MIN(top + 2, rect.height); y++)
            add_excess(sp_plane_row(frame, y), sp_plane_row(a, y), sp_plane_row(b, y),
                       rect.width * 4, sums);
        uint8_t *row = sp_plane_row(map, top / SIDE);
        for (int x = 0; x < rect.width; x += 2)
            for (int i = 4 * x; i < 4 * x + 4; i++)
                row[x / SIDE] = MAX(row[x / SIDE], (abs(sums[i] + sums[i + 4]) + 2) / 4);
    }
    return map;
}

SpPlane *sp_change_between(const SpPlane *a, const SpPlane *b)
{
    return sp_change_outside(b, a, a);
}

static int peak_within(const SpPlane *map, SpRect rect)
{
    int peak = 0;
    for (int y = MAX(rect.y, 0); y < MIN(rect.y + rect.height, map->rect.height); y++) {
        const uint8_t *row = sp_plane_row(map, y);
        for (int x = MAX(rect.x, 0); x < MIN(rect.x + rect.width, map->rect.width); x++)
            peak = MAX(peak, row[x]);
    }
    return peak;
}

int sp_change_peak(const SpPlane *map)
{
    return peak_within(map, map->rect);
}

double sp_change_mean(const SpPlane *map)
{
    size_t count = map->stride * map->rect.height, sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += map->data[i];
    return (double)sum / (double)count;
}

SpOutlier sp_change_outlier(const SpPlane *map, SpPlane *const *others, int count, int slack)
{
    SpOutlier worst = {0};
    for (int y = 0; y < map->rect.height; y++) {
        const uint8_t *row = sp_plane_row(map, y);
        for (int x = 0; x < map->rect.width; x++) {
            double change = row[x] + slack;
            int usual = 0;
            for (int i = 0; i < count && change > worst.ratio * (usual + slack); i++) {
                int peak = peak_within(others[i], (SpRect){x - 1, y - 1, 3, 3});
                usual = MAX(usual, peak);
            }
            if (change > worst.ratio * (usual + slack))
                worst = (SpOutlier){change / (usual + slack),
                                    {(x - 1) * SIDE, (y - 1) * SIDE, 3 * SIDE, 3 * SIDE}};
        }
    }
    return worst;
}
