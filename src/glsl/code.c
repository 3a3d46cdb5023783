#include "glsl/code.h"

#include <string.h>

SpCode *sp_code_new(void)
{
    SpCode *code = g_new(SpCode, 1);
    code->text = g_string_new(NULL);
    code->origins = g_array_new(false, false, sizeof(SpOrigin));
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

void sp_code_add_line(SpCode *code, const char *line, SpOrigin origin)
{
    g_string_append_c(g_string_append(code->text, line), '\n');
    g_array_append_val(code->origins, origin);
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
    g_array_append_vals(code->origins, more->origins->data, more->origins->len);
}

SpOrigin sp_code_origin(const SpCode *code, int line)
{
    bool is_within = line >= 1 && (guint)line <= code->origins->len;
    return is_within ? g_array_index(code->origins, SpOrigin, line - 1) : (SpOrigin){0};
}

SpCode *sp_code_prefix(const SpCode *code, size_t bytes)
{
    g_autofree char *text = g_strndup(code->text->str, bytes);
    size_t length = strlen(text);
    while (length > 0 && !strchr(";,({}", text[length - 1]))
        length--;
    if (length > 0)
        text[length] = '\0';
    SpCode *prefix = sp_code_new();
    char *rest = text;
    for (int line = 1; rest; line++)
        sp_code_add_line(prefix, strsep(&rest, "\n"), sp_code_origin(code, line));
    return prefix;
}

// Code copied from a web page or a word processor has no-break and zero-width spaces.
static bool is_blank(const char *text)
{
    gunichar c = g_utf8_get_char_validated(text, -1);
    return c == '\v' || g_unichar_isspace(c) || g_unichar_type(c) == G_UNICODE_FORMAT;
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
        } else if (state == CODE && !g_ascii_isgraph(*c) && is_blank(c)) {
            g_string_append_c(code, ' ');
            c = g_utf8_next_char(c) - 1;
        } else if (state == CODE) {
            is_directive |= *c == '#';
            g_string_append_c(code, *c);
        }
    }
    return g_string_free(code, false);
}
