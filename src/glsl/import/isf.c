// The Interactive Shader Format: GLSL under a comment of JSON that declares inputs and passes.
#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "glsl/import/importers.h"
#include "glsl/texture.h"

static const struct {
    const char *isf, *glsl, *usual;
} types[] = {
    {"float", "float", "0.5"},    {"long", "int", "0"},         {"bool", "bool", "false"},
    {"event", "bool", "false"},   {"point2D", "vec2", "0,0"},   {"color", "vec4", "0,0,0,1"},
    {"image", "sampler2D", NULL}, {"audio", "sampler2D", NULL}, {"audioFFT", "sampler2D", NULL},
};

// The header's JSON, or NULL. The line breaks before it are kept, so errors get the right line.
static char *find_header(SpGlslFile file)
{
    // A file copied from a web page is indented with no-break spaces, which JSON does not allow.
    g_auto(GStrv) parts = g_strsplit(file.text, "\u00A0", -1);
    g_autofree char *text = g_strjoinv(" ", parts);
    g_autoptr(GRegex) start =
        g_regex_new("\\A(?:\\s++|//.*+)*+/\\*\\s*+(?=\\{\\s*[\"}])", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int offset;
    if (!g_regex_match(start, text, 0, &match) ||
        !g_match_info_fetch_pos(match, 0, NULL, &offset) || !strstr(text + offset, "*/"))
        return NULL;
    char *header = g_strndup(text, (size_t)(strstr(text + offset, "*/") - text));
    for (int i = 0; i < offset; i++)
        header[i] = header[i] == '\n' ? '\n' : ' ';
    return header;
}

bool sp_is_isf(SpGlslFile file)
{
    g_autofree char *header = find_header(file);
    return header && g_regex_match_simple("\"(ISFVSN|INPUTS|PASSES|CATEGORIES)\"|RENDERSIZE|isf_",
                                          file.text, G_REGEX_RAW, 0);
}

// A number, a truth value or a list of numbers, written as --set takes it.
static const char *value_text(SpShader *shader, const json_t *value)
{
    g_autofree char *text =
        json_dumps(value, JSON_ENCODE_ANY | JSON_COMPACT | JSON_REAL_PRECISION(9));
    return sp_shader_printf(shader, "%s", g_strstrip(g_strdelimit(text, "[]\"", ' ')));
}

static bool is_on(const json_t *value)
{
    return json_is_true(value) || json_number_value(value) != 0;
}

static const char *help_for(SpShader *shader, const json_t *input, const SpIsfParameter *parameter)
{
    g_autoptr(GString) help = g_string_new(sp_json_text(input, "LABEL"));
    if (isfinite(parameter->min) && isfinite(parameter->max))
        g_string_append_printf(help, " (%g to %g)", parameter->min, parameter->max);
    size_t index;
    json_t *label;
    json_array_foreach (json_object_get(input, "LABELS"), index, label) {
        double value = json_number_value(json_array_get(json_object_get(input, "VALUES"), index));
        if (json_is_string(label))
            g_string_append_printf(help, "%s %g: %s", index ? "," : "", value,
                                   json_string_value(label));
    }
    return sp_shader_printf(shader, "%s", g_strstrip(help->str));
}

// As in the format's reference library, a float with no default starts in the middle of its range.
static const char *default_for(SpShader *shader, const json_t *input,
                               const SpIsfParameter *parameter, const char *usual)
{
    const json_t *value = json_object_get(input, "DEFAULT");
    if (!value || json_is_null(value))
        value = json_array_get(json_object_get(input, "VALUES"), 0);
    if (value)
        return value_text(shader, value);
    if (!g_str_equal(sp_json_text(input, "TYPE"), "float") || !isfinite(parameter->min))
        return usual;
    g_autoptr(json_t) middle = json_real(parameter->min / 2 + parameter->max / 2);
    return value_text(shader, middle);
}

static void add_parameter(SpShader *shader, const json_t *input, const char *usual)
{
    const json_t *min = json_object_get(input, "MIN"), *max = json_object_get(input, "MAX");
    bool has_range = json_is_number(min) && json_is_number(max) &&
                     json_number_value(min) < json_number_value(max);
    SpIsfParameter parameter = {
        .min = has_range ? json_number_value(min) : -INFINITY,
        .max = has_range ? json_number_value(max) : INFINITY,
    };
    parameter.value = default_for(shader, input, &parameter, usual);
    parameter.help = help_for(shader, input, &parameter);
    g_hash_table_insert(shader->parameters, g_strdup(sp_json_text(input, "NAME")),
                        g_memdup2(&parameter, sizeof parameter));
}

static bool declare(GString *code, const char *type, const char *name, GError **error)
{
    g_string_append_printf(code, "uniform %s %s;\n", type, name);
    return sp_is_identifier(name) || sp_fail_input(error, "'%.80s' cannot name a uniform", name);
}

static bool declare_input(SpShader *shader, const json_t *input, GString *code, GError **error)
{
    const char *names[G_N_ELEMENTS(types) + 1] = {0}, *type = sp_json_text(input, "TYPE");
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++) {
        names[i] = types[i].isf;
        if (!g_str_equal(type, types[i].isf))
            continue;
        if (types[i].usual)
            add_parameter(shader, input, types[i].usual);
        return declare(code, types[i].glsl, sp_json_text(input, "NAME"), error);
    }
    return sp_fail_unknown(error, "input TYPE", type, names);
}

static void add_buffers(SpShader *shader, const json_t *header)
{
    const json_t *passes = json_object_get(header, "PASSES");
    for (size_t i = 0; i < json_array_size(passes); i++) {
        const json_t *pass = json_array_get(passes, i);
        const char *name = sp_json_text(pass, "TARGET");
        if (!*name || sp_shader_find_buffer(shader, name) != SP_NO_BUFFER)
            continue;
        SpBuffer *buffer = &shader->buffers[sp_shader_add_buffer(shader, name)];
        // The format's first version lists its persistent buffers apart.
        buffer->is_persistent = is_on(json_object_get(pass, "PERSISTENT")) ||
                                is_on(json_object_get(pass, "persistent")) ||
                                json_object_get(header, "PERSISTENT_BUFFERS");
        buffer->is_float = is_on(json_object_get(pass, "FLOAT"));
        sp_shader_size_buffer(shader, buffer, json_object_get(pass, "WIDTH"),
                              json_object_get(pass, "HEIGHT"));
    }
}

// The format's first version lists its imported images, each with its NAME inside.
static void key_imports_by_name(json_t *header)
{
    const json_t *list = json_object_get(header, "IMPORTED");
    if (!json_is_array(list))
        return;
    json_t *by_name = json_object(), *image;
    size_t index;
    json_array_foreach (list, index, image)
        json_object_set(by_name, sp_json_text(image, "NAME"), image);
    json_object_set_new(header, "IMPORTED", by_name);
}

// Writes a GLSL declaration for each input, imported image and buffer in the header.
static bool declare_all(SpShader *shader, const json_t *header, GString *code, GError **error)
{
    const char *name;
    size_t index;
    json_t *value;
    json_array_foreach (json_object_get(header, "INPUTS"), index, value)
        if (!declare_input(shader, value, code, error))
            return false;
    json_object_foreach (json_object_get(header, "IMPORTED"), name, value)
        if (!declare(code, "sampler2D", name, error))
            return false;
    for (int i = 0; i < shader->buffer_count; i++)
        if (!declare(code, "sampler2D", shader->buffers[i].name, error))
            return false;
    return true;
}

static bool add_inputs(SpShader *shader, SpPass *pass, const json_t *header, GError **error)
{
    g_autofree char *dir = g_path_get_dirname(pass->name);
    const char *name;
    size_t index;
    json_t *value;
    json_array_foreach (json_object_get(header, "INPUTS"), index, value) {
        const char *type = sp_json_text(value, "TYPE");
        if (!g_str_has_prefix(type, "audio"))
            continue;
        SpInput *input = sp_pass_add_input(pass, sp_json_text(value, "NAME"));
        input->live_source = "sound";
        sp_input_silence(shader, input, sp_json_text(value, "NAME"), (SpSize){256, 1},
                         g_str_equal(type, "audio"));
    }
    json_object_foreach (json_object_get(header, "IMPORTED"), name, value)
        if (!sp_texture_assign(shader, pass, name, sp_json_text(value, "PATH"), dir, error))
            return false;
    return true;
}

// A vertex shader is a .vs file of the same name.
static bool add_vertex(SpShader *shader, SpPass *pass, SpGlslFile uniforms, GError **error)
{
    const char *dot = strrchr(pass->name, '.');
    int stem = dot && !strchr(dot, '/') ? (int)(dot - pass->name) : G_MAXINT;
    g_autofree char *path = g_strdup_printf("%.*s.vs", stem, pass->name);
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return true;
    SpGlslFile file = sp_glsl_file_read(shader->strings, path, error);
    pass->vertex = sp_code_new();
    return file.text && sp_code_include(pass->vertex, uniforms, shader->includer, error) &&
           sp_code_include(pass->vertex, file, shader->includer, error);
}

bool sp_import_isf(SpShader *shader, SpGlslFile file, GError **error)
{
    g_autofree char *text = find_header(file);
    g_autoptr(json_t) header = sp_parse_json(text, file.name, error);
    if (!header)
        return false;
    const json_t *passes = json_object_get(header, "PASSES");
    if (json_array_size(passes) > SP_MAX_PASSES)
        return sp_fail_pass_limit(file, error);
    key_imports_by_name(header);
    add_buffers(shader, header);
    g_autoptr(GString) code = g_string_new(NULL);
    if (!declare_all(shader, header, code, error)) {
        g_prefix_error(error, "%s: ", file.name);
        return false;
    }
    SpGlslFile uniforms = {"webgl/inputs", sp_shader_printf(shader, "%s", code->str), true};
    size_t count = MAX(json_array_size(passes), 1);
    for (size_t i = 0; i < count; i++) {
        const char *target = sp_json_text(json_array_get(passes, i), "TARGET");
        if (!*target && i + 1 < count)
            continue; // the next pass would draw over it
        SpPass *pass = sp_shader_add_pass(shader, "", uniforms, file, error);
        if (!pass)
            return false;
        pass->dialect = SP_DIALECT_ISF;
        pass->target = sp_shader_find_buffer(shader, target);
        sp_code_printf(pass->defines, "#define PASSINDEX %zu", i);
        if (!add_inputs(shader, pass, header, error) || !add_vertex(shader, pass, uniforms, error))
            return false;
    }
    return true;
}
