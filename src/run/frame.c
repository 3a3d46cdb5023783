#include "run/frame.h"

#include <math.h>

#include "frame/enlarge.h"
#include "frame/scrim.h"

enum { TILE_SIDE = 4096 }; // what every device can draw

typedef SpMoment (*Clock)(const SpJob *job, const SpLoop *loop, double position);

// The squares of `step_px` under the frame's rows.
static SpRect squares_under(const SpFrame *frame, int step_px)
{
    int scale = frame->job->cell_pixels ? sp_job_cell_px(frame->job) : 1;
    int top = frame->top_px * scale / step_px;
    return (SpRect){0, top, sp_divide_up(sp_job_size_px(frame->job).width, step_px),
                    sp_divide_up(frame->bottom_px * scale, step_px) - top};
}

static bool is_enlarged(const SpJob *job)
{
    if (!sp_job_dither(job))
        return job->look->kind == SP_LOOK_SMOOTH;
    return sp_job_shading_step_px(job) > sp_screen_ink_step_px(job->dither, sp_job_cell_px(job));
}

static SpMoment moment_at(const void *timeline, double time_s)
{
    const SpFrame *frame = timeline;
    return sp_timeline_at(frame->job, frame->loop, time_s);
}

SpShot sp_frame_shot(const SpFrame *frame)
{
    const SpJob *job = frame->job;
    SpShot shot = {
        .moment = sp_timeline_moment(job, frame->loop, frame->index),
        .size_px = sp_job_size_px(job),
        .dpr = job->dpr,
        .fps = job->fps,
        .step_px = sp_job_shading_step_px(job),
        .seed = job->seed,
        // With inks, the field is the look in its own colours.
        .colors = sp_job_dither(job) ? job->look->colors
                                     : sp_timeline_colors(job, frame->loop, frame->index),
        .is_recolored = sp_job_is_recolored(job),
        .moment_at = moment_at,
        .timeline = frame,
    };
    SpRect rect = squares_under(frame, shot.step_px);
    int margin = is_enlarged(job) ? SP_ENLARGE_MARGIN : 0;
    shot.rect = (SpRect){rect.x - margin, rect.y - margin, rect.width + 2 * margin,
                         rect.height + 2 * margin};
    return shot;
}

static bool is_one_tile(SpRect rect)
{
    return rect.width <= TILE_SIDE && rect.height <= TILE_SIDE;
}

static SpPlane *draw_in_tiles(SpStudio *studio, SpShot shot, GError **error)
{
    SpRect whole = shot.rect;
    if (is_one_tile(whole))
        return sp_studio_draw(studio, &shot, error);
    g_autoptr(SpPlane) plane = NULL;
    for (int y = 0; y < whole.height; y += TILE_SIDE) {
        for (int x = 0; x < whole.width; x += TILE_SIDE) {
            shot.rect = (SpRect){whole.x + x, whole.y + y, MIN(TILE_SIDE, whole.width - x),
                                 MIN(TILE_SIDE, whole.height - y)};
            g_autoptr(SpPlane) tile = sp_studio_draw(studio, &shot, error);
            if (!tile)
                return NULL;
            if (!plane)
                plane = sp_plane_new(tile->format, whole);
            sp_plane_paste(plane, tile);
        }
    }
    return g_steal_pointer(&plane);
}

static int sample_count(const SpJob *job)
{
    return job->motion_blur * job->supersample * job->supersample;
}

// Averages samples spread over the pixel, or the cell, and over the time until the next frame.
static SpPlane *expose(SpStudio *studio, const SpFrame *frame, Clock clock, GError **error)
{
    const SpJob *job = frame->job;
    // The poster is frame 0 of every loop, so that frame's blur must not depend on the loop.
    SpLoop straight = {.frames = sp_job_frames(job)};
    SpFrame timed = *frame;
    timed.loop = frame->index == 0 ? &straight : frame->loop;
    SpShot shot = sp_frame_shot(&timed);
    int count = sample_count(job), side = job->supersample;
    double spread_px = sp_job_dither(job) ? MIN(shot.step_px, sp_job_cell_px(job)) : 1;
    g_auto(SpBlend) blend = {0};
    for (int i = 0; i < count; i++) {
        int column = i % side, row = i / side % side, instant = i / (side * side);
        shot.moment = clock(job, timed.loop, frame->index + (double)instant / job->motion_blur);
        shot.jitter_px = (SpPoint){((column + 0.5) / side - 0.5) * spread_px,
                                   ((row + 0.5) / side - 0.5) * spread_px};
        g_autoptr(SpPlane) sample = draw_in_tiles(studio, shot, error);
        if (!sample || count == 1)
            return g_steal_pointer(&sample);
        sp_blend_add(&blend, sample, 1.0f / (float)count);
    }
    return sp_blend_result(&blend);
}

static SpPlane *expose_and_fade(SpStudio *studio, const SpFrame *frame, GError **error)
{
    const SpLoop *loop = frame->loop;
    g_autoptr(SpPlane) outgoing = expose(studio, frame, sp_timeline_moment, error);
    double amount = sp_timeline_fade(loop, frame->index);
    if (!outgoing || amount == 0)
        return g_steal_pointer(&outgoing);
    g_autoptr(SpPlane) incoming = expose(studio, frame, sp_timeline_incoming, error);
    if (!incoming)
        return NULL;
    return sp_plane_fade(outgoing, incoming, (float)amount,
                         loop->method == SP_METHOD_DISSOLVE ? &loop->cells : NULL);
}

SpPlane *sp_frame_shade(SpStudio *studio, const SpFrame *frame, GError **error)
{
    g_autoptr(SpPlane) plane = expose_and_fade(studio, frame, error);
    if (plane && sp_job_dither(frame->job) && plane->format != SP_PLANE_TONE)
        return sp_tone_from_colors(plane);
    return g_steal_pointer(&plane);
}

void sp_frame_prepare(SpStudio *studio, const SpFrame *frame)
{
    SpShot shot = sp_frame_shot(frame);
    if (sample_count(frame->job) == 1 && is_one_tile(shot.rect))
        sp_studio_prepare(studio, &shot);
}

SpPicture sp_frame_finish(const SpFrame *frame, const SpScreen *screen, SpPlane *shaded)
{
    SpJob bare = *frame->job;
    bare.scrim = false;
    SpPicture picture = sp_job_blank_picture(&bare);
    picture.top_px = frame->top_px;
    picture.bottom_px = frame->bottom_px;
    if (screen) {
        picture.inks = sp_timeline_colors(&bare, frame->loop, frame->index);
        SpTones tones = {shaded, sp_job_shading_step_px(&bare), sp_job_tone_gain(&bare)};
        picture.plane = sp_screen_print(screen, tones, picture.inks.count,
                                        squares_under(frame, screen->ink_step_px));
    } else {
        picture.plane = sp_plane_ref(shaded);
    }
    // Moving grain follows the time, so that a still matches the sequence's frame for that time.
    if (!picture.grain.is_still)
        picture.grain.seed = llround((bare.start_s + frame->index / sp_rate_value(bare.fps)) * 1e3);
    if (frame->job->scrim)
        sp_scrim_apply(&picture);
    return picture;
}
