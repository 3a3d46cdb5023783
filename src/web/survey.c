#include "web/survey.h"

#include <math.h>

#include "base/error.h"
#include "base/text.h"
#include "run/crew.h"
#include "run/frame.h"
#include "run/loop.h"
#include "web/contrast.h"
#include "web/flashes.h"
#include "web/gradient.h"

// What the frames of one loop have shown so far.
typedef struct {
    const SpScreen *screen;
    SpFlashes *flashes;
    SpContrast *contrast; // NULL without text
    json_t *gradients;
} Watch;

typedef struct {
    SpTask task;
    Watch *watch;
    SpFrame frame;
    SpPlane *shaded;
} WatchTask;

static bool task_run(SpTask *task, G_GNUC_UNUSED GError **error)
{
    WatchTask *self = (WatchTask *)task;
    Watch *watch = self->watch;
    g_auto(SpPicture) picture = sp_frame_finish(&self->frame, watch->screen, self->shaded);
    g_auto(SpSamples) samples = sp_samples_take(&picture, self->frame.job->dpr);
    sp_flashes_add(watch->flashes, &samples);
    if (watch->contrast)
        sp_contrast_add(watch->contrast, &samples);
    if (self->frame.index == 0) {
        g_autofree char *gradient = sp_gradient_fit(&samples);
        json_array_append_new(watch->gradients, json_string(gradient));
    }
    return true;
}

static void task_free(SpTask *task)
{
    sp_plane_unref(((WatchTask *)task)->shaded);
    g_free(task);
}

// A worker measures each frame, in order, while the next ones are shaded.
static bool watch_loop(SpStudio *studio, const SpJob *job, const SpLoop *loop, Watch *watch,
                       SpOnProgress *on_progress, GError **error)
{
    g_autoptr(SpCrew) crew = sp_crew_new();
    SpFrame frame = {job, loop, 0, 0, sp_job_picture_size(job).height};
    while (frame.index < loop->frames) {
        SpPlane *shaded = sp_frame_shade(studio, &frame, error);
        if (!shaded)
            return false;
        WatchTask *task = g_new(WatchTask, 1);
        *task = (WatchTask){{watch, shaded->stride * shaded->rect.height, task_run, task_free},
                            watch,
                            frame,
                            shaded};
        if (++frame.index < loop->frames)
            sp_frame_prepare(studio, &frame);
        if (!sp_crew_submit(crew, &task->task, error))
            return false;
        if (on_progress)
            on_progress(frame.index, loop->frames);
    }
    return sp_crew_drain(crew, error);
}

// On a phone, text keeps its height on the page but takes the whole width.
static SpBox text_box_of(const SpHero *hero, const SpVariant *variant)
{
    SpBox box = hero->text_box;
    return variant->is_portrait ? (SpBox){0, box.y, 1, box.height} : box;
}

static json_t *contrast_json(const SpContrast *contrast, SpSize frame)
{
    SpBox box = contrast->box;
    // WCAG allows no rounding up to a threshold.
    double worst = floor(contrast->worst * 100) / 100;
    return json_pack("{s:s, s:[f,f,f,f], s:f, s:{s:s, s:f}}", "text_color",
                     sp_color_hex(contrast->text).text, "text_box", box.x * frame.width,
                     box.y * frame.height, box.width * frame.width, box.height * frame.height,
                     "worst", worst, "scrim", "color",
                     contrast->scrim_is_dark ? "#000000" : "#ffffff", "opacity",
                     sp_contrast_scrim_percent(contrast) / 100.0);
}

static bool refuse_flashing(SpFlashing flashing, const SpVariant *variant, GError **error)
{
    return sp_fail(error, SP_ERROR_CHECK,
                   "the %sloop breaks WCAG 2.3.1 and could cause seizures: at %.1f s, %.0f%% of a "
                   "field of view has more than three %sflashes a second, where the limit is 25%%; "
                   "slow it, soften its colours, or give --allow-flashes",
                   variant->is_dark ? "dark " : "", flashing.time_s, flashing.share * 100,
                   flashing.is_red ? "red " : "");
}

static bool survey_variant(SpStudio *studio, const SpHero *hero, const SpVariant *variant,
                           SpOnProgress *on_progress, SpSurvey *survey, GError **error)
{
    const SpJob *job = &variant->job;
    SpLoop loop;
    if (!sp_loop_plan(studio, job, &loop, error))
        return false;
    bool has_text = hero->options->text_color;
    SpContrast contrast = sp_contrast_start(hero->text_color, text_box_of(hero, variant));
    g_autoptr(SpFlashes) flashes = sp_flashes_new(job->css_size, job->fps);
    Watch watch = {sp_studio_screen(studio, job), flashes, has_text ? &contrast : NULL,
                   survey->gradients};
    if (!watch_loop(studio, job, &loop, &watch, on_progress, error))
        return false;

    SpFlashing flashing = sp_flashes_finish(flashes);
    json_array_append_new(survey->checks,
                          json_pack("{s:s, s:s, s:{s:s, s:i, s:f}, s:{s:b, s:f}, s:o?}", "theme",
                                    sp_variant_theme(variant), "cut", sp_variant_cut(variant),
                                    "loop", "method", sp_loop_method_name(loop.method), "frames",
                                    loop.frames, "duration", loop.frames / sp_rate_value(job->fps),
                                    "flashes", "passes", sp_flashing_passes(flashing), "area",
                                    ceil(flashing.share * 1000) / 1000, "contrast",
                                    has_text ? contrast_json(&contrast, job->css_size) : NULL));
    return sp_flashing_passes(flashing) || hero->options->allow_flashes ||
           refuse_flashing(flashing, variant, error);
}

bool sp_survey_run(SpStudio *studio, const SpHero *hero, SpOnProgress *on_progress,
                   SpSurvey *survey, GError **error)
{
    *survey = (SpSurvey){json_array(), json_array()};
    for (guint i = 0; i < hero->variants->len; i++) {
        const SpVariant *variant = sp_hero_variant(hero, i);
        if (variant->above_dpr == 0 &&
            !survey_variant(studio, hero, variant, on_progress, survey, error))
            return false;
    }
    return true;
}

void sp_survey_clear(SpSurvey *survey)
{
    g_clear_pointer(&survey->checks, json_decref);
    g_clear_pointer(&survey->gradients, json_decref);
}
