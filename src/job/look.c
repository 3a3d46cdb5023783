#include "job/look.h"

#include <math.h>
#include <string.h>

#include "base/assets.h"
#include "base/error.h"
#include "base/text.h"
#include "glsl/library.h"

static const char *const kind_names[] = {"ink", "smooth", "shader", "image", NULL};

static SpLook *look_new(SpLookKind kind)
{
    SpLook *self = g_new0(SpLook, 1);
    self->kind = kind;
    self->parameters = g_array_new(false, false, sizeof(SpParameter));
    g_array_set_clear_func(self->parameters, (GDestroyNotify)sp_parameter_clear);
    return self;
}

void sp_look_free(SpLook *look)
{
    if (!look)
        return;
    g_free(look->digest);
    g_free(look->glsl);
    g_array_unref(look->parameters);
    g_strfreev(look->color_names);
    sp_artwork_free(look->image);
    sp_shader_free(look->shader);
    g_clear_pointer(&look->values, g_ptr_array_unref);
    g_free(look);
}

int sp_look_grid_step_px(const SpLook *look, int height_px)
{
    return look->grid_rows > 0 ? MAX((int)(height_px / look->grid_rows), 1) : 1;
}

const char *sp_look_kind_name(const SpLook *look)
{
    return kind_names[look->kind];
}

static SpParameter *parameter_at(const SpLook *self, guint index)
{
    return &g_array_index(self->parameters, SpParameter, index);
}

static SpParameter *find_parameter(const SpLook *self, const char *name, GError **error)
{
    g_autofree const char **names = g_new0(const char *, self->parameters->len + 2);
    for (guint i = 0; i < self->parameters->len; i++) {
        names[i] = parameter_at(self, i)->name;
        if (g_ascii_strcasecmp(names[i], name) == 0)
            return parameter_at(self, i);
    }
    names[self->parameters->len] = sp_cell_parameter.name;
    if (error)
        sp_fail_unknown(error, "parameter", name, names);
    return NULL;
}

double sp_look_value(const SpLook *look, const char *name, bool is_recolored)
{
    const SpParameter *parameter = find_parameter(look, name, NULL);
    return parameter ? sp_parameter_value(parameter, is_recolored) : 0;
}

bool sp_look_is_users(const SpLook *look)
{
    return look->shader || look->image;
}

bool sp_look_is_contained(const SpLook *look)
{
    enum { AUTO, COVER, CONTAIN };
    int fit = (int)sp_look_value(look, "fit", false);
    return look->image && (fit == CONTAIN || (fit == AUTO && look->image->is_cutout));
}

static bool set_values(SpLook *self, const GPtrArray *values, GError **error)
{
    for (guint i = 0; i < values->len; i++) {
        g_auto(GStrv) halves = g_strsplit(values->pdata[i], "=", 2);
        SpParameter *parameter = find_parameter(self, halves[0], error);
        if (!parameter || !sp_parameter_set(parameter, halves[1], error))
            return false;
    }
    return true;
}

// How much finer than at its defaults the look's grid must be.
static double detail_factor(const SpLook *self)
{
    double factor = 1;
    for (guint i = 0; i < self->parameters->len; i++) {
        const SpParameter *parameter = parameter_at(self, i);
        if (parameter->detail == SP_DETAIL_LINEAR)
            factor *= MAX(parameter->value / parameter->standard, 1);
        else if (parameter->detail == SP_DETAIL_DOUBLING)
            factor *= MAX(exp2(parameter->value - parameter->standard), 1);
    }
    return factor;
}

static void declare(GString *glsl, const SpParameter *parameter)
{
    const char *name = parameter->name;
    g_autofree char *macro = g_ascii_strup(name, -1);
    if (!sp_parameter_is_uniform(parameter))
        g_string_append_printf(glsl, "#define %s %d\n", macro, (int)parameter->value);
    else if (parameter->type == SP_PARAMETER_NUMBER)
        g_string_append_printf(glsl, "uniform float u_%s;\n", name);
    else // fixed where it can be, as passes/prelude.glsl explains
        g_string_append_printf(glsl,
                               "#ifdef SP_FIXED\n"
                               "const float u_%s = float(SP_IS_RECOLORED == 1 ? %d : %d);\n"
                               "#else\nuniform float u_%s;\n#endif\n",
                               name, (int)parameter->recolored, (int)parameter->value, name);
}

static char *assemble_glsl(const SpLook *self, const char *file, GError **error)
{
    g_autofree char *prelude = sp_glsl_builtin("passes/prelude.glsl", error);
    const char *tools_file = self->kind == SP_LOOK_IMAGE ? "passes/image.glsl" : "passes/ramp.glsl";
    g_autofree char *tools = prelude ? sp_glsl_builtin(tools_file, error) : NULL;
    g_autofree char *body = tools ? sp_glsl_builtin(file, error) : NULL;
    if (!body)
        return NULL;
    GString *glsl = g_string_new("precision highp float;\n");
    g_string_append_printf(glsl, "#define MAX_COLORS %d\n", SP_PALETTE_MAX);
    if (self->is_sharp)
        g_string_append(glsl, "#define SP_SHARP\n");
    for (guint i = 0; i < self->parameters->len; i++)
        declare(glsl, parameter_at(self, i));
    g_string_append_printf(glsl, "%s\n%s\n%s\n", prelude, self->kind == SP_LOOK_INK ? "" : tools,
                           body);
    return g_string_free(glsl, false);
}

static bool read_colors(SpLook *self, json_t *colors, GError **error)
{
    self->color_names = g_new0(char *, json_object_size(colors) + 1);
    const char *name;
    json_t *text;
    json_object_foreach (colors, name, text) {
        int place = self->colors.count++;
        self->color_names[place] = g_strdup(name);
        if (!sp_color_parse(json_string_value(text), &self->colors.colors[place], error))
            return false;
    }
    return true;
}

// The GLSL is left out, so that a reworded comment makes no file stale. A change of picture
// raises the render revision.
static char *digest_builtin(const SpLook *self, const char *file)
{
    g_autoptr(GString) text = g_string_new(file);
    for (guint i = 0; i < self->parameters->len; i++) {
        const SpParameter *parameter = parameter_at(self, i);
        g_string_append_printf(text, "\n%s=%a,%a", parameter->name, parameter->value,
                               parameter->recolored);
    }
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, text->str, -1);
}

SpLook *sp_look_new_builtin(const json_t *definition, const GPtrArray *values, GError **error)
{
    int kind;
    if (!sp_parse_choice(sp_json_string(definition, "kind"), "kind", kind_names, &kind, error))
        return NULL;
    const char *file = sp_json_string(definition, "glsl");
    g_autoptr(SpLook) self = look_new(kind);
    const char *name;
    json_t *entry;
    json_object_foreach (json_object_get(definition, "parameters"), name, entry) {
        SpParameter parameter = sp_parameter_read(name, entry);
        g_array_append_val(self->parameters, parameter);
    }
    if (!read_colors(self, json_object_get(definition, "colors"), error) ||
        !set_values(self, values, error))
        return NULL;
    self->grid_rows = json_number_value(json_object_get(definition, "grid")) * detail_factor(self);
    self->is_sharp = json_is_true(json_object_get(definition, "sharp"));
    self->digest = digest_builtin(self, file);
    self->glsl = assemble_glsl(self, file, error);
    return self->glsl ? g_steal_pointer(&self) : NULL;
}

SpLook *sp_look_new_image(const char *path, const GPtrArray *values, GError **error)
{
    const SpAsset *asset = sp_asset_find("presets/image.json");
    g_autoptr(json_t) definition = sp_parse_json(asset->text, asset->path, NULL);
    g_autoptr(SpLook) self = sp_look_new_builtin(definition, values, error);
    if (!self || !(self->image = sp_artwork_read(path, error)))
        return NULL;
    g_autofree char *settings = self->digest;
    self->digest = g_strconcat(settings, self->image->digest, NULL);
    return g_steal_pointer(&self);
}

SpLook *sp_look_new_shader(const SpShaderRequest *request, GPtrArray *values, GError **error)
{
    g_autoptr(SpLook) self = look_new(SP_LOOK_SHADER);
    self->shader = sp_shader_load(request, error);
    if (!self->shader)
        return NULL;
    self->values = g_ptr_array_ref(values);
    self->digest = sp_shader_digest(self->shader, values);
    return g_steal_pointer(&self);
}

bool sp_look_is_still(const SpLook *look)
{
    return look->image && sp_look_value(look, "warp", false) <= 0;
}

bool sp_look_has_specks(const SpLook *look)
{
    return sp_look_value(look, "speck", false) > 0;
}
