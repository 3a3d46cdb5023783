#include "loop/planner.h"

#include "loop/fade.h"
#include "loop/period.h"

static bool is_auto(const SpJob *job)
{
    return job->loop == SP_LOOP_AUTO;
}

static SpLoop plan_by_probing(SpProbe *probe, const SpSource *source)
{
    const SpJob *job = probe->job;
    SpLoop loop = {.frames = sp_job_frames(job)};
    bool has_phase = is_auto(job) && source->reads_phase;
    if (is_auto(job) && !source->reads_time)
        loop.method = has_phase ? SP_METHOD_PHASE : SP_METHOD_STILL;
    else if (!is_auto(job) || has_phase || source->has_feedback || !sp_period_find(probe, &loop))
        loop = sp_fade_plan(probe, loop.frames, source->has_feedback, has_phase);
    return loop;
}

bool sp_loop_plan(SpRenderer *renderer, const SpJob *job, SpLoop *loop, GError **error)
{
    *loop = (SpLoop){.frames = sp_job_frames(job)};
    if (job->loop == SP_LOOP_PINGPONG)
        loop->method = SP_METHOD_PINGPONG;
    else if (is_auto(job) && !job->look->shader)
        loop->method = SP_METHOD_NATIVE;
    if (loop->method || job->loop == SP_LOOP_NONE)
        return true;

    const SpSource *source = sp_renderer_source(renderer, error);
    if (!source)
        return false;
    SpProbe probe = {renderer, job, NULL};
    *loop = plan_by_probing(&probe, source);
    if (probe.error)
        g_propagate_error(error, probe.error);
    return !probe.error;
}
