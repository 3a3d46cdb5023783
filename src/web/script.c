#include "web/script.h"

#include "base/assets.h"
#include "finish/screen.h"
#include "glsl/library.h"
#include "job/flow.h"
#include "job/timeline.h"
#include "web/template.h"

// The scripts are written as parts of one file, which share its top level.
static json_t *template_text(const char *name)
{
    g_autofree char *path = g_strconcat("templates/bundle/", name, NULL);
    return json_string(sp_asset_find(path)->text);
}

char *sp_script_video(void)
{
    g_autoptr(json_t) values = json_pack("{s:o, s:o}", "stage", template_text("stage.js"), "player",
                                         template_text("video.js"));
    return sp_template_fill("templates/bundle/hero.js.in", values);
}

static json_t *knobs_json(const SpJob *job, bool is_recolored)
{
    json_t *knobs = json_object();
    for (guint i = 0; i < job->look->parameters->len; i++) {
        const SpParameter *parameter = &g_array_index(job->look->parameters, SpParameter, i);
        // With inks, the field is the look in its own colours.
        double value = sp_parameter_value(parameter, is_recolored && !job->finish.has_inks);
        if (sp_parameter_is_uniform(parameter))
            json_object_set_new(knobs, parameter->name, json_real(value));
    }
    return knobs;
}

// Files a screen's thresholds under the tile's side, as bytes in base 64. Returns the side, or 0.
static int add_tile(json_t *tiles, const SpPlane *tile)
{
    if (!tile)
        return 0;
    int side = tile->rect.width;
    size_t count = (size_t)side * side;
    g_autofree uint8_t *levels = g_malloc(count);
    for (size_t i = 0; i < count; i++)
        levels[i] = ((const uint16_t *)tile->data)[i] >> 8;
    g_autofree char *key = g_strdup_printf("%d", side);
    g_autofree char *text = g_base64_encode(levels, count);
    json_object_set_new(tiles, key, json_string(text));
    return side;
}

static json_t *variant_json(const SpJob *job, json_t *tiles)
{
    SpPicture picture = job->finish.blank;
    int dot = job->finish.has_inks ? picture.step_px : picture.grain.size_px;
    // A GPU can afford a sample for every cell, which saves enlarging the field along a spline.
    int step = job->finish.has_inks && dot > 1 ? dot : job->finish.shading_step_px;
    return json_pack(
        "{s:i, s:i, s:f, s:i, s:i, s:i, s:f, s:o, s:o}", "width", picture.size_px.width, "height",
        picture.size_px.height, "dpr", job->dpr, "step", step, "dot", dot, "tile",
        add_tile(tiles, sp_screen_tile(job->finish.type, job->finish.cell_px)), "gain",
        job->finish.params.tone_gain, "colors", sp_palette_json(sp_job_palette(job, 0)), "knobs",
        knobs_json(job, sp_job_is_recolored(job)));
}

static json_t *shaders_json(const SpJob *job)
{
    g_autofree char *vertex = sp_glsl_builtin("passes/corner.vert", NULL);
    g_autoptr(json_t) values = json_pack(
        "{s:s, s:b, s:b, s:b}", "look", job->look->glsl, "has_tone", job->look->kind == SP_LOOK_INK,
        "has_paint", job->look->kind == SP_LOOK_SMOOTH, "is_inked", job->finish.has_inks);
    g_autofree char *field = sp_template_fill("templates/bundle/field.glsl", values);
    return json_pack("{s:s, s:s, s:o}", "vertex", vertex, "field", field, "finish",
                     template_text(job->finish.has_inks ? "inks.glsl" : "grain.glsl"));
}

// The poster's moment.
static json_t *start_json(const SpJob *job)
{
    SpMoment moment = sp_timeline_moment(job, &(SpLoop){.frames = 1}, 0);
    SpFlow flow = sp_flow_at(job->start_s * sp_look_value(job->look, "speed", false));
    float seed[4];
    sp_seed_offsets(job->seed, seed);
    return json_pack("{s:[f,f], s:[f,f], s:[f,f,f,f], s:[f,f,i]}", "place", flow.place.x,
                     flow.place.y, "heading", flow.heading.x, flow.heading.y, "seed", seed[0],
                     seed[1], seed[2], seed[3], "pointer", moment.pointer.x - 0.5,
                     0.5 - moment.pointer.y, moment.has_pointer);
}

char *sp_script_live(const SpHero *hero, const char *id)
{
    const SpJob *job = &sp_hero_variant(hero, 0)->job;
    json_t *variants = json_array();
    json_t *tiles = json_object();
    for (guint i = 0; i < hero->variants->len; i++)
        json_array_append_new(variants, variant_json(&sp_hero_variant(hero, i)->job, tiles));
    json_t *look = json_pack(
        "{s:s, s:b, s:b, s:o, s:o, s:o, s:o, s:o, s:o}", "id", id, "isInked", job->finish.has_inks,
        "hasStillGrain", job->look->has_still_grain, "start", start_json(job), "ownColors",
        sp_palette_json(job->look->colors), "recoloredKnobs", knobs_json(job, true), "variants",
        variants, "tiles", tiles, "shaders", shaders_json(job));
    g_autoptr(json_t) values =
        json_pack("{s:o, s:o, s:o, s:o}", "look", look, "stage", template_text("stage.js"),
                  "painter", template_text("painter.js"), "player", template_text("live.js"));
    return sp_template_fill("templates/bundle/hero-live.js.in", values);
}
