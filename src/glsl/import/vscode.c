// A file for VS Code's Shader Toy extension, which names its inputs in directives:
//   #iChannel0 "self"    #iChannel1 "file://buffer.glsl"    #iChannel1::WrapMode "Repeat"
//   #iUniform float speed = 1.0 in { 0.0, 5.0 }
#include <string.h>

#include "base/error.h"
#include "glsl/import/importers.h"
#include "glsl/texture.h"

#define DIRECTIVE "^\\h*#\\h*(?:iChannel\\d|iUniform|iKeyboard|StrictCompatibility)\\b"

enum { FLAGS = G_REGEX_RAW | G_REGEX_MULTILINE };

// `first` is the buffer name of the file that the user gave.
static bool add_file(SpShader *shader, SpGlslFile file, const char *first, GError **error);

bool sp_is_vscode(SpGlslFile file)
{
    g_autofree char *code = sp_glsl_strip(file.text);
    return g_regex_match_simple(DIRECTIVE, code, (GRegexCompileFlags)FLAGS, 0);
}

// The groups of the first match, or NULL. One that matched nothing may be missing from the end.
static GStrv match(const char *pattern, const char *text)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, (GRegexCompileFlags)FLAGS, 0, NULL);
    g_autoptr(GMatchInfo) info = NULL;
    return g_regex_match(regex, text, 0, &info) ? g_match_info_fetch_all(info) : NULL;
}

// The declaration that an #iUniform line stands for, or "" for another directive.
static const char *declare(SpShader *shader, const char *line)
{
    g_auto(GStrv) parts = match(
        "iUniform\\h+(\\w+)\\h+(\\w+)\\h*(?:=\\h*(?:\\w+\\h*\\(([^)]*)\\)|([^\\s;]+)))?.*?()$",
        line);
    if (!parts)
        return "";
    const char *type = g_str_equal(parts[1], "color3") ? "vec3" : parts[1];
    const char *given = *parts[3] ? parts[3] : *parts[4] ? parts[4] : "0";
    // vec3(1.0) repeats its number.
    g_autoptr(GString) value = g_string_new(given);
    for (char size = '1';
         strstr(type, "vec") && !strchr(given, ',') && size < MIN(type[strlen(type) - 1], '4');
         size++)
        g_string_append_printf(value, ",%s", given);
    SpIsfParameter parameter = {sp_shader_printf(shader, "%s", value->str), "", -G_MAXDOUBLE,
                                G_MAXDOUBLE};
    g_hash_table_insert(shader->parameters, g_strdup(parts[2]),
                        g_memdup2(&parameter, sizeof parameter));
    sp_shader_hash(shader, parameter.value);
    return sp_shader_printf(shader, "uniform %s %s;", type, parts[2]);
}

// The file as GLSL, with every line in its place.
static SpGlslFile without_directives(SpShader *shader, SpGlslFile file, const char *code)
{
    g_auto(GStrv) lines = g_strsplit(code, "\n", -1);
    g_autoptr(GRegex) directive = g_regex_new(DIRECTIVE, G_REGEX_RAW, 0, NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    for (char **line = lines; *line; line++)
        g_string_append_printf(text, "%s\n",
                               g_regex_match(directive, *line, 0, NULL) ? declare(shader, *line)
                                                                        : *line);
    file.text = g_string_chunk_insert(shader->strings, text->str);
    return file;
}

// A shader's buffer is named by its file's whole path, since two folders may hold one name.
static const char *buffer_name(SpShader *shader, const char *path)
{
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    return sp_shader_printf(shader, "%s", whole);
}

static char *sampling_of(const char *code, const char *channel, bool is_buffer)
{
    g_autofree char *filter_line = g_strconcat(channel, "::MinFilter\\h+\"(\\w+)", NULL);
    g_autofree char *wrap_line =
        g_strconcat(channel, "::WrapMode\\h+\"(Clamp|Repeat|Mirror)", NULL);
    g_auto(GStrv) filter = match(filter_line, code);
    g_auto(GStrv) wrap = match(wrap_line, code);
    bool has_mipmaps = filter && strstr(filter[1], "MipMap");
    g_autofree char *words = g_strconcat(has_mipmaps                                   ? "mipmap"
                                         : filter && g_str_equal(filter[1], "Nearest") ? "nearest"
                                                                                       : "linear",
                                         ",",
                                         wrap        ? wrap[1]
                                         : is_buffer ? "clamp"
                                                     : "repeat",
                                         NULL);
    return g_ascii_strdown(words, -1);
}

// What a channel reads, as --texture takes it; "" if no line names it. A shader that it reads is
// added first.
static const char *find_source(SpShader *shader, SpGlslFile file, const char *code,
                               const char *channel, const char *first, GError **error)
{
    g_autofree char *pattern = g_strdup_printf("^\\h*#\\h*%s\\h+[\"']([^\"'\\n]+)[\"']", channel);
    g_auto(GStrv) line = match(pattern, code);
    // A web address has been cut off as a comment. Its channel is left for --texture.
    if (!line)
        return "";
    g_autofree char *dir = g_path_get_dirname(file.name);
    g_autofree char *path =
        g_str_equal(line[1], "self") ? g_strdup(file.name) : sp_path_within(dir, line[1]);
    bool is_buffer = g_str_equal(path, file.name) ||
                     g_regex_match_simple("\\.(glsl|frag|fs)\\z", path, G_REGEX_RAW, 0);
    const char *name = is_buffer ? buffer_name(shader, path) : path;
    if (is_buffer && sp_shader_find_buffer(shader, name) == SP_NO_BUFFER) {
        if (shader->buffer_count == SP_MAX_PASSES) {
            sp_fail_pass_limit(file, error);
            return NULL;
        }
        sp_shader_add_buffer(shader, name);
        // The first file draws last, and so is not added again.
        bool is_first = g_str_equal(name, first);
        SpGlslFile other = is_first ? file : sp_glsl_file_read(shader->strings, path, error);
        if (!other.text || (!is_first && !add_file(shader, other, first, error)))
            return NULL;
    }
    g_autofree char *sampling = sampling_of(code, channel, is_buffer);
    return sp_shader_printf(shader, "%s,%s", name, sampling);
}

static bool add_file(SpShader *shader, SpGlslFile file, const char *first, GError **error)
{
    // The slashes would start a comment.
    g_autoptr(GString) text = g_string_new(file.text);
    g_string_replace(text, "file://", "", 0);
    g_autofree char *code = sp_glsl_strip(text->str);
    const char *sources[SP_CHANNELS];
    for (int i = 0; i < SP_CHANNELS; i++) {
        sources[i] = find_source(shader, file, code, sp_channel_names[i], first, error);
        if (!sources[i])
            return false;
    }
    SpPass *pass = sp_shader_add_pass(shader, "", (SpGlslFile){0},
                                      without_directives(shader, file, code), error);
    if (!pass)
        return false;
    pass->target = sp_shader_find_buffer(shader, buffer_name(shader, file.name));
    for (int i = 0; i < SP_CHANNELS; i++)
        if (*sources[i] &&
            !sp_texture_assign(shader, pass, sp_channel_names[i], sources[i], NULL, error))
            return false;
    return true;
}

bool sp_import_vscode(SpShader *shader, SpGlslFile file, GError **error)
{
    return add_file(shader, file, buffer_name(shader, file.name), error);
}
