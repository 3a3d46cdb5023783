#include "render/frame.h"

#include <math.h>
#include <string.h>

#include "finish/screen.h"
#include "frame/blend.h"
#include "render/card.h"
#include "render/clearing.h"
#include "render/tweener.h"

enum { TILE_SIDE = 4096 }; // what every device can draw

typedef SpMoment (*Clock)(const SpJob *job, const SpLoop *loop, double position);

// One of the two pictures in a fade, or the only one.
typedef struct {
    Clock clock;
    const SpPlane *shown;   // the marks of the tiles that are seen; NULL for all
    SpPredictor *predictor; // or NULL
} Layer;

static SpMoment moment_at(const void *timeline, double time_s)
{
    const SpFrame *frame = timeline;
    return sp_timeline_at(frame->job, frame->loop, time_s);
}

static bool prints_tones(const SpJob *job)
{
    return job->finish.has_inks && !job->finish.params.matches_color;
}

// Under inks, a source rests on what is printed as the job's ground: that ink, or its tone.
static SpColor source_ground(const SpFrame *frame)
{
    const SpJob *job = frame->job;
    if (!job->finish.has_inks)
        return sp_job_ground(job);
    // Black serves for any inks, so a batch of palettes shades once.
    bool shows_ground = job->look->image || job->clear || job->background.count > 0;
    if (!sp_look_is_users(job->look) || !shows_ground)
        return (SpColor){.a = UINT8_MAX};
    SpPalette inks = sp_timeline_colors(job, frame->loop, frame->index);
    int place = sp_job_ground_place(job);
    double level = (double)place / (inks.count - 1);
    return prints_tones(job) ? sp_color_from_unit(level, level, level, 1) : inks.colors[place];
}

SpShot sp_frame_shot(const SpFrame *frame)
{
    const SpJob *job = frame->job;
    SpShot shot = {
        .moment = sp_timeline_moment(job, frame->loop, frame->index),
        .size_px = sp_job_size_px(job),
        .dpr = job->dpr,
        .fps = job->fps,
        .speed = job->speed,
        .step_px = job->finish.shading_step_px,
        .seed = job->seed,
        // With inks, the field is the look in its own colours.
        .colors = job->finish.has_inks ? job->look->colors
                                       : sp_timeline_colors(job, frame->loop, frame->index),
        .is_recolored = sp_job_is_recolored(job),
        .ground = source_ground(frame),
        .has_background = job->background.count > 0 || (job->clear && job->finish.has_inks),
        .clear = job->clear,
        .moment_at = moment_at,
        .timeline = frame,
    };
    SpRect rect = sp_finish_squares(&job->finish, shot.step_px, frame->top_px, frame->bottom_px);
    int margin = job->finish.margin;
    shot.rect = (SpRect){rect.x - margin, rect.y - margin, rect.width + 2 * margin,
                         rect.height + 2 * margin};
    return shot;
}

static bool is_one_tile(SpRect rect)
{
    return rect.width <= TILE_SIDE && rect.height <= TILE_SIDE;
}

static SpPlane *draw_in_tiles(SpRenderer *renderer, SpShot shot, GError **error)
{
    SpRect whole = shot.rect;
    if (is_one_tile(whole))
        return sp_renderer_draw(renderer, &shot, error);
    g_autoptr(SpPlane) plane = NULL;
    for (int y = 0; y < whole.height; y += TILE_SIDE) {
        for (int x = 0; x < whole.width; x += TILE_SIDE) {
            shot.rect = (SpRect){whole.x + x, whole.y + y, MIN(TILE_SIDE, whole.width - x),
                                 MIN(TILE_SIDE, whole.height - y)};
            g_autoptr(SpPlane) tile = sp_renderer_draw(renderer, &shot, error);
            if (!tile)
                return NULL;
            if (!plane)
                plane = sp_plane_new(tile->format, whole);
            sp_plane_paste(plane, tile);
        }
    }
    return g_steal_pointer(&plane);
}

static SpPlane *draw(SpRenderer *renderer, const SpJob *job, SpShot shot, GError **error)
{
    g_autoptr(SpPlane) colors = draw_in_tiles(renderer, shot, error);
    if (!colors || !job->finish.takes_alpha)
        return g_steal_pointer(&colors);
    shot.draws_alpha = true;
    g_autoptr(SpPlane) alphas = draw_in_tiles(renderer, shot, error);
    if (!alphas)
        return NULL;
    alphas->rect.y += shot.rect.height;
    shot.rect.height *= 2;
    SpPlane *both = sp_plane_new(colors->format, shot.rect);
    sp_plane_paste(both, colors);
    sp_plane_paste(both, alphas);
    return both;
}

static int sample_count(const SpJob *job)
{
    return job->motion_blur * job->supersample * job->supersample;
}

// Averages samples spread over the pixel, or the cell, and over the time until the next frame.
static SpPlane *expose(SpRenderer *renderer, const SpFrame *frame, Layer layer, GError **error)
{
    const SpJob *job = frame->job;
    // The poster is frame 0 of every loop, so that frame's blur must not depend on the loop.
    SpLoop straight = {.frames = sp_job_frames(job)};
    SpFrame timed = *frame;
    timed.loop = frame->index == 0 ? &straight : frame->loop;
    SpShot shot = sp_frame_shot(&timed);
    shot.tiles = (SpTiles){layer.shown, SP_TILE_SIDE};
    int count = sample_count(job), side = job->supersample;
    double spread_px = CLAMP(job->finish.cell_px, 1, shot.step_px);
    g_auto(SpBlend) blend = {0};
    for (int i = 0; i < count; i++) {
        int column = i % side, row = i / side % side, instant = i / (side * side);
        shot.moment =
            layer.clock(job, timed.loop, frame->index + (double)instant / job->motion_blur);
        shot.jitter_px = (SpPoint){((column + 0.5) / side - 0.5) * spread_px,
                                   ((row + 0.5) / side - 0.5) * spread_px};
        g_autoptr(SpPlane) sample = layer.predictor
                                        ? sp_predictor_draw(layer.predictor, renderer, &shot, error)
                                        : draw(renderer, job, shot, error);
        if (!sample || count == 1)
            return g_steal_pointer(&sample);
        sp_blend_add(&blend, sample, 1.0f / (float)count);
    }
    return sp_blend_result(&blend);
}

static SpPlane *expose_and_fade(SpRenderer *renderer, const SpFrame *frame,
                                SpPredictor *const predictors[2], GError **error)
{
    Layer from = {sp_timeline_moment, NULL, predictors[0]};
    Layer to = {sp_timeline_incoming, NULL, predictors[1]};
    SpFade fade = sp_timeline_fade(frame->loop, frame->index, frame->job->finish.shading_step_px);
    if (fade.progress == 0)
        return expose(renderer, frame, from, error);
    g_auto(SpMatte) matte = sp_matte_make(fade, sp_frame_shot(frame).rect);
    from.shown = matte.shown[0];
    to.shown = matte.shown[1];
    g_autoptr(SpPlane) outgoing = expose(renderer, frame, from, error);
    g_autoptr(SpPlane) incoming = outgoing ? expose(renderer, frame, to, error) : NULL;
    if (!incoming)
        return NULL;
    sp_matte_apply(&matte, outgoing, incoming);
    return g_steal_pointer(&outgoing);
}

static SpPlane *shade(SpRenderer *renderer, const SpFrame *frame, SpPredictor *const predictors[2],
                      GError **error)
{
    g_autoptr(SpPlane) plane = expose_and_fade(renderer, frame, predictors, error);
    if (plane && sp_clearing_is_needed(frame->job->look, frame->job->clear)) {
        SpShot shot = sp_frame_shot(frame);
        sp_clearing_apply(plane, &shot);
    }
    if (plane && prints_tones(frame->job) && plane->format != SP_PLANE_TONE)
        return sp_tone_from_colors(plane);
    return g_steal_pointer(&plane);
}

SpPlane *sp_frame_shade(SpRenderer *renderer, const SpFrame *frame, GError **error)
{
    return shade(renderer, frame, (SpPredictor *[2]){0}, error);
}

// Whether it is predicted, if the source allows it.
static bool may_predict(const SpFrame *frame)
{
    const SpJob *job = frame->job;
    SpSize size = sp_job_size_px(job);
    return frame->is_lossy && job->look->shader && !job->finish.has_inks &&
           job->finish.shading_step_px == 1 && sample_count(job) == 1 &&
           MIN(size.width, size.height) >= 4 * SP_TILE_SIDE &&
           is_one_tile((SpRect){0, 0, size.width, size.height});
}

static bool predicts(SpRenderer *renderer, const SpFrame *frame)
{
    const SpSource *source = may_predict(frame) ? sp_renderer_source(renderer, NULL) : NULL;
    return source && source->can_be_sparse;
}

void sp_frame_memory_clear(SpFrameMemory *memory)
{
    sp_predictor_free(memory->layers[0]);
    sp_predictor_free(memory->layers[1]);
    sp_tweener_free(memory->tweener);
    *memory = (SpFrameMemory){0};
}

SpPlane *sp_frame_shade_next(SpRenderer *renderer, const SpFrame *frame, SpFrameMemory *memory,
                             GError **error)
{
    if (!sp_renderer_source(renderer, error))
        return NULL;
    if (sp_tweener_suits(frame)) {
        if (!memory->tweener)
            memory->tweener = sp_tweener_new();
        return sp_tweener_shade(memory->tweener, renderer, frame, error);
    }
    if (!predicts(renderer, frame))
        return sp_frame_shade(renderer, frame, error);
    for (int i = 0; i < 2 && !memory->layers[i]; i++)
        memory->layers[i] = sp_predictor_new(sp_frame_shot(frame).rect);
    for (SpFrame next = *frame;;) {
        next.index = memory->next_index++;
        g_autoptr(SpPlane) plane = shade(renderer, &next, memory->layers, error);
        if (!plane || next.index >= frame->index)
            return g_steal_pointer(&plane);
    }
}

void sp_frame_prepare(SpRenderer *renderer, const SpFrame *frame)
{
    SpShot shot = sp_frame_shot(frame);
    bool is_whole = !predicts(renderer, frame) &&
                    (frame->loop->wipe.region_px == 0 ||
                     sp_timeline_fade(frame->loop, frame->index, 1).progress == 0);
    if (is_whole && sample_count(frame->job) == 1 && is_one_tile(shot.rect))
        sp_renderer_prepare(renderer, &shot);
}

// A predicted frame depends on the colours of those before it.
static bool are_predicted_alike(const SpFrame *a, const SpFrame *b)
{
    if (a->index > 0 && sp_tweener_suits(a) != sp_tweener_suits(b))
        return false;
    if (a->index == 0 || !(may_predict(a) || may_predict(b)))
        return true;
    return may_predict(a) && may_predict(b) && a->job->melt == b->job->melt;
}

bool sp_frames_shade_alike(const SpFrame *a, const SpFrame *b)
{
    SpShot first = sp_frame_shot(a), second = sp_frame_shot(b);
    return a->index == b->index && a->top_px == b->top_px && are_predicted_alike(a, b) &&
           first.has_background == second.has_background &&
           memcmp(&first.ground, &second.ground, sizeof first.ground) == 0 &&
           first.is_recolored == second.is_recolored && first.colors.count == second.colors.count &&
           memcmp(first.colors.colors, second.colors.colors,
                  first.colors.count * sizeof(SpColor)) == 0;
}

static void finish_card(const SpFrame *frame, const SpPlane *shaded, SpPicture *picture)
{
    const SpJob *job = frame->job;
    SpPalette palette = sp_timeline_colors(job, frame->loop, frame->index);
    SpCardColors colors = sp_card_colors(job, &palette);
    g_autoptr(SpPlane) veiled = sp_card_veil(job, &colors, shaded);
    sp_finish_apply(&job->finish, veiled, picture);
    sp_card_draw(job->card, &colors, picture);
}

SpPicture sp_frame_finish(const SpFrame *frame, SpPlane *shaded)
{
    const SpJob *job = frame->job;
    SpPicture picture = job->finish.blank;
    picture.top_px = frame->top_px;
    picture.bottom_px = frame->bottom_px;
    if (job->finish.has_inks)
        picture.inks = sp_timeline_colors(job, frame->loop, frame->index);
    else if (picture.grain.spares_ground)
        picture.grain.ground = job->background.count > 0
                                   ? sp_job_ground(job)
                                   : sp_timeline_colors(job, frame->loop, frame->index).colors[0];
    // Grain follows the time, so that a still matches the sequence's frame for that time.
    picture.grain.seed = llround((job->start_s + frame->index / sp_rate_value(job->fps)) * 1e3);
    if (job->card)
        finish_card(frame, shaded, &picture);
    else
        sp_finish_apply(&job->finish, shaded, &picture);
    return picture;
}
