// The "colors" objects of a Tailwind 3 config, as far as they are written out. No code is run.
#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "color/file/theme.h"

typedef struct {
    const char *text;
    int line;
    SpTheme *theme;
} Script;

static void advance(Script *script, size_t length)
{
    script->line += sp_count_lines(script->text, length);
    script->text += length;
}

// Passes spaces and comments, and returns the character after them.
static char peek(Script *script)
{
    for (size_t length;
         (length = strspn(script->text, " \t\n")) || (length = sp_comment_length(script->text));)
        advance(script, length);
    return *script->text;
}

static bool accept(Script *script, char sign)
{
    bool found = peek(script) == sign;
    advance(script, found);
    return found;
}

// The code up to the first of `stops` outside brackets and strings.
static char *read_code(Script *script, const char *stops)
{
    GString *code = g_string_new(NULL);
    int depth = 0;
    for (char next; (next = peek(script)) && (depth > 0 || !strchr(stops, next));) {
        depth += !!strchr("([{", next) - !!strchr(")]}", next);
        size_t length = sp_quoted_length(script->text);
        g_string_append_len(code, script->text, (gssize)length);
        advance(script, length);
    }
    return g_string_free(code, false);
}

// Takes the quotes off `code`, if it is one string.
static bool unquote(char *code)
{
    size_t length = strlen(code);
    if (length < 2 || !strchr("\"'`", *code) || sp_quoted_length(code) != length)
        return false;
    memmove(code, code + 1, length - 2);
    code[length - 2] = '\0';
    return true;
}

static void read_value(Script *script, const char *name)
{
    int line = script->line;
    g_autofree char *code = read_code(script, ",}");
    SpValueType type = unquote(code) ? SP_IS_COLOR : SP_SCRIPTED_COLOR;
    g_autoptr(GString) value = g_string_new(code);
    g_string_replace(value, "<alpha-value>", "1", 1);
    sp_theme_define(script->theme, name, value->str, type, line);
}

// Reads on from just after an object's '{'.
static void read_group(Script *script, const char *group, int depth)
{
    while (peek(script) && !accept(script, '}')) {
        g_autofree char *key = read_code(script, ":,}");
        unquote(key);
        g_autofree char *name = group ? g_strjoin(".", group, key, NULL) : g_strdup(key);
        // A key with no colon is a spread or a shorthand property, and is recorded as code.
        if (accept(script, ':') && depth < SP_MAX_JSON_DEPTH && accept(script, '{'))
            read_group(script, name, depth + 1);
        else
            read_value(script, name);
        accept(script, ',');
    }
}

bool sp_read_tailwind_config(SpPaletteReader *reader, const char *text, GError **error)
{
    g_autoptr(SpTheme) theme = sp_theme_new();
    Script script = {text, 1, theme};
    bool has_colors = false;
    while (peek(&script)) {
        size_t length = strspn(script.text, G_CSET_a_2_z G_CSET_A_2_Z "_");
        length = length ? length : sp_quoted_length(script.text);
        g_autofree char *word = g_strndup(script.text, length);
        advance(&script, length);
        unquote(word);
        if (g_str_equal(word, "colors") && (accept(&script, ':') || accept(&script, '=')) &&
            accept(&script, '{')) {
            has_colors = true;
            read_group(&script, NULL, 0);
        }
    }
    if (!has_colors)
        return sp_fail_input(error,
                             "%s has no 'colors: {...}' written out, and JavaScript is not run; "
                             "save the colours as JSON or as CSS variables",
                             reader->path);
    return sp_theme_add_colors(theme, reader, error);
}
