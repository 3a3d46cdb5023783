// A preset's "passes": [{"name", "shader", "inputs", ...}, ...]. docs/passes.md describes the keys.
#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "glsl/import/importers.h"
#include "glsl/texture.h"

// clang-format off
static const char *const keys[] = {
    "name", "shader", "inputs", "float", "width", "height", "vertex", "geometry",
    "blend", "clear-color", "set", "colors", "linear-colors", // from FIRST_SETTING
    "canvas-dpr", "opacity", "mix-blend-mode",                // from FIRST_OF_CANVAS
    NULL,
};
// clang-format on
enum { FIRST_SETTING = 8, FIRST_OF_CANVAS = 13 };

static bool check_side(const json_t *entry, const char *key, GError **error)
{
    const json_t *side = json_object_get(entry, key);
    if (side && !json_is_string(side) && json_number_value(side) < 1)
        return sp_fail_input(error, "\"%s\" must be at least 1 pixel, or a formula in quotes", key);
    return true;
}

static bool check_entry(const json_t *entry, bool is_last, GError **error)
{
    const char *key, *name = sp_json_text(entry, "name");
    json_t *value, *inputs = json_object_get(entry, "inputs");
    json_object_foreach ((json_t *)entry, key, value)
        if (!g_strv_contains(keys, key))
            return sp_fail_unknown(error, "key", key, keys);
    if (!*sp_json_text(entry, "shader"))
        return sp_fail_input(error, "it needs a \"shader\", the name of a file");
    if (!sp_is_identifier(name) && (!is_last || json_object_get(entry, "name")))
        return sp_fail_input(error, "it needs a \"name\" of letters, digits and _ for its buffer");
    if (is_last && g_ascii_strcasecmp(name, "common") == 0)
        return sp_fail_input(error, "the last pass draws the picture, so it cannot be \"common\"");
    for (size_t i = FIRST_OF_CANVAS; keys[i] && !is_last; i++)
        if (json_object_get(entry, keys[i]))
            return sp_fail_input(error, "only the last pass takes \"%s\"", keys[i]);
    if (inputs && !json_is_object(inputs))
        return sp_fail_input(error, "\"inputs\" must be an object such as {\"iChannel0\": \"A\"}");
    if (json_object_get(entry, "float") && !json_is_boolean(json_object_get(entry, "float")))
        return sp_fail_input(error, "\"float\" must be true or false");
    return check_side(entry, "width", error) && check_side(entry, "height", error);
}

static bool read_geometry(SpShader *shader, SpPass *pass, const json_t *entry, const char *dir,
                          GError **error)
{
    g_autofree char *vertex = sp_path_within(dir, sp_json_text(entry, "vertex"));
    if (json_object_get(entry, "vertex") && !sp_pass_set_vertex(shader, pass, vertex, error))
        return false;
    if (!json_object_get(entry, "geometry"))
        return true;
    if (!pass->vertex)
        return sp_fail_input(error, "\"geometry\" needs a \"vertex\" shader to run over it");
    g_autofree char *path = sp_path_within(dir, sp_json_text(entry, "geometry"));
    g_autofree char *text = sp_read_text(path, error);
    pass->mesh = text ? sp_mesh_parse(text, path, error) : NULL;
    if (pass->mesh)
        sp_shader_hash(shader, text);
    return pass->mesh != NULL;
}

static bool read_blending(SpPass *pass, const json_t *entry, GError **error)
{
    const json_t *blend = json_object_get(entry, "blend"),
                 *clear = json_object_get(entry, "clear-color");
    pass->clears = clear != NULL;
    for (size_t i = 0; clear && i < 4; i++) {
        if (json_array_size(clear) != 4 || !json_is_number(json_array_get(clear, i)))
            return sp_fail_input(error, "\"clear-color\" takes four numbers, as in [0, 0, 0, 1]");
        pass->clear_color[i] = CLAMP(json_number_value(json_array_get(clear, i)), 0, 1);
    }
    return !blend || sp_blend_parse(blend, &pass->blend, error);
}

static bool read_values(SpShader *shader, SpPass *pass, const json_t *entry, GError **error)
{
    const char *name;
    size_t index;
    json_t *value, *set = json_object_get(entry, "set"), *colors = json_object_get(entry, "colors");
    if ((set && !json_is_object(set)) || (colors && !json_is_array(colors)))
        return sp_fail_input(error,
                             "\"set\" is an object of values, and \"colors\" a list of uniforms");
    json_object_foreach (set, name, value) {
        g_autoptr(GString) text = g_string_new(NULL);
        if (!sp_json_append_typed(text, value))
            return sp_fail_input(error, "%.80s: expected a string, a number or a list", name);
        g_ptr_array_add(pass->defaults, (char *)sp_shader_printf(shader, "%s=%s", name, text->str));
    }
    json_array_foreach (colors, index, value) {
        name = json_is_string(value) ? json_string_value(value) : "";
        if (!sp_outline_uniform(&pass->outline, name))
            return sp_fail_unknown_in("uniform", name, pass->outline.uniforms, error);
        g_ptr_array_add(pass->colors, (char *)sp_shader_printf(shader, "%s", name));
    }
    if (json_object_get(entry, "linear-colors"))
        pass->is_linear = json_is_true(json_object_get(entry, "linear-colors"));
    return true;
}

// The last pass also describes the canvas that shows it.
static bool read_canvas(SpShader *shader, const json_t *entry, GError **error)
{
    const json_t *opacity = json_object_get(entry, "opacity");
    shader->opacity = opacity ? json_number_value(opacity) : 1;
    g_autoptr(GString) dpr = g_string_new(NULL);
    if (sp_json_append_typed(dpr, json_object_get(entry, "canvas-dpr")))
        shader->canvas_dpr = sp_shader_printf(shader, "%s", dpr->str);
    if (json_object_get(entry, "mix-blend-mode")) {
        shader->mix = sp_mix_glsl(sp_json_text(entry, "mix-blend-mode"), error);
        if (!shader->mix)
            return false;
    }
    return (shader->opacity > 0 && shader->opacity <= 1) ||
           sp_fail_input(error, "\"opacity\" must be a number above 0, and at most 1");
}

// The keys before these name files or describe a buffer, and are hashed where they are read.
static void hash_settings(SpShader *shader, const json_t *entry)
{
    for (const char *const *key = keys + FIRST_SETTING; *key; key++) {
        g_autofree char *text = json_dumps(json_object_get(entry, *key), JSON_ENCODE_ANY);
        if (text)
            sp_shader_hash(shader, sp_shader_printf(shader, "%s %s", *key, text));
    }
}

static bool add_entry(SpShader *shader, const json_t *entry, const char *dir, SpGlslFile *common,
                      GError **error)
{
    const char *name = sp_json_text(entry, "name"), *source = sp_json_text(entry, "shader");
    g_autofree char *path = sp_path_within(dir, source);
    SpGlslFile file = sp_glsl_file_read(shader->strings, path, error);
    if (!file.text)
        return false;
    if (g_ascii_strcasecmp(name, "common") == 0) {
        if (common->text || shader->passes->len > 0)
            return sp_fail_input(error, "\"common\" must come first");
        *common = file;
        return true;
    }
    SpPass *pass = sp_shader_add_pass(shader, *name ? name : "image", *common, file, error);
    if (!pass || !read_geometry(shader, pass, entry, dir, error) ||
        !read_blending(pass, entry, error) || !read_values(shader, pass, entry, error))
        return false;
    hash_settings(shader, entry);
    if (!*name)
        return true;
    pass->target = sp_shader_add_buffer(shader, name);
    SpBuffer *buffer = &shader->buffers[pass->target];
    buffer->is_float = !json_is_false(json_object_get(entry, "float"));
    sp_shader_size_buffer(shader, buffer, json_object_get(entry, "width"),
                          json_object_get(entry, "height"));
    sp_shader_hash(shader, sp_shader_printf(shader, "%s %d %s %s", name, buffer->is_float,
                                            buffer->width, buffer->height));
    return true;
}

static bool add_inputs(SpShader *shader, SpPass *pass, const json_t *entry, const char *dir,
                       GError **error)
{
    const char *sampler;
    json_t *source;
    json_object_foreach (json_object_get(entry, "inputs"), sampler, source) {
        if (!json_is_string(source))
            return sp_fail_input(error, "the input %.80s must name a pass or an image", sampler);
        if (!sp_texture_check_sampler(pass, sampler, error) ||
            !sp_texture_assign(shader, pass, sampler, json_string_value(source), dir, error))
            return false;
    }
    return true;
}

static bool fail_in_pass(size_t index, GError **error)
{
    g_prefix_error(error, "pass %zu of the preset: ", index + 1);
    return false;
}

bool sp_import_preset(SpShader *shader, const json_t *passes, const char *dir, GError **error)
{
    size_t count = json_array_size(passes), index;
    if (count == 0)
        return sp_fail_input(error, "\"passes\" must be a list such as [{\"shader\": \"a.glsl\"}]");
    SpGlslFile common = {0};
    json_t *entry;
    json_array_foreach (passes, index, entry)
        if (!check_entry(entry, index + 1 == count, error) ||
            !add_entry(shader, entry, dir, &common, error) ||
            (index + 1 == count && !read_canvas(shader, entry, error)))
            return fail_in_pass(index, error);
    size_t first = common.text ? 1 : 0;
    for (index = first; index < count; index++)
        if (!add_inputs(shader, shader->passes->pdata[index - first], json_array_get(passes, index),
                        dir, error))
            return fail_in_pass(index, error);
    return true;
}
