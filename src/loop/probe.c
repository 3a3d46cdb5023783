#include "loop/probe.h"

#include <math.h>

#include "frame/measure.h"

// Built-in looks draw deeper planes.
static SpPlane *to_rgba8(const SpPlane *plane, SpRect rect)
{
    SpPlane *narrow = sp_plane_new(SP_PLANE_RGBA8, rect);
    const uint16_t *wide = plane ? (const uint16_t *)plane->data : NULL;
    bool is_tone = plane && plane->format == SP_PLANE_TONE;
    for (int i = 0; i < rect.width * rect.height; i++) {
        for (int c = 0; c < 3; c++)
            narrow->data[4 * i + c] = wide ? wide[is_tone ? i : 3 * i + c] >> 8 : 0;
        narrow->data[4 * i + 3] = UINT8_MAX;
    }
    return narrow;
}

static SpPlane *draw(SpProbe *probe, SpMoment moment, int step_px, SpRect rect)
{
    SpLoop straight = {.frames = sp_job_frames(probe->job)};
    SpFrame frame = {.job = probe->job, .loop = &straight};
    SpShot shot = sp_frame_shot(&frame);
    shot.moment = moment;
    shot.step_px = step_px;
    shot.rect = rect;
    shot.is_sparse = true;
    // On the centre of a pixel, as the shader expects, whether the step is odd or even.
    shot.jitter_px.x = shot.jitter_px.y = step_px % 2 ? 0 : 0.5;

    const SpSource *source =
        probe->error ? NULL : sp_renderer_source(probe->renderer, &probe->error);
    if (source && source->has_feedback && step_px > 1) {
        // Its buffers would be drawn whole for every frame, so it runs small instead.
        shot.size_px = (SpSize){rect.width, rect.height};
        shot.step_px = 1;
        shot.jitter_px = (SpPoint){0};
    }
    SpPlane *plane = source ? sp_renderer_draw(probe->renderer, &shot, &probe->error) : NULL;
    if (plane && plane->format == SP_PLANE_RGBA8)
        return plane;
    g_autoptr(SpPlane) wide = plane;
    return to_rgba8(wide, rect);
}

int sp_probe_step_px(const SpJob *job, int samples)
{
    SpSize size = sp_job_size_px(job);
    int step = (int)lround(sqrt((double)size.width * size.height / samples));
    return MAX(step, sp_divide_up(MAX(size.width, size.height), 4096));
}

static SpRect grid_of(const SpJob *job, int step_px)
{
    SpSize size = sp_job_size_px(job);
    return (SpRect){0, 0, MAX(size.width / step_px, 1), MAX(size.height / step_px, 1)};
}

SpPlane *sp_probe_draw(SpProbe *probe, SpMoment moment, int samples)
{
    int step = sp_probe_step_px(probe->job, samples);
    return draw(probe, moment, step, grid_of(probe->job, step));
}

static SpPicture picture_of(SpPlane *plane)
{
    return (SpPicture){.kind = SP_PICTURE_PIXELS,
                       .size_px = {plane->rect.width, plane->rect.height},
                       .bottom_px = plane->rect.height,
                       .plane = plane,
                       .step_px = 1};
}

SpPlane *sp_probe_draw_finely(SpProbe *probe, SpMoment moment)
{
    enum { LARGE_PX = 640 * 360 };
    SpSize size = sp_job_size_px(probe->job);
    if (sp_probe_step_px(probe->job, SP_PROBE_WHOLE) > 1 || size.width * size.height <= LARGE_PX)
        return sp_probe_draw(probe, moment, SP_PROBE_WHOLE);
    g_auto(SpPicture) half = picture_of(draw(probe, moment, 2, grid_of(probe->job, 2)));
    return sp_picture_double(&half).plane;
}

SpPlane *sp_probe_draw_part(SpProbe *probe, SpMoment moment, SpRect part)
{
    int step = sp_probe_step_px(probe->job, SP_PROBE_WHOLE);
    SpRect grid = grid_of(probe->job, step);
    int x = MAX(part.x, 0), y = MAX(part.y, 0);
    return draw(probe, moment, step,
                (SpRect){x, y, MIN(part.width, grid.width - x), MIN(part.height, grid.height - y)});
}

SpPlane *sp_probe_draw_closely(SpProbe *probe, SpMoment moment)
{
    SpSize size = sp_job_size_px(probe->job),
           part = {MIN(size.width, 1024), MIN(size.height, 1024)};
    return draw(probe, moment, 1,
                (SpRect){(size.width - part.width) / 2, (size.height - part.height) / 2, part.width,
                         part.height});
}

SpPlane *sp_probe_blocks(SpPlane *plane, int side)
{
    SpPicture picture = picture_of(plane);
    return sp_blocks_of(&picture, side);
}
