#include "loop/wipe.h"

#include <math.h>
#include <stdlib.h>

#include "color/color.h"

enum { SIDE = SP_WIPE_SIDE, ROUNDS = 4, STARTS = 32 };

typedef struct {
    double of[SIDE][SIDE];
} Starts;

SpGaps sp_gaps_between(const SpPlane *outgoing, const SpPlane *incoming)
{
    SpRect rect = outgoing->rect;
    int longer = MAX(rect.width, rect.height);
    SpGaps gaps = {0};
    float weight = (float)(SIDE * SIDE) / (float)(longer * longer);
    for (int y = 0; y < rect.height; y++) {
        const SpColor *a = sp_plane_row(outgoing, y), *b = sp_plane_row(incoming, y);
        for (int x = 0; x < rect.width; x++) {
            int gap = MAX(abs(a[x].r - b[x].r), MAX(abs(a[x].g - b[x].g), abs(a[x].b - b[x].b)));
            gaps.of[y * SIDE / longer][x * SIDE / longer] += weight * (float)gap;
        }
    }
    return gaps;
}

// A slanting sweep with a rolling front, from 0 to 1. `x` and `y` run from 0 to 1.
static double sweep(double x, double y)
{
    double along = 0.72 * x + 0.28 * (1 - y);
    along += 0.07 * sin(7 * y + 3 * x + 1) + 0.04 * sin(11 * y - 6 * x);
    return CLAMP(1.3 * along - 0.15, 0, 1);
}

// The mean gap that a region shows in the middle of its turn, which is when it shows both layers.
static double gap_in_turn(const SpGaps *gaps, int count, int x, int y, double start, double share)
{
    double middle = start * (1 - share) + share / 2, sum = 0;
    for (int i = -2; i <= 2; i++)
        sum += gaps[CLAMP((int)((middle + i * share / 8) * count), 0, count - 1)].of[y][x];
    return sum / 5;
}

static double mean_around(const Starts *starts, SpSize regions, int x, int y)
{
    return (starts->of[y][MAX(x - 1, 0)] + starts->of[y][MIN(x + 1, regions.width - 1)] +
            starts->of[MAX(y - 1, 0)][x] + starts->of[MIN(y + 1, regions.height - 1)][x]) /
           4;
}

// Keeps the regions' order, but spaces their turns so that the picture changes at an even pace.
static Starts even_out(const Starts *starts, const Starts *loads, SpSize regions)
{
    const double blur = 0.04; // regions that start about together stay together
    Starts even = {0};
    int count = regions.width * regions.height;
    for (int i = 0; i < count; i++) {
        double start = starts->of[i / regions.width][i % regions.width], before = 0, all = 0;
        for (int j = 0; j < count; j++) {
            int x = j % regions.width, y = j / regions.width;
            before += loads->of[y][x] * CLAMP(0.5 + (start - starts->of[y][x]) / blur, 0, 1);
            all += loads->of[y][x];
        }
        even.of[i / regions.width][i % regions.width] = before / all;
    }
    return even;
}

SpWipe sp_wipe_plan(SpSize frame_px, double share, const SpGaps *gaps, int count)
{
    // Halving a region's gap is worth straying by about a fifth of the fade.
    const double stiffness = 16, faintest_gap = 4;
    SpWipe wipe = {sp_divide_up(MAX(frame_px.width, frame_px.height), SIDE), (float)share, {{0}}};
    SpSize regions = {sp_divide_up(frame_px.width, wipe.region_px),
                      sp_divide_up(frame_px.height, wipe.region_px)};
    Starts swept = {0};
    for (int y = 0; y < regions.height; y++)
        for (int x = 0; x < regions.width; x++)
            swept.of[y][x] = sweep((x + 0.5) / regions.width, (y + 0.5) / regions.height);

    Starts starts = swept;
    for (int i = 0; i < ROUNDS * regions.width * regions.height; i++) {
        int x = i % regions.width, y = i / regions.width % regions.height;
        double pull = 0.3 * swept.of[y][x] + 0.7 * mean_around(&starts, regions, x, y),
               least = INFINITY;
        for (int k = 0; k <= STARTS; k++) {
            double start = (double)k / STARTS;
            double cost = log(gap_in_turn(gaps, count, x, y, start, share) + faintest_gap) +
                          stiffness * (start - pull) * (start - pull);
            if (cost < least) {
                least = cost;
                starts.of[y][x] = start;
            }
        }
    }
    Starts smooth = {0}, loads = {0};
    for (int y = 0; y < regions.height; y++) {
        for (int x = 0; x < regions.width; x++) {
            smooth.of[y][x] = (starts.of[y][x] + 2 * mean_around(&starts, regions, x, y)) / 3;
            loads.of[y][x] = gap_in_turn(gaps, count, x, y, smooth.of[y][x], share) + faintest_gap;
        }
    }
    starts = even_out(&smooth, &loads, regions);
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            double start = starts.of[MIN(y, regions.height - 1)][MIN(x, regions.width - 1)];
            // The spline between regions overshoots, and must not pass either end of the fade.
            wipe.starts[y][x] = (uint8_t)lround(UINT8_MAX * (0.02 + 0.96 * start));
        }
    }
    return wipe;
}
