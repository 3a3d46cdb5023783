// A bundle's live module.
#include "base/assets.h"
#include "job/flow.h"
#include "job/timeline.h"
#include "web/scene.h"
#include "web/script.h"
#include "web/template.h"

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

static json_t *variant_json(const SpJob *job, json_t *kit)
{
    SpSize size = sp_job_size_px(job);
    const SpFinish *finish = &job->finish;
    // A GPU can afford a sample for every cell, which saves enlarging the field along a spline.
    int step = finish->has_square_cells ? finish->cell_px : finish->shading_step_px;
    SpHex background = sp_color_hex(job->background.colors[0]);
    json_t *variant =
        json_pack("{s:i, s:i, s:f, s:i, s:i, s:o, s:s?, s:f, s:o}", "width", size.width, "height",
                  size.height, "dpr", job->dpr, "step", step, "clear", job->clear, "colors",
                  sp_palette_json(sp_job_palette(job, 0)), "background",
                  job->background.count > 0 ? background.text : NULL, "gain",
                  finish->params.tone_gain, "knobs", knobs_json(job, sp_job_is_recolored(job)));
    json_object_update_new(variant, sp_scene_screen(job, kit));
    return variant;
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

char *sp_script_live(const SpHero *hero, const char *version)
{
    const SpJob *job = &sp_hero_variant(hero, 0)->job;
    json_t *kit = sp_scene_kit(!job->finish.has_inks, job->finish.has_inks);
    json_t *variants = json_array();
    for (guint i = 0; i < hero->variants->len; i++)
        json_array_append_new(variants, variant_json(&sp_hero_variant(hero, i)->job, kit));
    json_t *look =
        json_pack("{s:s, s:o, s:o, s:b, s:o, s:o, s:o}", "id", hero->id, "kit", kit, "art",
                  sp_scene_art(job->look), "isInked", job->finish.has_inks, "start",
                  start_json(job), "recoloredKnobs", knobs_json(job, true), "variants", variants);
    g_autoptr(json_t) values =
        json_pack("{s:s, s:o, s:o, s:o, s:o}", "version", version, "look", look, "stage",
                  sp_scene_code(sp_asset_find("templates/bundle/stage.js")->text), "painter",
                  sp_scene_painter(), "player",
                  sp_scene_code(sp_asset_find("templates/bundle/live.js")->text));
    return sp_template_fill("templates/bundle/hero-live.js.in", values);
}
