#include "glsl/shader.h"

#include <string.h>

#include "base/error.h"
#include "glsl/import/importers.h"
#include "glsl/preprocess/include.h"
#include "glsl/texture.h"
#include "glsl/value.h"

// glslViewer runs the one file again for each of its buffers, with a macro to tell which.
static const struct {
    const char *sampler, *macro;
} viewer_buffers[] = {{"u_buffer", "BUFFER_"}, {"u_doubleBuffer", "DOUBLE_BUFFER_"}};

// The frame before, in GLSL Sandbox and its kin.
static const char *const back_buffers[] = {"backbuffer", "backBuffer", "u_backbuffer"};

static bool add_viewer_buffers(SpShader *shader, SpGlslFile *file, const SpOutline *outline,
                               GError **error)
{
    for (size_t kind = 0; kind < G_N_ELEMENTS(viewer_buffers); kind++) {
        for (int i = 0;; i++) {
            g_autofree char *name = g_strdup_printf("%s%d", viewer_buffers[kind].sampler, i);
            g_autofree char *macro = g_strdup_printf("%s%d", viewer_buffers[kind].macro, i);
            if (!sp_outline_mentions(outline, macro) || !sp_outline_uniform(outline, name))
                break;
            SpPass *pass = sp_shader_add_pass(shader, "", NULL, file, error);
            if (!pass)
                return false;
            pass->target = sp_shader_add_buffer(shader, name);
            sp_code_printf(pass->defines, "#define %s", macro);
        }
    }
    return true;
}

static bool read_plain(SpShader *shader, SpGlslFile *file, GError **error)
{
    SpPass *picture = sp_shader_add_pass(shader, "", NULL, file, error);
    if (!picture || !add_viewer_buffers(shader, file, &picture->outline, error))
        return false;
    g_ptr_array_add(shader->passes, g_ptr_array_steal_index(shader->passes, 0));
    for (size_t i = 0; i < G_N_ELEMENTS(back_buffers) && picture->target == SP_NO_BUFFER; i++) {
        if (!sp_outline_uniform(&picture->outline, back_buffers[i]) ||
            sp_outline_count(&picture->outline, back_buffers[i]) < 2)
            continue;
        picture->target = sp_shader_add_buffer(shader, back_buffers[i]);
        ((SpBuffer *)shader->buffers->pdata[picture->target])->is_float = false;
    }
    return true;
}

static bool read_file(SpShader *shader, const char *path, GError **error)
{
    g_autoptr(SpGlslFile) file = sp_glsl_file_read(path, error);
    if (!file)
        return false;
    char first = file->text[strspn(file->text, " \t\n")];
    if (first == '{' || first == '[')
        return sp_import_shadertoy(shader, file, error);
    if (!sp_glsl_check_size(file->name, strlen(file->text), error))
        return false;
    return sp_is_isf(file) ? sp_import_isf(shader, file, error) : read_plain(shader, file, error);
}

static bool check_pass(const SpShader *shader, const SpPass *pass, GError **error)
{
    const SpOutline *outline = &pass->outline;
    if (!sp_outline_mentions(outline, "main") && !sp_outline_mentions(outline, "mainImage"))
        return sp_fail_input(error, "%s has no main() or mainImage(), so it draws nothing",
                             pass->name);
    for (int i = 0; i < 4; i++) {
        g_autofree char *channel = g_strdup_printf("iChannel%d", i);
        const SpInput *input = g_hash_table_lookup(pass->inputs, channel);
        if (input && input->live_source && !input->image && sp_outline_mentions(outline, channel))
            return sp_fail_input(error,
                                 "%s: %s is %s, which shaderpress cannot supply; a shader that "
                                 "reads it as a flat image can take --texture %s=FILE",
                                 pass->name, channel, input->live_source, channel);
    }
    if (outline->sine_hash.file)
        sp_shader_note(
            shader,
            "%s:%d: a sine hash gives other random values on each driver and browser, so "
            "the picture's details will differ from yours",
            outline->sine_hash.file->name, outline->sine_hash.line);
    return true;
}

SpShader *sp_shader_load(const SpShaderRequest *request, GError **error)
{
    g_autoptr(SpShader) shader = sp_shader_new(request);
    if (!(request->passes ? sp_import_preset(shader, request->passes, request->passes_dir, error)
                          : read_file(shader, request->path, error)) ||
        !sp_shader_connect_buffers(shader, error))
        return NULL;
    for (guint i = 0; request->textures && i < request->textures->len; i++)
        if (!sp_texture_apply_option(shader, request->textures->pdata[i], error))
            return NULL;
    for (guint i = 0; i < shader->passes->len; i++)
        if (!check_pass(shader, shader->passes->pdata[i], error))
            return NULL;
    shader->request = NULL;
    g_hash_table_remove_all(shader->images);
    return g_steal_pointer(&shader);
}

static int compare_names(const void *a, const void *b, G_GNUC_UNUSED void *unused)
{
    return strcmp(a, b);
}

// The values that count, by name. An element's is overridden by a later one for its whole array.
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

const GPtrArray *sp_shader_notes(const SpShader *shader)
{
    return shader->notes;
}
