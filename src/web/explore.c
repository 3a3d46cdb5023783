#include "web/explore.h"

#include "base/assets.h"
#include "base/error.h"
#include "color/palette_file.h"
#include "job/preset.h"
#include "web/document.h"
#include "web/scene.h"
#include "web/template.h"

#define FOLDER "templates/explore/"

enum { LONGEST_SIDE_PX = 8192 }; // browsers give no larger canvas

// explorer.d.ts gives the shape of the JSON that these functions make.

static json_t *texts_json(const char *const *texts)
{
    json_t *list = json_array();
    for (; *texts; texts++)
        json_array_append_new(list, json_string(*texts));
    return list;
}

static const SpParameter *parameter_at(const SpLook *look, guint index)
{
    return &g_array_index(look->parameters, SpParameter, index);
}

static json_t *parameter_json(const SpParameter *parameter)
{
    return json_pack(
        "{s:s, s:s, s:s, s:f, s:f, s:o, s:f, s:f, s:b, s:b}", "name", parameter->name, "help",
        parameter->help, "type", sp_parameter_type_name(parameter), "min", parameter->min, "max",
        parameter->max, "choices", texts_json((const char *const *)parameter->choices), "value",
        parameter->value, "recolored", parameter->recolored, "refines",
        parameter->detail == SP_DETAIL_LINEAR, "doubles", parameter->detail == SP_DETAIL_DOUBLING);
}

static json_t *look_json(const SpRequest *builtin)
{
    const SpLook *look = builtin->look;
    json_t *parameters = json_array();
    for (guint i = 0; i < look->parameters->len; i++)
        json_array_append_new(parameters, parameter_json(parameter_at(look, i)));
    return json_pack("{s:s, s:s, s:o, s:f, s:o, s:s, s:f, s:f}", "name", builtin->look_name,
                     "description", builtin->description, "art", sp_scene_art(look), "gridRows",
                     look->is_sharp ? 0 : look->grid_rows, "parameters", parameters, "screen",
                     sp_finish_names[builtin->job.dither], "cell", builtin->job.cell_css, "time",
                     builtin->job.start_s);
}

// Each screen at each size of cell that the page offers. A cell of 0 is the screen's own choice.
static json_t *screens_json(SpJob job, json_t *kit)
{
    const double cells[] = {0, 1, 2, 3, 4, 6, 8, 10, 14, 20, job.cell_css};
    json_t *screens = json_object();
    for (job.dither = 1; sp_finish_names[job.dither]; job.dither++) {
        json_t *sizes = json_array();
        for (size_t i = 0; i < G_N_ELEMENTS(cells); i++) {
            job.cell_css = cells[i];
            sp_job_resolve(&job);
            json_t *screen = sp_scene_screen(&job, kit);
            json_object_set_new(screen, "cell", json_real(cells[i]));
            json_array_append_new(sizes, screen);
        }
        json_object_set_new(screens, sp_finish_names[job.dither], sizes);
    }
    return screens;
}

static json_t *palettes_json(void)
{
    json_t *palettes = json_object();
    g_autoptr(GArray) items = sp_palette_file_builtin();
    for (guint i = 0; i < items->len; i++) {
        const SpPaletteItem *item = &g_array_index(items, SpPaletteItem, i);
        json_object_set_new(palettes, item->name, sp_palette_json(item->palette));
    }
    return palettes;
}

static json_t *seeds_json(const SpRequest *request)
{
    json_t *seeds = json_pack("[I]", (json_int_t)request->job.seed);
    for (guint i = 1; i < request->seeds->len; i++)
        json_array_append_new(seeds, json_integer(g_array_index(request->seeds, uint32_t, i)));
    return seeds;
}

// The request, as what it changes of a built-in look.
static json_t *choice_json(const SpRequest *request, const SpRequest *builtin)
{
    const SpJob *job = &request->job, *own = &builtin->job;
    json_t *set = json_object();
    for (guint i = 0; i < job->look->parameters->len; i++) {
        const SpParameter *given = parameter_at(job->look, i), *usual = parameter_at(own->look, i);
        if (given->value != usual->value || given->recolored != usual->recolored)
            json_object_set_new(set, given->name, json_real(given->value));
    }
    SpHex background = sp_color_hex(job->background.colors[0]);
    return json_pack("{s:s, s:o?, s:s?, s:i, s:I, s:{s:o}, s:s?, s:o?, s:o?, s:[i,i], s:f, s:o?}",
                     "look", builtin->look_name, "colors",
                     job->colors.count > 0 ? sp_palette_json(job->colors) : NULL, "background",
                     job->background.count > 0 ? background.text : NULL, "clear", job->clear,
                     "seed", (json_int_t)job->seed, "sets", builtin->look_name, set, "screen",
                     job->dither != own->dither ? sp_finish_names[job->dither] : NULL, "cell",
                     job->cell_css != own->cell_css ? json_real(job->cell_css) : NULL, "time",
                     job->start_s != own->start_s ? json_real(job->start_s) : NULL, "size",
                     job->css_size.width, job->css_size.height, "dpr", job->dpr, "duration",
                     job->has_duration ? json_real(job->duration_s) : NULL);
}

// The built-in definition that a name or a preset comes down to.
static json_t *definition_of(const char *look, const GArray *no_settings, GError **error)
{
    g_autoptr(SpRequest) unused = sp_request_new(NULL, no_settings, error);
    g_auto(SpSubject) subject = {0};
    return unused && sp_preset_load(look, unused, &subject, error) ? json_incref(subject.look)
                                                                   : NULL;
}

// Adds the looks, and the choice. That is told from the look that was named, or for a preset file,
// from the first built-in that has its definition.
static bool add_looks(json_t *explorer, const SpRequest *request, GError **error)
{
    g_autoptr(GArray) no_settings = g_array_new(false, false, sizeof(SpSetting));
    g_autoptr(json_t) wanted = definition_of(request->look_name, no_settings, error);
    if (!wanted)
        return false;
    json_t *looks = json_array();
    json_object_set_new(explorer, "looks", looks);
    g_auto(GStrv) names = sp_preset_names();
    for (char **name = names; *name; name++) {
        g_autoptr(SpRequest) builtin = sp_request_new(*name, no_settings, error);
        g_autoptr(json_t) definition = builtin ? definition_of(*name, no_settings, error) : NULL;
        if (!definition)
            return false;
        json_array_append_new(looks, look_json(builtin));
        if (g_ascii_strcasecmp(*name, request->look_name) == 0 ||
            (json_equal(definition, wanted) && !json_object_get(explorer, "start")))
            json_object_set_new(explorer, "start", choice_json(request, builtin));
    }
    return true;
}

static bool check_picture(const SpRequest *request, GError **error)
{
    const SpJob *job = &request->job;
    if (sp_look_is_users(job->look))
        return sp_fail_input(error,
                             "explore shows the built-in looks, and %s is not one of them; "
                             "'shaderpress show' lists its settings, and 'batch --sheet' compares "
                             "palettes and seeds",
                             request->look_name);
    if (!sp_palette_is_opaque(&job->colors) || !sp_palette_is_opaque(&job->background))
        return sp_fail_input(error, "explore cannot show transparency; give opaque colours, with "
                                    "your page's own as --background");
    SpSize size = sp_job_size_px(job);
    if (MAX(size.width, size.height) > LONGEST_SIDE_PX)
        return sp_fail_input(error,
                             "--size and --dpr give %dx%d pixels; a browser draws up to %d a side",
                             size.width, size.height, LONGEST_SIDE_PX);
    return sp_job_check(job, error);
}

// They are parts of one script, and share its top level.
static json_t *scripts_json(void)
{
    static const char *const paths[] = {FOLDER "choice.js",  FOLDER "recipe.js",
                                        FOLDER "easel.js",   FOLDER "controls.js",
                                        FOLDER "gallery.js", FOLDER "page.js"};
    json_t *scripts = json_array();
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++)
        json_array_append_new(scripts, json_string(sp_asset_find(paths[i])->text));
    return scripts;
}

char *sp_explore_html(const SpRequest *request, GError **error)
{
    g_autoptr(json_t) explorer = json_object();
    if (!check_picture(request, error) || !add_looks(explorer, request, error))
        return NULL;
    json_t *kit = sp_scene_kit(true, true);
    json_object_update_new(explorer,
                           json_pack("{s:i, s:o, s:o, s:o, s:o}", "longestSide", LONGEST_SIDE_PX,
                                     "kit", kit, "screens", screens_json(request->job, kit),
                                     "palettes", palettes_json(), "seeds", seeds_json(request)));
    g_autoptr(json_t) values =
        json_pack("{s:O, s:s, s:o, s:s, s:o}", "explorer", explorer, "style",
                  sp_asset_find(FOLDER "page.css")->text, "painter", sp_scene_painter(), "worker",
                  sp_asset_find(FOLDER "worker.js")->text, "scripts", scripts_json());
    return sp_document_sign(sp_template_fill(FOLDER "page.html", values));
}
