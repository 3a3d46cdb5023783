#include "web/script.h"

#include "base/assets.h"
#include "glsl/library.h"
#include "job/flow.h"
#include "job/timeline.h"
#include "web/template.h"

// A minifier for our own scripts and shaders, in which no string looks like a comment.
static json_t *compact(const char *code)
{
    static const char *const patterns[] = {
        // Comments and imports.
        "/\\*[\\s\\S]*?\\*/ ?| *//.*|^import .*",
        // Indentation and empty lines.
        "^\\s+",
        // Spaces beside punctuation, outside directives and strings.
        "(?:^#.*|\"[^\"]*\"|`[^`]*`)(*SKIP)(*FAIL)| (?=[^\\w+-])|(?<=[^\\w+-]) ",
    };
    g_autofree char *text = g_strdup(code);
    for (size_t i = 0; i < G_N_ELEMENTS(patterns); i++) {
        g_autoptr(GRegex) regex = g_regex_new(patterns[i], G_REGEX_MULTILINE, 0, NULL);
        g_autofree char *longer = text;
        text = g_regex_replace_literal(regex, longer, -1, 0, "", 0, NULL);
    }
    return json_string(text);
}

// A file that is joined to a script, rather than imported by it, loses its exports.
static json_t *compact_asset(const char *name, bool keeps_exports)
{
    g_autofree char *path = g_strconcat("templates/bundle/", name, NULL);
    g_autoptr(GString) code = g_string_new(sp_asset_find(path)->text);
    if (!keeps_exports)
        g_string_replace(code, "\nexport ", "\n", 0);
    return compact(code->str);
}

char *sp_script_video(void)
{
    g_autoptr(json_t) values = json_pack("{s:o, s:o}", "stage", compact_asset("stage.js", false),
                                         "player", compact_asset("video.js", false));
    return sp_template_fill("templates/bundle/hero.js.in", values);
}

static json_t *knobs_json(const SpJob *job, bool is_recolored)
{
    json_t *knobs = json_object();
    for (guint i = 0; i < job->look->parameters->len; i++) {
        const SpParameter *parameter = &g_array_index(job->look->parameters, SpParameter, i);
        // With inks, the field is the look in its own colours.
        double value = sp_parameter_value(parameter, is_recolored && !sp_job_dither(job));
        if (sp_parameter_is_uniform(parameter))
            json_object_set_new(knobs, parameter->name, json_real(value));
    }
    return knobs;
}

// Files a screen's thresholds under the tile's side, as bytes in base 64. Returns the side, or 0.
static int add_tile(json_t *tiles, const SpScreen *screen)
{
    if (!screen || !screen->tile)
        return 0;
    int side = screen->tile->rect.width;
    size_t count = (size_t)side * side;
    g_autofree uint8_t *levels = g_malloc(count);
    for (size_t i = 0; i < count; i++)
        levels[i] = ((const uint16_t *)screen->tile->data)[i] >> 8;
    g_autofree char *key = g_strdup_printf("%d", side);
    g_autofree char *text = g_base64_encode(levels, count);
    json_object_set_new(tiles, key, json_string(text));
    return side;
}

static json_t *variant_json(SpStudio *studio, const SpJob *job, json_t *tiles)
{
    SpPicture picture = sp_job_blank_picture(job);
    int dot = sp_job_dither(job) ? picture.step_px : picture.grain.size_px;
    // A GPU can afford a sample for every cell, which saves enlarging the field along a spline.
    int step = sp_job_dither(job) && dot > 1 ? dot : sp_job_shading_step_px(job);
    return json_pack("{s:i, s:i, s:f, s:i, s:i, s:i, s:f, s:o, s:o}", "width",
                     picture.size_px.width, "height", picture.size_px.height, "dpr", job->dpr,
                     "step", step, "dot", dot, "tile",
                     add_tile(tiles, sp_studio_screen(studio, job)), "gain", sp_job_tone_gain(job),
                     "colors", sp_palette_json(sp_job_palette(job, 0)), "knobs",
                     knobs_json(job, sp_job_is_recolored(job)));
}

static json_t *shaders_json(const SpJob *job)
{
    g_autofree char *vertex = sp_glsl_builtin("passes/corner.vert", NULL);
    g_autoptr(json_t) values = json_pack(
        "{s:s, s:b, s:b, s:b}", "look", job->look->glsl, "has_tone", job->look->kind == SP_LOOK_INK,
        "has_paint", job->look->kind == SP_LOOK_SMOOTH, "is_inked", sp_job_dither(job));
    g_autofree char *field = sp_template_fill("templates/bundle/field.glsl", values);
    return json_pack("{s:o, s:o, s:o}", "vertex", compact(vertex), "field", compact(field),
                     "finish",
                     compact_asset(sp_job_dither(job) ? "inks.glsl" : "grain.glsl", false));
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

char *sp_script_live(SpStudio *studio, const SpHero *hero, const char *id)
{
    const SpJob *job = &sp_hero_variant(hero, 0)->job;
    json_t *variants = json_array();
    json_t *tiles = json_object();
    for (guint i = 0; i < hero->variants->len; i++)
        json_array_append_new(variants,
                              variant_json(studio, &sp_hero_variant(hero, i)->job, tiles));
    json_t *look = json_pack(
        "{s:s, s:b, s:b, s:o, s:o, s:o, s:o, s:o, s:o}", "id", id, "isInked", sp_job_dither(job),
        "hasStillGrain", job->look->has_still_grain, "start", start_json(job), "ownColors",
        sp_palette_json(job->look->colors), "recoloredKnobs", knobs_json(job, true), "variants",
        variants, "tiles", tiles, "shaders", shaders_json(job));
    g_autoptr(json_t) values = json_pack(
        "{s:o, s:o, s:o, s:o}", "look", look, "stage", compact_asset("stage.js", false), "painter",
        compact_asset("painter.js", false), "player", compact_asset("live.js", true));
    return sp_template_fill("templates/bundle/hero-live.js.in", values);
}
