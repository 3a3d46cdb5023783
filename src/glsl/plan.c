#include "glsl/plan.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "glsl/webgl/dialect.h"

const char *const sp_channel_names[] = {"iChannel0", "iChannel1", "iChannel2", "iChannel3"};

static void free_pass(void *data)
{
    SpPass *pass = data;
    sp_code_free(pass->defines);
    sp_code_free(pass->code);
    sp_code_free(pass->vertex);
    sp_outline_clear(&pass->outline);
    sp_outline_clear(&pass->vertex_outline);
    sp_mesh_free(pass->mesh);
    g_ptr_array_unref(pass->defaults);
    g_ptr_array_unref(pass->colors);
    g_hash_table_unref(pass->inputs);
    g_free(pass);
}

SpShader *sp_shader_new(const SpShaderRequest *request)
{
    SpShader *shader = g_new(SpShader, 1);
    *shader = (SpShader){
        .passes = g_ptr_array_new_with_free_func(free_pass),
        .parameters = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .notes = g_ptr_array_new_with_free_func(g_free),
        .checksum = g_checksum_new(G_CHECKSUM_SHA256),
        .strings = g_string_chunk_new(1024),
        .defines = request->defines,
        .alpha = request->alpha,
        .opacity = 1,
        .images =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)sp_plane_unref),
        .image_sums = g_hash_table_new_full(NULL, NULL, NULL, g_free),
    };
    shader->includer = (SpIncluder){request->include_dirs, shader->checksum, shader->strings};
    return shader;
}

void sp_shader_free(SpShader *shader)
{
    if (!shader)
        return;
    g_ptr_array_unref(shader->passes);
    g_string_chunk_free(shader->strings);
    g_hash_table_unref(shader->parameters);
    g_ptr_array_unref(shader->notes);
    g_checksum_free(shader->checksum);
    g_hash_table_unref(shader->images);
    g_hash_table_unref(shader->image_sums);
    g_free(shader);
}

const char *sp_shader_printf(SpShader *shader, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return g_string_chunk_insert_const(shader->strings, text);
}

bool sp_is_identifier(const char *text)
{
    return g_regex_match_simple("\\A[A-Za-z_][A-Za-z_0-9]*\\z", text, G_REGEX_RAW, 0);
}

static bool add_defines(SpCode *code, const GPtrArray *defines, GError **error)
{
    for (guint i = 0; defines && i < defines->len; i++) {
        const char *define = defines->pdata[i], *value = strchr(define, '=');
        g_autofree char *name = g_strndup(define, strcspn(define, "=("));
        if (!sp_is_identifier(name))
            return sp_fail_input(error, "-D takes NAME or NAME=VALUE, not '%.80s'", define);
        g_autofree char *body = sp_glsl_strip(value ? value + 1 : "1");
        sp_code_printf(code, "#define %.*s %s ", (int)strcspn(define, "="), define, body);
    }
    return true;
}

bool sp_fail_pass_limit(SpGlslFile file, GError **error)
{
    return sp_fail_input(error, "%s: a shader is limited to %d passes", file.name, SP_MAX_PASSES);
}

SpPass *sp_shader_add_pass(SpShader *shader, const char *label, SpGlslFile common, SpGlslFile file,
                           GError **error)
{
    if (shader->passes->len >= SP_MAX_PASSES && !file.is_builtin) {
        sp_fail_pass_limit(file, error);
        return NULL;
    }
    SpPass *pass = g_new(SpPass, 1);
    *pass = (SpPass){
        .name = file.name,
        .label = g_string_chunk_insert(shader->strings, label),
        .defines = sp_code_new(),
        .code = sp_code_new(),
        .inputs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .defaults = g_ptr_array_new(),
        .colors = g_ptr_array_new(),
        .target = SP_NO_BUFFER,
    };
    g_ptr_array_add(shader->passes, pass);
    if (!add_defines(pass->defines, shader->defines, error) ||
        (common.text && !sp_code_include(pass->code, common, shader->includer, error)) ||
        !sp_code_include(pass->code, file, shader->includer, error))
        return NULL;
    sp_shader_hash(shader, pass->defines->text->str);
    if (!sp_outline_init(&pass->outline, pass->defines, pass->code, error))
        return NULL;
    pass->dialect = sp_dialect_of(&pass->outline);
    pass->is_linear = pass->dialect == SP_DIALECT_THREE;
    return pass;
}

static void copy_uniform(void *name, void *declaration, void *uniforms)
{
    g_hash_table_insert(uniforms, g_strdup(name), g_memdup2(declaration, sizeof(SpDeclaration)));
}

bool sp_pass_set_vertex(SpShader *shader, SpPass *pass, const char *path, GError **error)
{
    SpGlslFile file = sp_glsl_file_read(shader->strings, path, error);
    sp_code_free(pass->vertex);
    sp_outline_clear(&pass->vertex_outline);
    pass->vertex = sp_code_new();
    if (!file.text || !sp_code_include(pass->vertex, file, shader->includer, error) ||
        !sp_outline_init(&pass->vertex_outline, pass->defines, pass->vertex, error))
        return false;
    g_hash_table_foreach(pass->vertex_outline.uniforms, copy_uniform, pass->outline.uniforms);
    return pass->vertex_outline.has_main ||
           sp_fail_input(error, "%s has no main(), so it is not a vertex shader", file.name);
}

bool sp_pass_has_geometry(const SpPass *pass)
{
    return pass->vertex && pass->dialect != SP_DIALECT_ISF;
}

int sp_shader_find_buffer(const SpShader *shader, const char *name)
{
    for (int i = 0; i < shader->buffer_count; i++)
        if (g_str_equal(shader->buffers[i].name, name))
            return i;
    return SP_NO_BUFFER;
}

int sp_shader_add_buffer(SpShader *shader, const char *name)
{
    if (sp_shader_find_buffer(shader, name) == SP_NO_BUFFER) {
        g_assert(shader->buffer_count < SP_MAX_PASSES); // each has a pass that draws it
        shader->buffers[shader->buffer_count++] = (SpBuffer){
            g_string_chunk_insert(shader->strings, name), true, true, "$WIDTH", "$HEIGHT"};
    }
    return sp_shader_find_buffer(shader, name);
}

static const char *formula_of(SpShader *shader, const json_t *json, const char *otherwise)
{
    if (json_is_number(json))
        return sp_shader_printf(shader, "%.0f", json_number_value(json));
    return json_is_string(json) ? sp_shader_printf(shader, "%s", json_string_value(json))
                                : otherwise;
}

void sp_shader_size_buffer(SpShader *shader, SpBuffer *buffer, const json_t *width,
                           const json_t *height)
{
    buffer->width = formula_of(shader, width, "$WIDTH");
    buffer->height = formula_of(shader, height, "$HEIGHT");
}

bool sp_shader_connect_buffers(SpShader *shader, GError **error)
{
    for (guint i = 0; i < shader->passes->len; i++) {
        SpPass *pass = shader->passes->pdata[i];
        for (int buffer = 0; buffer < shader->buffer_count; buffer++) {
            if (g_hash_table_contains(pass->inputs, shader->buffers[buffer].name))
                continue;
            SpInput *input = sp_pass_add_input(pass, shader->buffers[buffer].name);
            input->buffer = buffer;
            input->sampling.wrap = shader->repeats_textures ? SP_WRAP_REPEAT : SP_WRAP_CLAMP;
        }
    }
    shader->picture = shader->passes->pdata[shader->passes->len - 1];
    if (shader->picture->target == SP_NO_BUFFER)
        return true;
    SpPass *pass = sp_shader_add_pass(shader, "", (SpGlslFile){0},
                                      sp_glsl_file_builtin("webgl/show.glsl"), error);
    if (pass)
        sp_pass_add_input(pass, "sp_shown")->buffer = shader->picture->target;
    return pass != NULL;
}

SpInput *sp_pass_add_input(SpPass *pass, const char *sampler)
{
    SpInput *input = g_new(SpInput, 1);
    *input = (SpInput){.buffer = SP_NO_BUFFER, .sampling.filter = SP_FILTER_LINEAR};
    g_hash_table_insert(pass->inputs, g_strdup(sampler), input);
    return input;
}

void sp_shader_note(SpShader *shader, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *note = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (!g_ptr_array_find_with_equal_func(shader->notes, note, g_str_equal, NULL))
        g_ptr_array_add(shader->notes, g_steal_pointer(&note));
}

void sp_shader_hash(SpShader *shader, const char *text)
{
    g_checksum_update(shader->checksum, (const guchar *)text, (gssize)strlen(text) + 1);
}

GHashTable *sp_names_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

bool sp_fail_unknown_in(const char *noun, const char *name, GHashTable *known, GError **error)
{
    guint count;
    g_autofree void **names = g_hash_table_get_keys_as_array(known, &count);
    qsort(names, count, sizeof *names, compare_names);
    return sp_fail_unknown(error, noun, name, (const char *const *)names);
}
