#include "web/flashes.h"

#include <math.h>

// WCAG 2.0 measures a red flash by the amount of red, and 2.2 by the change of chromaticity. Each
// finds flashes that the other misses, so a loop must pass both.
enum { GENERAL, RED_AMOUNT, RED_CHROMATICITY, KINDS };

// A flash is a pair of opposing changes, so the seventh change in a second is one too many.
enum { TOO_MANY_CHANGES = 7 };

// WCAG's estimate of 10 degrees: a third of a 1024x768 screen each way.
enum { FIELD_CSS_WIDTH = 341, FIELD_CSS_HEIGHT = 256, FIELDS_A_SIDE = 3 };

// A change counts if it is this large, and starts or ends in a state that qualifies.
static const float LEAST_CHANGE[KINDS] = {
    [GENERAL] = 0.1F, [RED_AMOUNT] = 20.0F / 320, [RED_CHROMATICITY] = 0.2F};

// Black has no chromaticity, and that of the last levels above it is noise. A screen's black is a
// faint white, here at a contrast of 2000:1, which settles both. It is faded out towards DIM, so
// that every brighter colour is measured exactly.
static const float SCREEN_BLACK = 0.0005F, DIM = 0.02F;

// A place in the CIE 1976 UCS diagram.
typedef struct {
    float u, v;
} Chromaticity;

static const Chromaticity PURE_RED = {0.4507F, 0.5229F};

typedef struct {
    float level;
    bool qualifies;
    Chromaticity chromaticity;
} State;

// One area's history, for one kind of flash.
typedef struct {
    State peak, trough;            // since the last change
    int direction;                 // of the last change; 0 before the first
    int changes[TOO_MANY_CHANGES]; // their frames, oldest first
} Track;

struct SpFlashes {
    SpSize css_size;
    double fps;
    SpSize grid; // of areas
    Track *tracks[KINDS];
    GPtrArray *opening; // the first frames' means, which follow the last frame too
    int frames;         // in the loop
    int clock;          // frames seen
    SpFlashing worst;
};

SpFlashes *sp_flashes_new(SpSize css_size, SpRate fps)
{
    SpFlashes *flashes = g_new0(SpFlashes, 1);
    flashes->css_size = css_size;
    flashes->fps = sp_rate_value(fps);
    flashes->opening = g_ptr_array_new_with_free_func(g_free);
    return flashes;
}

void sp_flashes_free(SpFlashes *flashes)
{
    if (!flashes)
        return;
    for (int kind = 0; kind < KINDS; kind++)
        g_free(flashes->tracks[kind]);
    g_ptr_array_unref(flashes->opening);
    g_free(flashes);
}

static Chromaticity chromaticity_of(SpMean mean)
{
    float white = SCREEN_BLACK * MAX(0, 1 - (mean.r + mean.g + mean.b) / DIM);
    SpMean lit = {mean.r + white, mean.g + white, mean.b + white};
    float x = 0.4124F * lit.r + 0.3576F * lit.g + 0.1805F * lit.b, y = sp_mean_luminance(lit);
    float z = 0.0193F * lit.r + 0.1192F * lit.g + 0.9505F * lit.b, sum = x + 15 * y + 3 * z;
    return (Chromaticity){4 * x / sum, 9 * y / sum};
}

static float distance(Chromaticity a, Chromaticity b)
{
    return sqrtf((a.u - b.u) * (a.u - b.u) + (a.v - b.v) * (a.v - b.v));
}

static State state_of(SpMean mean, int kind)
{
    if (kind == GENERAL)
        return (State){.level = sp_mean_luminance(mean),
                       .qualifies = sp_mean_luminance(mean) < 0.8F};
    bool is_saturated = mean.r > 0 && mean.r >= 0.8F * (mean.r + mean.g + mean.b);
    if (kind == RED_AMOUNT)
        return (State){.level = MAX(0, mean.r - mean.g - mean.b), .qualifies = is_saturated};
    // The level only tells a change towards red from one away from it.
    Chromaticity chromaticity = chromaticity_of(mean);
    return (State){-distance(chromaticity, PURE_RED), is_saturated, chromaticity};
}

static bool is_change(State low, State high, int kind)
{
    float size = kind == RED_CHROMATICITY ? distance(low.chromaticity, high.chromaticity)
                                          : high.level - low.level;
    return size >= LEAST_CHANGE[kind] && (low.qualifies || high.qualifies);
}

static void follow(Track *track, State now, int kind, int clock)
{
    if (clock == 0) {
        *track = (Track){.peak = now, .trough = now};
        for (int i = 0; i < TOO_MANY_CHANGES; i++)
            track->changes[i] = G_MININT / 2;
    }
    if (now.level > track->peak.level)
        track->peak = now;
    if (now.level < track->trough.level)
        track->trough = now;

    bool rises = track->direction <= 0 && is_change(track->trough, now, kind);
    bool falls = track->direction >= 0 && is_change(now, track->peak, kind);
    if (!rises && !falls)
        return;
    track->direction = rises ? 1 : -1;
    track->peak = track->trough = now;
    for (int i = 0; i < TOO_MANY_CHANGES - 1; i++)
        track->changes[i] = track->changes[i + 1];
    track->changes[TOO_MANY_CHANGES - 1] = clock;
}

// A frame smaller than a screen may be enlarged to fill one, so the field is at most a third of it.
static int field_side(int areas, int css_side, int field_css_side)
{
    double share = fmin((double)field_css_side / css_side, 1.0 / FIELDS_A_SIDE);
    return MAX(1, (int)lround(areas * share));
}

static bool is_flashing(const SpFlashes *flashes, const Track *track)
{
    return flashes->clock - track->changes[0] < flashes->fps;
}

static double largest_flashing_share(const SpFlashes *flashes, const Track *tracks)
{
    SpSize grid = flashes->grid;
    int width = field_side(grid.width, flashes->css_size.width, FIELD_CSS_WIDTH);
    int height = field_side(grid.height, flashes->css_size.height, FIELD_CSS_HEIGHT);

    // A summed-area table, with a row and a column of zeros before it.
    int stride = grid.width + 1;
    g_autofree int *sums = g_new0(int, (size_t)(grid.height + 1) * stride);
    int most = 0;
    for (int y = 1; y <= grid.height; y++) {
        for (int x = 1; x <= grid.width; x++, tracks++) {
            int i = y * stride + x;
            sums[i] = is_flashing(flashes, tracks) + sums[i - 1] + sums[i - stride] -
                      sums[i - stride - 1];
            if (x >= width && y >= height) {
                int above = i - height * stride;
                most = MAX(most, sums[i] - sums[i - width] - sums[above] + sums[above - width]);
            }
        }
    }
    return (double)most / (width * height);
}

static void step(SpFlashes *flashes, const SpMean *means)
{
    int areas = flashes->grid.width * flashes->grid.height;
    for (int kind = 0; kind < KINDS; kind++) {
        if (!flashes->tracks[kind])
            flashes->tracks[kind] = g_new0(Track, areas);
        Track *tracks = flashes->tracks[kind];
        bool has_flashes = false;
        for (int i = 0; i < areas; i++) {
            follow(&tracks[i], state_of(means[i], kind), kind, flashes->clock);
            has_flashes |= is_flashing(flashes, &tracks[i]);
        }
        double share = has_flashes ? largest_flashing_share(flashes, tracks) : 0;
        if (share > flashes->worst.share) {
            double time_s = (flashes->clock % flashes->frames) / flashes->fps;
            flashes->worst = (SpFlashing){share, time_s, kind != GENERAL};
        }
    }
    flashes->clock++;
}

// One second would span the wrap. The second one covers changes that were under way at the start.
static int frames_to_replay(const SpFlashes *flashes)
{
    return (int)ceil(2 * flashes->fps);
}

void sp_flashes_add(SpFlashes *flashes, const SpSamples *frame)
{
    SpRect whole = {0, 0, frame->size.width, frame->size.height};
    SpSize grid = flashes->grid = sp_areas_count(frame, whole);
    SpCurve linear = sp_curve_linear();
    g_autofree SpMean *means = g_new0(SpMean, (size_t)grid.width * grid.height);
    for (int i = 0; i < grid.width * grid.height; i++) {
        SpRect area = sp_areas_find(whole, grid, i % grid.width, i / grid.width);
        means[i] = sp_samples_mean(frame, area, &linear);
    }
    flashes->frames++;
    step(flashes, means);
    if (flashes->frames <= frames_to_replay(flashes))
        g_ptr_array_add(flashes->opening, g_steal_pointer(&means));
}

SpFlashing sp_flashes_finish(SpFlashes *flashes)
{
    for (int i = 0; i < frames_to_replay(flashes); i++)
        step(flashes, flashes->opening->pdata[i % flashes->opening->len]);
    return flashes->worst;
}
