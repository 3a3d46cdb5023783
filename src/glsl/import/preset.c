// A preset's "passes": [{"name", "shader", "inputs", "float", "width", "height"}, ...].
#include <string.h>

#include "base/error.h"
#include "glsl/import/importers.h"
#include "glsl/texture.h"

static const char *const keys[] = {"name", "shader", "inputs", "float", "width", "height", NULL};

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
    if (inputs && !json_is_object(inputs))
        return sp_fail_input(error, "\"inputs\" must be an object such as {\"iChannel0\": \"A\"}");
    if (json_object_get(entry, "float") && !json_is_boolean(json_object_get(entry, "float")))
        return sp_fail_input(error, "\"float\" must be true or false");
    return check_side(entry, "width", error) && check_side(entry, "height", error);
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
    if (!pass || !*name)
        return pass != NULL;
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
            !add_entry(shader, entry, dir, &common, error))
            return fail_in_pass(index, error);
    size_t first = common.text ? 1 : 0;
    for (index = first; index < count; index++)
        if (!add_inputs(shader, shader->passes->pdata[index - first], json_array_get(passes, index),
                        dir, error))
            return fail_in_pass(index, error);
    return true;
}
