#include "loop/wrap.h"

#include <math.h>

#include "frame/change.h"

enum { SLACK_LEVELS = 6, MOST_WATCHED_FRAMES = 900 };

static SpPlane *draw_at(SpProbe *probe, const SpLoop *loop, double position)
{
    return sp_probe_draw(probe, sp_timeline_moment(probe->job, loop, position), SP_PROBE_WHOLE);
}

bool sp_wrap_closes(SpProbe *probe, const SpLoop *loop)
{
    const double instant = 0.125; // of a frame; a period is known more exactly than this
    g_autoptr(SpPlane) first = draw_at(probe, loop, 0);
    g_autoptr(SpPlane) before = draw_at(probe, loop, loop->frames - instant);
    g_autoptr(SpPlane) next = draw_at(probe, loop, loop->frames);
    g_autoptr(SpPlane) after = draw_at(probe, loop, loop->frames + instant);
    // Only flickering grain takes the true next frame outside its neighbours in time.
    g_autoptr(SpPlane) grain = sp_change_outside(next, before, after);
    g_autoptr(SpPlane) gap = sp_change_outside(first, before, after);
    return sp_change_outlier(gap, &grain, 1, SLACK_LEVELS).ratio <= 2;
}

// The largest change that a few pixels go through between the loop's frames.
static int largest_change(SpProbe *probe, const SpLoop *loop, SpRect part)
{
    g_autoptr(SpPlane) latest = NULL;
    int largest = 0;
    for (int index = 0; index < MIN(loop->frames, MOST_WATCHED_FRAMES); index++) {
        g_autoptr(SpPlane) earlier = latest;
        latest = sp_probe_draw_part(probe, sp_timeline_moment(probe->job, loop, index), part);
        g_autoptr(SpPlane) change = sp_change_between(earlier ? earlier : latest, latest);
        int peak = sp_change_peak(change);
        largest = MAX(largest, peak);
    }
    return largest;
}

bool sp_wrap_jumps(SpProbe *probe, const SpLoop *loop, const SpMoment moments[4])
{
    g_autoptr(SpPlane) first = sp_probe_draw_finely(probe, moments[0]);
    g_autoptr(SpPlane) second = sp_probe_draw_finely(probe, moments[1]);
    g_autoptr(SpPlane) third = sp_probe_draw_finely(probe, moments[2]);
    g_autoptr(SpPlane) fourth = sp_probe_draw_finely(probe, moments[3]);
    g_autoptr(SpPlane) before = sp_change_between(first, second);
    g_autoptr(SpPlane) change = sp_change_between(second, third);
    g_autoptr(SpPlane) after = sp_change_between(third, fourth);
    SpOutlier worst = sp_change_outlier(change, (SpPlane *[]){before, after}, 2, SLACK_LEVELS);
    if (worst.ratio <= 1.5)
        return false;

    // It may be something that blinks or ticks all the time.
    g_autoptr(SpPlane) from = sp_probe_draw_part(probe, moments[1], worst.block);
    g_autoptr(SpPlane) to = sp_probe_draw_part(probe, moments[2], worst.block);
    g_autoptr(SpPlane) jump = sp_change_between(from, to);
    return sp_change_peak(jump) > 1.4 * largest_change(probe, loop, worst.block) + SLACK_LEVELS;
}

static SpPlane *draw_finely_at(SpProbe *probe, const SpLoop *loop, double position)
{
    return sp_probe_draw_finely(probe, sp_timeline_moment(probe->job, loop, position));
}

int sp_wrap_fade_frames(SpProbe *probe, const SpLoop *loop)
{
    // A part that is otherwise at rest may change by this many levels a second.
    const double gentle_pace = 360;
    const double steepest_ease = 1.5;
    g_autoptr(SpPlane) first = draw_finely_at(probe, loop, 0);
    g_autoptr(SpPlane) last = draw_finely_at(probe, loop, loop->frames - 1);
    g_autoptr(SpPlane) next = draw_finely_at(probe, loop, loop->frames);
    g_autoptr(SpPlane) gap = sp_change_between(next, first);
    g_autoptr(SpPlane) own_change = sp_change_between(last, next);
    int gentle_change = (int)ceil(gentle_pace / sp_rate_value(probe->job->fps));
    return (int)(steepest_ease * sp_change_outlier(gap, &own_change, 1, gentle_change).ratio);
}
