#include <stdio.h>

#include "base/text.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "gl/shader/source.h"
#include "gl/watchdog.h"
#include "render/renderer.h"

static json_t *value_json(const SpParameter *parameter, double value)
{
    if (parameter->type == SP_PARAMETER_CHOICE)
        return json_string(parameter->choices[(int)value]);
    if (parameter->type == SP_PARAMETER_BOOLEAN)
        return json_boolean(value != 0);
    return value == (int)value ? json_integer((int)value) : json_real(value);
}

static json_t *parameter_json(const SpParameter *parameter, bool is_recolored)
{
    double value = sp_parameter_value(parameter, is_recolored);
    json_t *json = json_pack("{s:s, s:s, s:o, s:s}", "name", parameter->name, "type",
                             sp_parameter_type_name(parameter), "default",
                             value_json(parameter, value), "help", parameter->help);
    if (parameter->min < parameter->max)
        json_object_update_new(
            json, json_pack("{s:f, s:f}", "min", parameter->min, "max", parameter->max));
    if (parameter->recolored != value)
        json_object_set_new(json, "recolored", value_json(parameter, parameter->recolored));
    if (parameter->type == SP_PARAMETER_CHOICE) {
        json_t *choices = json_array();
        for (char **choice = parameter->choices; *choice; choice++)
            json_array_append_new(choices, json_string(*choice));
        json_object_set_new(json, "choices", choices);
    }
    return json;
}

static json_t *cell_json(const SpJob *job)
{
    json_t *json = parameter_json(&sp_cell_parameter, false);
    json_object_set_new(json, "default",
                        job->cell_css > 0 ? json_real(job->cell_css) : json_string("auto"));
    return json;
}

static json_t *list_parameters(const SpRequest *request, GError **error)
{
    const SpLook *look = request->look;
    g_autoptr(SpRenderer) renderer = sp_renderer_new(request, NULL);
    if (look->shader) {
        SpContext *context = sp_renderer_context(renderer, error);
        sp_watchdog_start(request->time_limit_s, SP_DRIVER_COMPILES);
        return context ? sp_shader_describe(context, look->shader, look->values, error) : NULL;
    }
    json_t *list = json_array();
    for (guint i = 0; i < look->parameters->len; i++)
        json_array_append_new(list, parameter_json(&g_array_index(look->parameters, SpParameter, i),
                                                   sp_job_is_recolored(&request->job)));
    return list;
}

static json_t *list_colors(const SpJob *job)
{
    json_t *list = json_array();
    SpPalette palette = sp_job_palette(job, 0);
    bool has_names = palette.count == job->look->colors.count &&
                     (!job->dither || job->look->kind == SP_LOOK_INK);
    for (int i = 0; i < palette.count; i++)
        json_array_append_new(list, json_pack("{s:s, s:s}", "name",
                                              has_names ? job->look->color_names[i] : "", "color",
                                              sp_color_hex(palette.colors[i]).text));
    return list;
}

// A value as it would be typed, or `absent`.
static char *text_of(const json_t *json, const char *key, const char *absent)
{
    GString *text = g_string_new(NULL);
    if (!sp_json_append_typed(text, json_object_get(json, key)))
        g_string_assign(text, absent);
    return sp_console_defuse(g_string_free(text, false));
}

static void print_parameter(const json_t *json)
{
    g_autofree char *value = text_of(json, "default", "(required)");
    g_autofree char *min = text_of(json, "min", ""), *max = text_of(json, "max", "");
    g_autofree char *range = *min ? g_strconcat(min, " to ", max, NULL)
                                  : text_of(json, "choices", sp_json_string(json, "type"));
    g_autofree char *help = text_of(json, "help", ""), *recolored = text_of(json, "recolored", "");
    printf("  %-16s %-10s %-12s %s", sp_json_string(json, "name"), value, range, help);
    printf(*recolored ? " (%s with your own colours)\n" : "%s\n", recolored);
}

static void print_look(const SpRequest *request, const json_t *look)
{
    const json_t *colors = json_object_get(look, "colors");
    g_autofree char *description = text_of(look, "description", "");
    size_t index;
    json_t *entry;
    if (*description)
        printf("%s\n\n", description);
    if (json_array_size(colors) > 0)
        printf("Colours, in the order of --colors%s:\n",
               request->job.finish.has_inks ? " (2 to 16 inks, dark to light)" : "");
    json_array_foreach (colors, index, entry)
        printf("  %-16s %s\n", sp_json_string(entry, "name"), sp_json_string(entry, "color"));
    printf("%s%s, for --set NAME=VALUE:\n", json_array_size(colors) > 0 ? "\n" : "",
           request->look->shader ? "Uniforms" : "Parameters");
    json_array_foreach (json_object_get(look, "parameters"), index, entry)
        print_parameter(entry);
}

bool sp_show_command(const SpRequest *request, GError **error)
{
    const SpJob *job = &request->job;
    json_t *parameters = list_parameters(request, error);
    if (!parameters)
        return false;
    if (job->finish.has_inks)
        json_array_append_new(parameters, cell_json(job));
    g_autoptr(json_t) look =
        json_pack("{s:s?, s:s, s:f, s:o, s:o}", "description", request->description, "kind",
                  sp_look_kind_name(request->look), "time", job->start_s, "colors",
                  list_colors(job), "parameters", parameters);
    if (request->json)
        sp_console_json(look);
    else
        print_look(request, look);
    return true;
}
