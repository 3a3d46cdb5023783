// Tiny frames at a fixed tick show at which lags the picture nearly comes back. Each such lag is
// refined between ticks, and then has to hold at larger size and at other times.
#include "loop/period.h"

#include <math.h>

#include "frame/measure.h"
#include "loop/wrap.h"

enum { TICKS_A_SECOND = 30, LONGEST_S = 30, MOST_TRIES = 12, MOST_LENGTHS = 6 };

static const double tick_s = 1.0 / TICKS_A_SECOND;
static const int anchors[] = {0, 7, 18, 31, 47}; // the ticks that a lag is measured from

typedef struct {
    SpProbe *probe;
    GPtrArray *ticks; // of SpPlane, drawn when first needed
} Search;

static SpPlane *look_at(const Search *self, double elapsed_s, int samples)
{
    const SpJob *job = self->probe->job;
    SpMoment moment = sp_timeline_moment(job, &(SpLoop){.frames = 1}, 0);
    moment.time_s += elapsed_s;
    g_autoptr(SpPlane) plane = sp_probe_draw(self->probe, moment, samples);
    return sp_probe_blocks(plane, samples == SP_PROBE_TINY ? 1 : SP_BLOCK_SIDE);
}

static const SpPlane *tick(Search *self, int index)
{
    while ((int)self->ticks->len <= index)
        g_ptr_array_add(self->ticks, look_at(self, self->ticks->len * tick_s, SP_PROBE_TINY));
    return self->ticks->pdata[index];
}

static double distance_at_ticks(Search *self, int lag)
{
    double sum = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(anchors); i++)
        sum += sp_blocks_distance(tick(self, anchors[i]), tick(self, anchors[i] + lag));
    return sum;
}

static double distance_at(Search *self, double lag_s)
{
    double sum = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(anchors); i++) {
        g_autoptr(SpPlane) later = look_at(self, anchors[i] * tick_s + lag_s, SP_PROBE_TINY);
        sum += sp_blocks_distance(tick(self, anchors[i]), later);
    }
    return sum;
}

// The best lag within a tick of `lag_s`, which wins a tie.
static double refine(Search *self, double lag_s)
{
    double least = distance_at(self, lag_s);
    for (int halvings = 1; halvings <= 10 && least > 0; halvings++) {
        double centre_s = lag_s;
        for (int side = -1; side <= 1; side += 2) {
            double tried_s = centre_s + side * ldexp(tick_s, -halvings);
            double distance = distance_at(self, tried_s);
            if (distance < least) {
                least = distance;
                lag_s = tried_s;
            }
        }
    }
    return lag_s;
}

// Whether the picture is back after `lag_s`, but for a sliver of a change and any flickering grain.
static bool repeats(Search *self, double lag_s)
{
    enum { PLACES = 5 };
    double apart = 0, allowed = 0;
    for (int i = 0; i < PLACES; i++) {
        double at_s = MAX(lag_s, 2) * (i + 0.37) / PLACES;
        g_autoptr(SpPlane) now = look_at(self, at_s, SP_PROBE_FAIR);
        g_autoptr(SpPlane) instant_later = look_at(self, at_s + tick_s / 25, SP_PROBE_FAIR);
        g_autoptr(SpPlane) tick_later = look_at(self, at_s + tick_s, SP_PROBE_FAIR);
        g_autoptr(SpPlane) lag_later = look_at(self, at_s + lag_s, SP_PROBE_FAIR);
        apart += sp_blocks_distance(now, lag_later);
        allowed += 1.1 * sp_blocks_distance(now, instant_later) +
                   0.08 * sp_blocks_distance(now, tick_later) + 0.002;
        if (i > 0 && apart > 4 * allowed)
            break;
    }
    return apart <= allowed;
}

// The scan can step over a fast shader's period, and land on a multiple of it.
static double shortest_part(Search *self, double lag_s)
{
    double change = distance_at_ticks(self, 1);
    for (int parts = MIN((int)(lag_s / tick_s / 2), 16); parts > 1; parts--)
        if (distance_at(self, lag_s / parts) < change / 2 && repeats(self, lag_s / parts))
            return lag_s / parts;
    return lag_s;
}

// The shortest period of up to `longest_s`, or 0.
static double scan(Search *self, double longest_s)
{
    double change = distance_at_ticks(self, 1), farthest = change, before = change;
    double here = distance_at_ticks(self, 2);
    for (int lag = 2, tries = 0; lag <= longest_s / tick_s + 1 && tries < MOST_TRIES; lag++) {
        double after = distance_at_ticks(self, lag + 1);
        if (here < before && here <= after && here <= change && here < farthest / 1.5) {
            tries++;
            double lag_s = refine(self, lag * tick_s);
            if (repeats(self, lag_s))
                return shortest_part(self, lag_s);
        }
        farthest = MAX(farthest, here);
        before = here;
        here = after;
    }
    return 0;
}

// A shader that jumps back once a period, and only then, would put that cut at the wrap.
static bool cuts_at_wrap(Search *self, const SpLoop *loop)
{
    double span_s = loop->periods * loop->period_s, largest = 0;
    for (int i = 1; i < MIN(span_s, LONGEST_S) / tick_s - 1; i++)
        largest = MAX(largest, sp_blocks_distance(tick(self, i - 1), tick(self, i)));
    g_autoptr(SpPlane) last = look_at(self, span_s - tick_s, SP_PROBE_TINY);
    if (sp_blocks_distance(last, tick(self, 0)) > 1.4 * largest + 0.01)
        return true;
    SpMoment around[4];
    for (int i = 0; i < 4; i++)
        around[i] =
            sp_timeline_moment(self->probe->job, loop, (2 * loop->frames + i - 2) % loop->frames);
    return sp_wrap_jumps(self->probe, loop, around);
}

// Sets `loop` to this many periods, unless they do not fit the job or the picture is not back.
static bool try_periods(Search *self, double period_s, int periods, SpLoop *loop)
{
    const SpJob *job = self->probe->job;
    double fps = sp_rate_value(job->fps), wanted_s = sp_job_frames(job) / fps;
    // Time is stretched to fit whole frames, by no more than half a frame or a hundredth.
    double span_s = periods > 1 ? refine(self, periods * period_s) : period_s;
    if (job->has_duration && fabs(span_s - wanted_s) > MAX(0.51 / fps, 0.01 * wanted_s))
        return false;
    *loop = (SpLoop){
        .method = SP_METHOD_PERIOD,
        .frames = job->has_duration ? sp_job_frames(job) : MAX((int)lround(span_s * fps), 1),
        .period_s = span_s / periods,
        .periods = periods,
    };
    return repeats(self, span_s) && sp_wrap_closes(self->probe, loop);
}

static bool find_period(Search *self, SpLoop *loop)
{
    const SpJob *job = self->probe->job;
    double wanted_s = sp_job_frames(job) / sp_rate_value(job->fps);
    double period_s = scan(self, job->has_duration ? MIN(wanted_s * 1.01, LONGEST_S) : LONGEST_S);
    if (period_s == 0 && wanted_s > LONGEST_S)
        period_s = wanted_s;
    if (period_s == 0)
        return false;

    // Something too small for the scan may take several of its periods to come back, so the next
    // nearest lengths are tried too: one period less, one more, two less, and so on.
    int nearest = MAX((int)lround(wanted_s / period_s), 1);
    for (int i = 0; i < (job->has_duration ? 1 : MOST_LENGTHS); i++) {
        int periods = nearest + (i % 2 ? -(i + 1) / 2 : i / 2);
        bool is_in_range = i == 0 || (periods > 0 && periods * period_s <= LONGEST_S);
        if (is_in_range && try_periods(self, period_s, periods, loop))
            return !cuts_at_wrap(self, loop);
    }
    return false;
}

// How far the picture is from what it was `lag` ticks earlier, over the first two seconds.
static double distance_from_start(Search *self, int lag)
{
    double sum = 0;
    for (int at = 0; at <= 2 * TICKS_A_SECOND; at += 6)
        sum += sp_blocks_distance(tick(self, at), tick(self, at + lag));
    return sum;
}

// A length within a quarter of the usual one whose end is clearly nearer its start, if there is
// one.
static int nearest_length(Search *self, int frames)
{
    double ticks_a_frame = TICKS_A_SECOND / sp_rate_value(self->probe->job->fps);
    int usual = (int)lround(frames * ticks_a_frame);
    double least = 0.7 * distance_from_start(self, usual);
    for (int lag = usual * 3 / 4; lag <= usual * 5 / 4; lag++) {
        double distance = distance_from_start(self, lag);
        if (distance < least) {
            least = distance;
            frames = MAX((int)lround(lag / ticks_a_frame), 1);
        }
    }
    return frames;
}

bool sp_period_find(SpProbe *probe, SpLoop *loop)
{
    g_autoptr(GPtrArray) ticks = g_ptr_array_new_with_free_func((GDestroyNotify)sp_plane_unref);
    Search self = {probe, ticks};
    if (find_period(&self, loop))
        return true;
    int frames = sp_job_frames(probe->job);
    *loop = (SpLoop){.frames = probe->job->has_duration ? frames : nearest_length(&self, frames)};
    return false;
}
