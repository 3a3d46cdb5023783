#include "glsl/webgl/diagnostic.h"

#include <string.h>

#include "glsl/webgl/rewrite.h"

enum { MOST_ERRORS = 5, LONGEST_QUOTE = 160 };

static void quote_line(GString *message, SpOrigin origin)
{
    const char *start = origin.file.text;
    for (int line = 1; line < origin.line && strchr(start, '\n'); line++)
        start = strchr(start, '\n') + 1;
    g_autofree char *cut = g_strndup(start, MIN(strcspn(start, "\n"), LONGEST_QUOTE));
    g_autofree char *quote = g_utf8_make_valid(cut, -1);
    for (char *c = quote; *c; c++)
        if (g_ascii_iscntrl(*c))
            *c = ' ';
    g_string_append_printf(message, "\n%5d | %s", origin.line, g_strchomp(quote));
}

// Lines in the code that we put around a shader would mean nothing to its author.
static bool is_users(SpOrigin origin)
{
    return origin.file.name &&
           !(origin.file.is_builtin && g_str_has_prefix(origin.file.name, "webgl/"));
}

static int users_lines_before(const SpCode *code, int line)
{
    int count = 0;
    for (int i = 1; i < line && i <= (int)code->origins->len; i++)
        count += is_users(sp_code_origin(code, i));
    return count;
}

SpDiagnostic sp_diagnostic_from_log(const SpCode *code, const char *driver_log, const char *name)
{
    g_autofree char *log = sp_restore_names(driver_log);
    // Mesa writes "0:12(5): error: what", NVIDIA "0(12) : error C1008: what", and most others
    // "ERROR: 0:12: what".
    g_autoptr(GRegex) pattern =
        g_regex_new("^(?|\\d+:(\\d+)\\(\\d+\\): (?:preprocessor )?error|\\d+\\((\\d+)\\) ?: error "
                    "\\w+|ERROR: \\d+:(\\d+)): *(?:#error +)?(.*)",
                    G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    GString *message = g_string_new(NULL);
    int count = 0, previous = -1;
    SpDiagnostic diagnostic = {
        .reach = G_MAXINT}; // if no line is at fault, it compiled and failed to link
    for (g_regex_match(pattern, log, 0, &match); g_match_info_matches(match) && count < MOST_ERRORS;
         g_match_info_next(match, NULL)) {
        g_autofree char *number = g_match_info_fetch(match, 1);
        g_autofree char *what = g_match_info_fetch(match, 2);
        int line = (int)g_ascii_strtoll(number, NULL, 10);
        if (line == previous) // further errors on a line follow from its first
            continue;
        previous = line;
        SpOrigin origin = sp_code_origin(code, line);
        if (count++ > 0) {
            g_string_append_c(message, '\n');
        } else {
            diagnostic.reach = users_lines_before(code, line);
            // A parser runs out of memory on brackets that are nested thousands deep.
            diagnostic.is_users_syntax = is_users(origin) && (strstr(what, "syntax error") ||
                                                              strstr(what, "memory exhausted"));
        }
        if (is_users(origin)) {
            g_string_append_printf(message, "%s:%d: %.300s", origin.file.name, origin.line, what);
            quote_line(message, origin);
        } else {
            g_string_append_printf(message, "%s: %.300s", name, what);
        }
    }
    if (count == 0)
        g_string_printf(message, "%s: %.600s", name, log);
    diagnostic.message = g_strchomp(g_string_free(message, false));
    return diagnostic;
}

void sp_diagnostic_clear(SpDiagnostic *diagnostic)
{
    g_clear_pointer(&diagnostic->message, g_free);
}
