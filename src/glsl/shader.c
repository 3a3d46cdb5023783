#include "glsl/shader.h"

#include <string.h>

#include "base/error.h"
#include "glsl/import/importers.h"
#include "glsl/texture.h"
#include "glsl/value.h"

static bool read_file(SpShader *shader, const char *path, GError **error)
{
    SpGlslFile file = sp_glsl_file_read(shader->strings, path, error);
    if (!file.text)
        return false;
    char first = file.text[strspn(file.text, " \t\n")];
    if (first == '{' || first == '[')
        return sp_import_shadertoy(shader, file, error);
    if (!sp_glsl_check_size(file.name, strlen(file.text), error))
        return false;
    if (sp_is_vscode(file))
        return sp_import_vscode(shader, file, error);
    return sp_is_isf(file) ? sp_import_isf(shader, file, error)
                           : sp_import_plain(shader, file, error);
}

static bool check_pass(SpShader *shader, const SpPass *pass, GError **error)
{
    const SpOutline *outline = &pass->outline;
    if (pass->dialect != SP_DIALECT_TWIGL && !sp_outline_mentions(outline, "main") &&
        !sp_outline_mentions(outline, "mainImage"))
        return sp_fail_input(error, "%s has no main() or mainImage(), so it draws nothing",
                             pass->name);
    for (int i = 0; i < SP_CHANNELS; i++) {
        const char *channel = sp_channel_names[i];
        const SpInput *input = g_hash_table_lookup(pass->inputs, channel);
        if (input && input->live_source && !input->image && sp_outline_mentions(outline, channel))
            return sp_fail_input(error,
                                 "%s: %s is %s, which shaderpress cannot supply; a shader that "
                                 "reads it as a flat image can take --texture %s=FILE",
                                 pass->name, channel, input->live_source, channel);
    }
    if (outline->sine_hash.file.name)
        sp_shader_note(
            shader,
            "%s:%d: a sine hash gives other random values on each driver and browser, so "
            "the picture's details will differ from yours",
            outline->sine_hash.file.name, outline->sine_hash.line);
    return true;
}

SpShader *sp_shader_load(const SpShaderRequest *request, GError **error)
{
    g_autoptr(SpShader) shader = sp_shader_new(request);
    if (!(request->passes ? sp_import_preset(shader, request->passes, request->passes_dir, error)
                          : read_file(shader, request->path, error)))
        return NULL;
    SpPass *last = shader->passes->pdata[shader->passes->len - 1];
    if ((request->vertex && !sp_pass_set_vertex(shader, last, request->vertex, error)) ||
        !sp_shader_connect_buffers(shader, error))
        return NULL;
    if (request->alpha)
        sp_shader_hash(shader, sp_shader_printf(shader, "alpha %d", request->alpha));
    for (guint i = 0; request->textures && i < request->textures->len; i++)
        if (!sp_texture_apply_option(shader, request->textures->pdata[i], error))
            return NULL;
    for (guint i = 0; i < shader->passes->len; i++)
        if (!check_pass(shader, shader->passes->pdata[i], error))
            return NULL;
    return g_steal_pointer(&shader);
}

static int compare_names(const void *a, const void *b, G_GNUC_UNUSED void *unused)
{
    return strcmp(a, b);
}

// The last value given for each name. A later value for a whole array overrides one for an element.
static GTree *latest_values(const GPtrArray *values)
{
    GTree *latest = g_tree_new_full(compare_names, NULL, g_free, g_free);
    for (guint i = values->len; i-- > 0;) {
        const char *assignment = values->pdata[i], *value = assignment + strcspn(assignment, "=");
        g_autofree char *name = g_strndup(assignment, (size_t)(value - assignment));
        const char *index = g_str_has_suffix(name, "]") ? strrchr(name, '[') : NULL;
        g_autofree char *array = index ? g_strndup(name, (size_t)(index - name)) : g_strdup(name);
        if (!g_tree_lookup(latest, name) && !g_tree_lookup(latest, array))
            g_tree_insert(latest, g_steal_pointer(&name), sp_value_normalize(value + !!*value));
    }
    return latest;
}

char *sp_shader_digest(const SpShader *shader, const GPtrArray *values)
{
    g_autoptr(GTree) latest = latest_values(values);
    g_autoptr(GString) text = g_string_new(g_checksum_get_string(shader->checksum));
    for (GTreeNode *node = g_tree_node_first(latest); node; node = g_tree_node_next(node))
        g_string_append_printf(text, "\n%s=%s", (const char *)g_tree_node_key(node),
                               (const char *)g_tree_node_value(node));
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, text->str, -1);
}

bool sp_shader_has_sine_hash(const SpShader *shader)
{
    for (guint i = 0; i < shader->passes->len; i++)
        if (((SpPass *)shader->passes->pdata[i])->outline.sine_hash.file.name)
            return true;
    return false;
}

const GPtrArray *sp_shader_notes(const SpShader *shader)
{
    return shader->notes;
}
