#include "glsl/tokens.h"

#include <math.h>
#include <string.h>

static bool is_word_character(char c)
{
    return g_ascii_isalnum(c) || c == '_';
}

static size_t operator_length(const char *c)
{
    if ((guchar)*c > SCHAR_MAX) // keep a UTF-8 character whole, for error messages
        return (size_t)(g_utf8_find_next_char(c, NULL) - c);
    bool is_double = c[0] == c[1] && strchr("+-<>&|^#", *c);
    if (is_double)
        return strchr("<>", *c) && c[2] == '=' ? 3 : 2;
    return c[1] == '=' && strchr("+-*/%<>&|^=!", *c) ? 2 : 1;
}

static size_t token_length(const char *start)
{
    bool is_number = g_ascii_isdigit(start[*start == '.']);
    bool is_decimal = is_number && g_ascii_tolower(start[1]) != 'x';
    const char *end = start;
    while (is_word_character(*end) || (is_number && *end == '.') ||
           (is_decimal && (*end == '+' || *end == '-') && g_ascii_tolower(end[-1]) == 'e'))
        end++;
    return end > start ? (size_t)(end - start) : operator_length(start);
}

static GArray *split(const char *text, GStringChunk *strings)
{
    GArray *list = g_array_new(false, false, sizeof(SpToken));
    SpToken token = {.line = 1};
    for (const char *c = text; *c;) {
        size_t length = token_length(c);
        token.line += *c == '\n';
        if (!g_ascii_isspace(*c)) {
            token.text = g_string_chunk_insert_len(strings, c, (gssize)length);
            g_array_append_val(list, token);
        }
        token.is_spaced = g_ascii_isspace(*c);
        c += length;
    }
    token = (SpToken){.text = ""};
    return g_array_append_val(list, token);
}

static void link_tokens(SpToken *list, SpToken *end)
{
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    int braces = 0;
    end->previous = end->next = end->partner = end;
    for (SpToken *token = list; token < end; token++) {
        token->previous = token > list ? token - 1 : end;
        token->next = token + 1;
        token->partner = end;
        token->braces = braces;
        token->in_brackets = open->len > 0;
        char c = *token->text;
        braces = MAX(braces + (c == '{') - (c == '}'), 0);
        if (c == '(' || c == '[') {
            g_ptr_array_add(open, token);
        } else if ((c == ')' || c == ']') && open->len > 0) {
            token->partner = g_ptr_array_steal_index(open, open->len - 1);
            token->partner->partner = token;
        }
    }
}

SpTokens sp_tokens_read(const SpCode *code)
{
    GStringChunk *strings = g_string_chunk_new(code->text->len + 1);
    GArray *array = split(code->text->str, strings);
    guint count = array->len - 1;
    SpToken *list = (SpToken *)g_array_free(array, false);
    link_tokens(list, list + count);
    return (SpTokens){list, strings, g_array_ref(code->origins)};
}

void sp_tokens_clear(SpTokens *tokens)
{
    for (SpToken *token = tokens->list; *token->text; token++) {
        g_slist_free(token->before);
        g_slist_free(token->after);
    }
    g_free(tokens->list);
    g_array_unref(tokens->origins);
    g_string_chunk_free(tokens->strings);
}

void sp_token_insert(SpTokens *tokens, SpToken *token, bool is_after, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    GSList **edits = is_after ? &token->after : &token->before;
    if (*token->text)
        *edits = g_slist_prepend(*edits, g_string_chunk_insert(tokens->strings, text));
}

void sp_token_replace(SpToken *first, const SpToken *last, const char *text)
{
    for (SpToken *token = first; token <= last && *token->text; token++)
        token->replacement = token == first ? text : "";
}

static void write_edit(void *text, void *line)
{
    g_string_append(line, text);
}

void sp_tokens_write(const SpTokens *tokens, SpCode *to)
{
    g_autoptr(GString) line = g_string_new(NULL);
    for (const SpToken *token = tokens->list; *token->text; token++) {
        g_autoptr(GSList) after = g_slist_reverse(g_slist_copy(token->after));
        g_string_append(line, token->is_spaced ? " " : "");
        g_slist_foreach(token->before, write_edit, line);
        g_string_append(line, token->replacement ? token->replacement : token->text);
        g_slist_foreach(after, write_edit, line);
        if (token->next->line != token->line) {
            sp_code_add_line(to, line->str,
                             sp_code_origin(&(SpCode){.origins = tokens->origins}, token->line));
            g_string_truncate(line, 0);
        }
    }
}

bool sp_token_is(const SpToken *token, const char *words)
{
    if (!strchr(words, *token->text)) // this settles most calls, and is several times quicker
        return false;
    for (const char *word = words; *word; word += *word == ' ') {
        const char *c = token->text;
        for (; *word != ' ' && *word && *word == *c; word++)
            c++;
        if (!*c && (*word == ' ' || !*word))
            return true;
        while (*word && *word != ' ')
            word++;
    }
    return false;
}

bool sp_token_is_name(const SpToken *token)
{
    return g_ascii_isalpha(*token->text) || *token->text == '_';
}

double sp_token_number(const SpToken *token)
{
    if (!g_ascii_isdigit(token->text[*token->text == '.']))
        return NAN;
    char *end;
    double number = (double)g_ascii_strtoull(token->text, &end, 0);
    if (end[g_ascii_tolower(*end) == 'u'] == '\0')
        return number;
    number = g_ascii_strtod(token->text, &end);
    return end[g_ascii_tolower(*end) == 'f'] == '\0' ? number : NAN;
}

bool sp_token_is_plain_type(const SpToken *token)
{
    return sp_token_is(token, "float vec2 vec3 vec4 int ivec2 ivec3 ivec4 uint uvec2 uvec3 uvec4 "
                              "bool bvec2 bvec3 bvec4 mat2 mat3 mat4 mat2x2 mat2x3 mat2x4 mat3x2 "
                              "mat3x3 mat3x4 mat4x2 mat4x3 mat4x4");
}

bool sp_token_is_global(const SpToken *token)
{
    return !token->in_brackets && token->braces == 0;
}

bool sp_token_starts_statement(const SpToken *token)
{
    const SpToken *before = token->previous;
    if (sp_token_is(before, "highp"))
        before = before->previous;
    return !*before->text || sp_token_is(before, "; { }") ||
           (sp_token_is(before, "(") && sp_token_is(before->previous, "for"));
}

SpToken *sp_token_after_array(const SpToken *token)
{
    return sp_token_is(token->next, "[") ? token->next->partner->next : token->next;
}

const SpToken *sp_token_array_bracket(const SpToken *type, const SpToken *name)
{
    const SpToken *bracket = sp_token_is(name->next, "[") ? name->next : type->next;
    return sp_token_is(bracket, "[") ? bracket : NULL;
}

char *sp_token_array_length(const SpToken *bracket)
{
    enum { MOST_BYTES = 256 }; // it may be copied to each use of the array
    GString *text = g_string_new(NULL);
    for (const SpToken *word = bracket->next; word < bracket->partner && text->len <= MOST_BYTES;
         word++)
        g_string_append_printf(text, " %.*s", MOST_BYTES, word->text);
    return g_string_free(text, text->len > MOST_BYTES);
}

SpToken *sp_token_end_of_expression(const SpToken *first)
{
    SpToken *token = (SpToken *)first;
    // Two names in a row start another declaration, after a missing semicolon.
    while (*token->text && !sp_token_is(token, ", ; { } ) ]") &&
           !(sp_token_is_name(token) && sp_token_is_name(token->next)))
        token = sp_token_is(token, "( [") ? token->partner->next : token->next;
    return token;
}

SpToken *sp_token_type_after(const SpToken *qualifier)
{
    SpToken *next = qualifier->next;
    SpToken *type = sp_token_is(next, "highp mediump lowp") ? next->next : next;
    return sp_token_is_name(type) || !sp_token_is_name(qualifier) ? type : qualifier->partner;
}

SpToken *sp_token_next_declared(const SpToken *name)
{
    const SpToken *end = sp_token_end_of_expression(name->next);
    // In "f(float a, float b)", what follows the comma is another declaration.
    bool has_next =
        sp_token_is(end, ",") && sp_token_is_name(end->next) && !sp_token_is_name(end->next->next);
    return has_next ? end->next : name->partner;
}
