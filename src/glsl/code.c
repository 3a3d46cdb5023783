#include "glsl/code.h"

#include <string.h>

#include "base/assets.h"

enum { MOST_ERRORS = 5, LONGEST_QUOTE = 160 };

SpGlslFile *sp_glsl_file_new(const char *name, const char *text)
{
    SpGlslFile *file = g_rc_box_new0(SpGlslFile);
    file->name = g_strdup(name);
    file->text = g_strdup(text);
    return file;
}

SpGlslFile *sp_glsl_file_builtin(const char *name)
{
    g_autofree char *path = g_strconcat("shaders/", name, NULL);
    const SpAsset *asset = sp_asset_find(path);
    if (!asset)
        return NULL;
    SpGlslFile *file = sp_glsl_file_new(name, asset->text);
    file->is_builtin = true;
    return file;
}

SpGlslFile *sp_glsl_file_ref(SpGlslFile *file)
{
    return file ? g_rc_box_acquire(file) : NULL;
}

static void clear_file(void *data)
{
    SpGlslFile *file = data;
    g_free(file->name);
    g_free(file->text);
}

void sp_glsl_file_unref(SpGlslFile *file)
{
    if (file)
        g_rc_box_release_full(file, clear_file);
}

static void clear_origin(void *origin)
{
    sp_glsl_file_unref(((SpOrigin *)origin)->file);
}

SpCode *sp_code_new(void)
{
    SpCode *code = g_new(SpCode, 1);
    code->text = g_string_new(NULL);
    code->origins = g_array_new(false, false, sizeof(SpOrigin));
    g_array_set_clear_func(code->origins, clear_origin);
    return code;
}

void sp_code_free(SpCode *code)
{
    if (!code)
        return;
    g_string_free(code->text, true);
    g_array_unref(code->origins);
    g_free(code);
}

static void add_origin(SpCode *code, SpOrigin origin)
{
    sp_glsl_file_ref(origin.file);
    g_array_append_val(code->origins, origin);
}

void sp_code_add_line(SpCode *code, const char *line, SpOrigin origin)
{
    g_string_append_c(g_string_append(code->text, line), '\n');
    add_origin(code, origin);
}

void sp_code_printf(SpCode *code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    sp_code_add_line(code, g_strdelimit(line, "\r\n", ' '), (SpOrigin){0});
}

void sp_code_append(SpCode *code, const SpCode *more)
{
    g_string_append(code->text, more->text->str);
    for (guint i = 0; i < more->origins->len; i++)
        add_origin(code, g_array_index(more->origins, SpOrigin, i));
}

SpOrigin sp_code_origin(const SpCode *code, int line)
{
    bool is_within = line >= 1 && (guint)line <= code->origins->len;
    return is_within ? g_array_index(code->origins, SpOrigin, line - 1) : (SpOrigin){0};
}

static void quote_line(GString *message, SpOrigin origin)
{
    const char *start = origin.file->text;
    for (int line = 1; line < origin.line && strchr(start, '\n'); line++)
        start = strchr(start, '\n') + 1;
    g_autofree char *cut = g_strndup(start, MIN(strcspn(start, "\n"), LONGEST_QUOTE));
    g_autofree char *quote = g_utf8_make_valid(cut, -1);
    for (char *c = quote; *c; c++)
        if (g_ascii_iscntrl(*c))
            *c = ' ';
    g_string_append_printf(message, "\n%5d | %s", origin.line, g_strchomp(quote));
}

// The code around a shader is nothing that its author can look at.
static bool is_users(SpOrigin origin)
{
    return origin.file && !g_str_has_prefix(origin.file->name, "webgl/");
}

static int users_lines_before(const SpCode *code, int line)
{
    int count = 0;
    for (int i = 1; i < line && i <= (int)code->origins->len; i++)
        count += is_users(sp_code_origin(code, i));
    return count;
}

char *sp_code_explain(const SpCode *code, const char *log, const char *name, int *reach)
{
    // Mesa writes "0:12(5): error: what", NVIDIA "0(12) : error C1008: what", and most others
    // "ERROR: 0:12: what".
    g_autoptr(GRegex) pattern =
        g_regex_new("^(?|\\d+:(\\d+)\\(\\d+\\): (?:preprocessor )?error|\\d+\\((\\d+)\\) ?: error "
                    "\\w+|ERROR: \\d+:(\\d+)): *(?:#error +)?(.*)",
                    G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    GString *message = g_string_new(NULL);
    int count = 0, previous = -1;
    *reach = G_MAXINT; // if no line is at fault, it compiled and failed to link
    for (g_regex_match(pattern, log, 0, &match); g_match_info_matches(match) && count < MOST_ERRORS;
         g_match_info_next(match, NULL)) {
        g_autofree char *number = g_match_info_fetch(match, 1);
        g_autofree char *what = g_match_info_fetch(match, 2);
        int line = (int)g_ascii_strtoll(number, NULL, 10);
        if (line == previous) // further errors on a line follow from its first
            continue;
        previous = line;
        SpOrigin origin = sp_code_origin(code, line);
        if (count++ > 0)
            g_string_append_c(message, '\n');
        else
            *reach = users_lines_before(code, line);
        if (is_users(origin)) {
            g_string_append_printf(message, "%s:%d: %.300s", origin.file->name, origin.line, what);
            quote_line(message, origin);
        } else {
            g_string_append_printf(message, "%s: %.300s", name, what);
        }
    }
    if (count == 0)
        g_string_printf(message, "%s: %.600s", name, log);
    return g_strchomp(g_string_free(message, false));
}

char *sp_glsl_strip(const char *text)
{
    enum { CODE, LINE_COMMENT, BLOCK_COMMENT } state = CODE;
    GString *code = g_string_new(NULL);
    bool is_directive = false;
    size_t owed_lines = 0;
    for (const char *c = text; *c; c++) {
        if (c[0] == '\\' && c[1] == '\n') {
            owed_lines++;
            c++;
        } else if (*c == '\n' && state == BLOCK_COMMENT && is_directive) {
            owed_lines++;
        } else if (*c == '\n') {
            for (owed_lines++; owed_lines > 0; owed_lines--)
                g_string_append_c(code, '\n');
            is_directive = false;
            state = state == LINE_COMMENT ? CODE : state;
        } else if (state == CODE && c[0] == '/' && (c[1] == '/' || c[1] == '*')) {
            state = *++c == '/' ? LINE_COMMENT : BLOCK_COMMENT;
        } else if (state == BLOCK_COMMENT && c[0] == '*' && c[1] == '/') {
            g_string_append_c(code, ' ');
            state = CODE;
            c++;
        } else if (state == CODE && c[0] == '\xC2' && c[1] == '\xA0') {
            g_string_append_c(code, ' '); // code copied from a web page has no-break spaces
            c++;
        } else if (state == CODE) {
            is_directive |= *c == '#';
            g_string_append_c(code, *c == '\f' || *c == '\v' ? ' ' : *c);
        }
    }
    return g_string_free(code, false);
}
