#include "glsl/plan.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "glsl/import/viewer.h"
#include "glsl/preprocess/include.h"
#include "glsl/webgl/dialect.h"

static void free_input(void *data)
{
    SpInput *input = data;
    sp_plane_unref(input->image);
    g_free(input->note);
    g_free(input);
}

static void free_pass(void *data)
{
    SpPass *pass = data;
    g_free(pass->name);
    g_free(pass->label);
    sp_code_free(pass->defines);
    sp_code_free(pass->code);
    sp_code_free(pass->vertex);
    sp_outline_clear(&pass->outline);
    g_hash_table_unref(pass->inputs);
    g_free(pass);
}

static void free_buffer(void *data)
{
    SpBuffer *buffer = data;
    g_free(buffer->name);
    g_free(buffer->width);
    g_free(buffer->height);
    g_free(buffer);
}

static void free_parameter(void *data)
{
    SpIsfParameter *parameter = data;
    g_free(parameter->value);
    g_free(parameter->help);
    g_free(parameter);
}

static void free_image(void *image)
{
    sp_plane_unref(image);
}

SpShader *sp_shader_new(const SpShaderRequest *request)
{
    SpShader *shader = g_new(SpShader, 1);
    *shader = (SpShader){
        .passes = g_ptr_array_new_with_free_func(free_pass),
        .buffers = g_ptr_array_new_with_free_func(free_buffer),
        .parameters = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_parameter),
        .notes = g_ptr_array_new_with_free_func(g_free),
        .checksum = g_checksum_new(G_CHECKSUM_SHA256),
        .request = request,
        .images = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_image),
        .image_sums = g_hash_table_new_full(NULL, NULL, NULL, g_free),
    };
    return shader;
}

void sp_shader_free(SpShader *shader)
{
    if (!shader)
        return;
    g_ptr_array_unref(shader->passes);
    g_ptr_array_unref(shader->buffers);
    g_hash_table_unref(shader->parameters);
    g_ptr_array_unref(shader->notes);
    g_checksum_free(shader->checksum);
    g_hash_table_unref(shader->images);
    g_hash_table_unref(shader->image_sums);
    g_free(shader);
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

bool sp_fail_pass_limit(const SpGlslFile *file, GError **error)
{
    return sp_fail_input(error, "%s: a shader is limited to %d passes", file->name, SP_MAX_PASSES);
}

SpPass *sp_shader_add_pass(SpShader *shader, const char *label, SpGlslFile *common,
                           SpGlslFile *file, GError **error)
{
    if (shader->passes->len >= SP_MAX_PASSES && !file->is_builtin) {
        sp_fail_pass_limit(file, error);
        return NULL;
    }
    SpPass *pass = g_new(SpPass, 1);
    *pass = (SpPass){
        .name = g_strdup(file->name),
        .label = g_strdup(label),
        .defines = sp_code_new(),
        .code = sp_code_new(),
        .inputs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_input),
        .target = SP_NO_BUFFER,
    };
    g_ptr_array_add(shader->passes, pass);
    SpIncluder includer = {shader->request->include_dirs, shader->checksum};
    if (!add_defines(pass->defines, shader->request->defines, error) ||
        (common && !sp_code_include(pass->code, common, includer, error)) ||
        !sp_code_include(pass->code, file, includer, error))
        return NULL;
    sp_shader_hash(shader, pass->defines->text->str, pass->defines->text->len);
    GError *excess = NULL;
    pass->outline = sp_outline_make(pass->defines, pass->code, &excess);
    if (excess) {
        g_propagate_error(error, excess);
        return NULL;
    }
    pass->dialect = sp_dialect_of(&pass->outline);
    return pass;
}

int sp_shader_find_buffer(const SpShader *shader, const char *name)
{
    for (guint i = 0; i < shader->buffers->len; i++)
        if (g_str_equal(((SpBuffer *)shader->buffers->pdata[i])->name, name))
            return (int)i;
    return SP_NO_BUFFER;
}

int sp_shader_add_buffer(SpShader *shader, const char *name)
{
    if (sp_shader_find_buffer(shader, name) == SP_NO_BUFFER) {
        SpBuffer buffer = {.name = g_strdup(name), .is_float = true, .is_persistent = true};
        sp_buffer_set_size(&buffer, NULL, NULL);
        g_ptr_array_add(shader->buffers, g_memdup2(&buffer, sizeof buffer));
    }
    return sp_shader_find_buffer(shader, name);
}

bool sp_shader_connect_buffers(SpShader *shader, GError **error)
{
    bool is_for_viewer = sp_is_for_viewer(shader);
    for (guint i = 0; i < shader->passes->len; i++) {
        SpPass *pass = shader->passes->pdata[i];
        if (is_for_viewer && pass->target != SP_NO_BUFFER)
            sp_viewer_size_buffer(shader->buffers->pdata[pass->target], pass->code);
        for (guint buffer = 0; buffer < shader->buffers->len; buffer++) {
            const char *name = ((SpBuffer *)shader->buffers->pdata[buffer])->name;
            if (g_hash_table_contains(pass->inputs, name))
                continue;
            SpInput *input = sp_pass_add_input(pass, name);
            input->buffer = (int)buffer;
            input->sampling.wrap = is_for_viewer ? SP_WRAP_REPEAT : SP_WRAP_CLAMP;
        }
    }
    int shown = ((SpPass *)shader->passes->pdata[shader->passes->len - 1])->target;
    if (shown == SP_NO_BUFFER)
        return true;
    g_autoptr(SpGlslFile) file = sp_glsl_file_builtin("webgl/show.glsl");
    SpPass *pass = sp_shader_add_pass(shader, "", NULL, file, error);
    if (pass)
        sp_pass_add_input(pass, "sp_shown")->buffer = shown;
    return pass != NULL;
}

SpInput *sp_pass_add_input(SpPass *pass, const char *sampler)
{
    SpInput *input = g_new(SpInput, 1);
    *input = (SpInput){.buffer = SP_NO_BUFFER, .sampling.filter = SP_FILTER_LINEAR};
    g_hash_table_insert(pass->inputs, g_strdup(sampler), input);
    return input;
}

void sp_shader_note(const SpShader *shader, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *note = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (!g_ptr_array_find_with_equal_func(shader->notes, note, g_str_equal, NULL))
        g_ptr_array_add(shader->notes, g_steal_pointer(&note));
}

void sp_shader_hash(SpShader *shader, const void *data, size_t size)
{
    g_checksum_update(shader->checksum, data, (gssize)size);
    g_checksum_update(shader->checksum, (const guchar *)"", 1);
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

static void set_formula(char **formula, const json_t *json, const char *otherwise)
{
    g_free(*formula);
    *formula = json_is_number(json)   ? g_strdup_printf("%.0f", json_number_value(json))
               : json_is_string(json) ? g_strdup(json_string_value(json))
                                      : g_strdup(otherwise);
}

void sp_buffer_set_size(SpBuffer *buffer, const json_t *width, const json_t *height)
{
    set_formula(&buffer->width, width, "$WIDTH");
    set_formula(&buffer->height, height, "$HEIGHT");
}
