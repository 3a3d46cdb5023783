// The variables of CSS and SCSS, with Tailwind 4's @theme.
#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "color/file/theme.h"

enum { LONGEST_SCOPE = 200, MOST_NESTING = 64 };

static const char ROOT[] =
    "^@(theme|layer)\\b|(^|,)\\s*(:where\\()?(:root|:host|html|body|\\*)\\)?\\s*(,|$)";
static const char NEGATION[] = ":not\\([^()]*\\)";
static const char DECLARATION[] = "(?s)^((?:--|\\$)[^\\s:]+)\\s*:(.*)";

// A scope is the selectors and at-rules round a variable, such as ".dark". The root's is empty.
typedef struct {
    const char *scope, *name, *value;
    int line;
} Variable;

typedef struct {
    GArray *variables;
    GStringChunk *texts;
    char scopes[MOST_NESTING + 1][4 * LONGEST_SCOPE + 1]; // a character has up to 4 bytes
    int depth;
} Sheet;

static void open_block(Sheet *sheet, const char *selector)
{
    // ":root:not(.dark)" says nothing about the dark theme.
    g_autofree char *plain =
        g_regex_replace_literal(sp_regex(NEGATION), selector, -1, 0, "", 0, NULL);
    bool is_root = g_regex_match(sp_regex(ROOT), plain, 0, NULL);
    g_autofree char *scope =
        g_strjoin(" ", sheet->scopes[sheet->depth], is_root ? "" : plain, NULL);
    g_utf8_strncpy(sheet->scopes[++sheet->depth], g_strstrip(g_strdelimit(scope, "\n", ' ')),
                   LONGEST_SCOPE);
}

static void add_statement(Sheet *sheet, const char *statement, int line)
{
    g_autoptr(GMatchInfo) match = NULL;
    const char *scope = sheet->scopes[sheet->depth];
    // @supports repeats a colour for wide-gamut screens or newer browsers, so it is skipped.
    if (strstr(scope, "@supports") || !g_regex_match(sp_regex(DECLARATION), statement, 0, &match))
        return;
    g_autofree char *name = g_match_info_fetch(match, 1), *value = g_match_info_fetch(match, 2);
    Variable variable = {g_string_chunk_insert_const(sheet->texts, scope),
                         g_string_chunk_insert(sheet->texts, name),
                         g_string_chunk_insert(sheet->texts, value), line};
    g_array_append_val(sheet->variables, variable);
}

// The length of the token at `text`, inside which braces and semicolons are plain text: a string, a
// url(), SCSS's #{...} or one byte.
static size_t token_length(const char *text)
{
    if (g_str_has_prefix(text, "#{") || g_str_has_prefix(text, "url(")) {
        size_t length = strcspn(text, *text == '#' ? "}\n" : ")\"'\n");
        return length + (text[length] == '}');
    }
    return sp_quoted_length(text);
}

static bool scan(Sheet *sheet, const char *text, const SpPaletteReader *reader, GError **error)
{
    g_autoptr(GString) statement = g_string_new(NULL);
    int line = 1, first_line = 1;
    for (size_t length; *text; line += sp_count_lines(text, length), text += length) {
        if ((length = sp_comment_length(text)) > 0)
            continue;
        length = token_length(text);
        first_line = statement->len ? first_line : line;
        if (!strchr("{};", *text)) {
            if (statement->len > 0 || !g_ascii_isspace(*text))
                g_string_append_len(statement, text, (gssize)length);
            continue;
        }
        if (!sp_check_count(reader->path, sheet->variables->len, SP_MAX_PALETTE_ITEMS, "variables",
                            error))
            return false;
        if (*text == '{' && sheet->depth == MOST_NESTING)
            return sp_fail_input(error, "%s:%d: blocks are nested past the limit of %d",
                                 reader->path, line, MOST_NESTING);
        if (*text == '{')
            open_block(sheet, g_strchomp(statement->str));
        else
            add_statement(sheet, statement->str, first_line);
        sheet->depth -= *text == '}' && sheet->depth > 0;
        g_string_truncate(statement, 0);
    }
    add_statement(sheet, statement->str, first_line);
    return true;
}

// The scope that has the words of `name` in it, or NULL. If several do, the block with the most
// variables is taken, so that "dark" finds the theme ".dark" and not the component ".table-dark".
static const char *find_scope(const GArray *variables, const char *name)
{
    g_autofree char *key = sp_name_key(name), *words = g_strdup_printf("-%s-", key);
    const Variable *all = (Variable *)variables->data;
    const char *best = NULL;
    for (guint start = 0, end = 0, most = 0; *key && start < variables->len; start = end) {
        while (end < variables->len && all[end].scope == all[start].scope)
            end++;
        g_autofree char *own = sp_name_key(all[start].scope);
        g_autofree char *own_words = g_strdup_printf("-%s-", own);
        if (end - start > most && strstr(own_words, words)) {
            most = end - start;
            best = all[start].scope;
        }
    }
    return best;
}

// With no theme named: the root, or else the only scope there is.
static const char *default_scope(const GArray *variables, const char *path, GError **error)
{
    const char *first = variables->len ? g_array_index(variables, Variable, 0).scope : "";
    const char *other = NULL;
    for (guint i = 0; i < variables->len; i++) {
        const char *scope = g_array_index(variables, Variable, i).scope;
        if (*scope == '\0')
            return scope;
        other = other || scope == first ? other : scope;
    }
    if (other)
        sp_fail_input(error,
                      "%s has several themes, such as '%.80s' and '%.80s'; choose one by a word "
                      "of its selector, as in '%s#WORD'",
                      path, first, other, path);
    return other ? NULL : first;
}

// Takes the theme off the front of a choice like "dark:primary,accent".
static const char *choose_scope(const GArray *variables, SpPaletteReader *reader, GError **error)
{
    size_t length = strcspn(reader->choice, ":");
    bool has_colon = reader->choice[length] == ':';
    g_autofree char *name = g_strndup(reader->choice, length);
    const char *scope = find_scope(variables, name);
    if (scope) {
        reader->choice += length + has_colon;
        return scope;
    }
    if (has_colon) {
        sp_fail_input(error, "%s has no variables under a selector with '%.80s' in it",
                      reader->path, name);
        return NULL;
    }
    scope = reader->prefers_dark ? find_scope(variables, "dark") : NULL;
    return scope ? scope : default_scope(variables, reader->path, error);
}

static void define_scope(SpTheme *theme, const GArray *variables, const char *scope)
{
    for (guint i = 0; i < variables->len; i++) {
        const Variable *variable = &g_array_index(variables, Variable, i);
        g_autofree char *value = g_strndup(variable->value, strcspn(variable->value, "!"));
        bool is_overridden =
            strstr(variable->value, "!default") && sp_theme_defines(theme, variable->name);
        if (g_str_equal(variable->scope, scope) && !is_overridden)
            sp_theme_define(theme, variable->name, value, SP_MAYBE_COLOR, variable->line);
    }
}

bool sp_read_stylesheet(SpPaletteReader *reader, const char *text, GError **error)
{
    g_autoptr(GArray) variables = g_array_new(false, false, sizeof(Variable));
    g_autoptr(GStringChunk) texts = g_string_chunk_new(4096);
    Sheet sheet = {variables, texts, .scopes = {""}};
    const char *scope;
    if (!scan(&sheet, text, reader, error) || !(scope = choose_scope(variables, reader, error)))
        return false;
    g_autoptr(SpTheme) theme = sp_theme_new();
    define_scope(theme, variables, "");
    if (*scope)
        define_scope(theme, variables, scope);
    return sp_theme_add_colors(theme, reader, error);
}
