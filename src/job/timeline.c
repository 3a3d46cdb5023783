#include "job/timeline.h"

#include <math.h>

#include "job/flow.h"

static const double orbit_radius = 0.3, pingpong_turn_s = 0.5;

const char *sp_loop_method_name(SpLoopMethod method)
{
    static const char *const names[] = {"none",   "native",    "phase",    "still",
                                        "period", "crossfade", "dissolve", "pingpong"};
    return names[method];
}

static double ease(double amount)
{
    amount = CLAMP(amount, 0, 1);
    return amount * amount * (3 - 2 * amount);
}

static double length_s(const SpJob *job, const SpLoop *loop)
{
    return loop->frames / sp_rate_value(job->fps);
}

// The way covered `elapsed` into a start from rest that reaches full speed after `turn`.
static double eased_start(double elapsed, double turn)
{
    if (elapsed >= turn)
        return elapsed - turn / 2;
    return (elapsed - sin(G_PI * elapsed / turn) * turn / G_PI) / 2;
}

// Out and back at the shader's own speed, slowing to a stop at each end.
static double pingpong(double elapsed, double length)
{
    double leg = length / 2, turn = MIN(pingpong_turn_s, leg / 4);
    double out = leg - fabs(leg - elapsed);
    if (out < leg / 2)
        return eased_start(out, turn);
    return leg - turn - eased_start(leg - out, turn);
}

// A tour of `count` stops comes back to the first in a loop, and ends on the last otherwise.
static SpPoint pointer_at(const SpPointerPath *path, bool is_closed, double phase)
{
    if (path->orbits)
        return (SpPoint){0.5 + orbit_radius * cos(2 * G_PI * phase),
                         0.5 + orbit_radius * sin(2 * G_PI * phase)};
    double place = phase * (is_closed ? path->count : path->count - 1);
    SpPoint from = path->stops[(int)place % path->count];
    SpPoint to = path->stops[((int)place + 1) % path->count];
    double amount = ease(place - floor(place));
    return (SpPoint){from.x + (to.x - from.x) * amount, from.y + (to.y - from.y) * amount};
}

static double speed_of(const SpJob *job)
{
    return sp_look_value(job->look, "speed", sp_job_is_recolored(job));
}

static SpMoment at_time(const SpJob *job, SpMoment moment, double time_s)
{
    moment.time_s = time_s;
    moment.flow = sp_flow_at(time_s * speed_of(job)).place;
    return moment;
}

SpMoment sp_timeline_moment(const SpJob *job, const SpLoop *loop, double position)
{
    SpMoment moment = {.phase = position / loop->frames, .pointer = {0.5, 0.5}};
    if (job->pointer) {
        moment.has_pointer = true;
        moment.pointer = pointer_at(job->pointer, loop->method != SP_METHOD_NONE, moment.phase);
    }
    double elapsed_s = position / sp_rate_value(job->fps);
    if (loop->method == SP_METHOD_PERIOD)
        elapsed_s = moment.phase * loop->periods * loop->period_s;
    if (loop->method == SP_METHOD_PINGPONG) {
        elapsed_s = pingpong(elapsed_s, length_s(job, loop));
        moment.phase = elapsed_s / length_s(job, loop);
    }
    moment = at_time(job, moment, job->start_s + elapsed_s);

    if (loop->method == SP_METHOD_NATIVE) {
        SpFlow start = sp_flow_at(job->start_s * speed_of(job));
        moment.flow = sp_flow_round(start, length_s(job, loop) * speed_of(job), moment.phase).place;
    }
    return moment;
}

SpMoment sp_timeline_at(const SpJob *job, const SpLoop *loop, double time_s)
{
    double position = (time_s - job->start_s) * sp_rate_value(job->fps);
    return at_time(job, sp_timeline_moment(job, loop, CLAMP(position, 0, loop->frames)), time_s);
}

SpFade sp_timeline_fade(const SpLoop *loop, int index, int step_px)
{
    // The fade is complete at the wrap, one frame after the last.
    double progress = 1 - (double)(loop->frames - index) / (loop->fade_frames + 1);
    return (SpFade){MAX(progress, 0), &loop->wipe, step_px,
                    loop->method == SP_METHOD_DISSOLVE ? &loop->cells : NULL};
}

SpMoment sp_timeline_incoming(const SpJob *job, const SpLoop *loop, double position)
{
    double time_s = job->start_s + (position - loop->frames) / sp_rate_value(job->fps);
    SpMoment moment = sp_timeline_moment(job, loop, position);
    moment.phase -= 1;
    if (loop->holds_at_zero) {
        time_s = MAX(time_s, MIN(job->start_s, 0));
        moment.phase = 0;
    }
    return at_time(job, moment, time_s);
}

SpPalette sp_timeline_colors(const SpJob *job, const SpLoop *loop, int index)
{
    int count = sp_job_palette_count(job);
    double place = (double)index * count / loop->frames;
    SpPalette from = sp_job_palette(job, (int)place);
    if (count == 1)
        return from;
    // Each palette is held, and eases into the next at the end of its turn.
    SpPalette to = sp_job_palette(job, ((int)place + 1) % count);
    double easing = MIN(job->melt_ease_s * count / length_s(job, loop), 1);
    return sp_palette_mix(&from, &to, ease(1 - (floor(place) + 1 - place) / easing));
}
