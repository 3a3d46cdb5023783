#include "run/loop.h"

#include "frame/measure.h"
#include "run/fade.h"
#include "run/period.h"

static bool is_auto(const SpJob *job)
{
    return job->loop == SP_LOOP_AUTO;
}

bool sp_loop_sets_length(const SpJob *job)
{
    return job->look->shader && is_auto(job) && !job->has_duration;
}

static SpLoop plan_by_probing(SpProbe *probe, const SpSource *source)
{
    const SpJob *job = probe->job;
    SpLoop loop = {.frames = sp_job_frames(job)};
    bool has_phase = is_auto(job) && source->reads_phase;
    if (is_auto(job) && !source->reads_time)
        loop.method = has_phase ? SP_METHOD_PHASE : SP_METHOD_STILL;
    else if (!is_auto(job) || has_phase || source->has_feedback || !sp_period_find(probe, &loop))
        loop = sp_fade_plan(probe, source->has_feedback, has_phase);
    return loop;
}

bool sp_loop_plan(SpStudio *studio, const SpJob *job, SpLoop *loop, GError **error)
{
    *loop = (SpLoop){.frames = sp_job_frames(job)};
    if (job->loop == SP_LOOP_PINGPONG)
        loop->method = SP_METHOD_PINGPONG;
    else if (is_auto(job) && !job->look->shader)
        loop->method = SP_METHOD_NATIVE;
    if (loop->method || job->loop == SP_LOOP_NONE)
        return true;

    const SpSource *source = sp_studio_source(studio, error);
    if (!source)
        return false;
    SpProbe probe = {studio, job, NULL};
    *loop = plan_by_probing(&probe, source);
    if (probe.error)
        g_propagate_error(error, probe.error);
    return !probe.error;
}

typedef struct {
    SpEncoder encoder;
    SpPlane *first, *latest;
    GArray *steps;
    double *seam;
} Meter;

static void add_step(Meter *self, const SpPlane *blocks)
{
    double step = sp_blocks_distance(self->latest, blocks);
    g_array_append_val(self->steps, step);
}

static bool meter_write(SpEncoder *encoder, const SpPicture *picture, G_GNUC_UNUSED GError **error)
{
    Meter *self = (Meter *)encoder;
    SpPlane *blocks = sp_blocks_of(picture, SP_BLOCK_SIDE);
    if (self->first)
        add_step(self, blocks);
    else
        self->first = sp_plane_ref(blocks);
    sp_plane_unref(self->latest);
    self->latest = blocks;
    return true;
}

static bool meter_finish(SpEncoder *encoder, G_GNUC_UNUSED GError **error)
{
    Meter *self = (Meter *)encoder;
    add_step(self, self->first);
    const double *steps = &g_array_index(self->steps, double, 0);
    double median = sp_steps_quantile(steps, self->steps->len, 0.5);
    *self->seam = sp_steps_quantile(steps, self->steps->len, 1) / MAX(median, 0.1);
    return true;
}

static void meter_free(SpEncoder *encoder)
{
    Meter *self = (Meter *)encoder;
    sp_plane_unref(self->first);
    sp_plane_unref(self->latest);
    g_array_unref(self->steps);
    g_free(self);
}

SpEncoder *sp_seam_meter_new(double *seam)
{
    Meter *self = g_new0(Meter, 1);
    self->encoder = (SpEncoder){meter_write, meter_finish, meter_free};
    self->steps = g_array_new(false, false, sizeof(double));
    self->seam = seam;
    return &self->encoder;
}
