#include "glsl/tokens.h"

#include <string.h>

// How deep a place in the code lies.
typedef struct {
    int braces, parentheses;
} Depth;

static bool is_word_character(char c)
{
    return g_ascii_isalnum(c) || c == '_';
}

static size_t token_length(const char *start)
{
    bool is_number = g_ascii_isdigit(start[*start == '.']);
    const char *end = start;
    while (is_word_character(*end) || (is_number && *end == '.'))
        end++;
    return MAX((size_t)(end - start), 1);
}

static GArray *split(const char *text, GStringChunk *strings)
{
    GArray *list = g_array_new(false, false, sizeof(SpToken));
    SpToken token = {.line = 1};
    bool starts_line = true;
    for (const char *c = text; *c;) {
        size_t length = token_length(c);
        if (*c == '\n') {
            token = (SpToken){.line = token.line + 1};
            starts_line = true;
        } else if (*c == ' ' || *c == '\t') {
            token.is_spaced = true;
        } else {
            token.in_directive |= starts_line && *c == '#';
            token.text = g_string_chunk_insert_len(strings, c, (gssize)length);
            g_array_append_val(list, token);
            token.is_spaced = starts_line = false;
        }
        c += length;
    }
    token = (SpToken){.text = ""};
    return g_array_append_val(list, token);
}

static void link_tokens(SpToken *list, SpToken *end)
{
    SpToken *last_code = end;
    for (SpToken *token = list; token < end; token++) {
        bool continues_line = token > list && token[-1].line == token->line;
        token->previous = !token->in_directive ? last_code : continues_line ? token - 1 : end;
        token->previous->next = token;
        token->next = token->partner = end;
        last_code = token->in_directive ? last_code : token;
    }
    end->previous = end->next = end->partner = end;
}

static void pair_brackets(SpToken *list)
{
    g_autoptr(GPtrArray) in_code = g_ptr_array_new();
    g_autoptr(GPtrArray) in_directive = g_ptr_array_new();
    for (SpToken *token = list; *token->text; token++) {
        GPtrArray *open = token->in_directive ? in_directive : in_code;
        if (!*token->previous->text)
            g_ptr_array_set_size(open, 0);
        if (sp_token_is(token, "( [")) {
            g_ptr_array_add(open, token);
        } else if (sp_token_is(token, ") ]") && open->len > 0) {
            token->partner = g_ptr_array_steal_index(open, open->len - 1);
            token->partner->partner = token;
        }
    }
}

// Each branch of an #if starts at the depth that the first did.
static void follow_condition(const SpToken *keyword, GArray *conditions, Depth *depth)
{
    if (sp_token_is(keyword, "if ifdef ifndef"))
        g_array_append_val(conditions, *depth);
    else if (sp_token_is(keyword, "else elif") && conditions->len > 0)
        *depth = g_array_index(conditions, Depth, conditions->len - 1);
    else if (sp_token_is(keyword, "endif") && conditions->len > 0)
        g_array_set_size(conditions, conditions->len - 1);
}

static void measure_depths(SpToken *list)
{
    g_autoptr(GArray) conditions = g_array_new(false, false, sizeof(Depth));
    Depth depth = {0};
    for (SpToken *token = list; *token->text; token++) {
        token->braces = depth.braces;
        token->in_parentheses = depth.parentheses > 0;
        token->is_conditional = conditions->len > 0;
        char c = *token->text;
        if (!token->in_directive) {
            depth.braces = MAX(depth.braces + (c == '{') - (c == '}'), 0);
            depth.parentheses = MAX(depth.parentheses + (c == '(') - (c == ')'), 0);
        } else if (!*token->previous->text) {
            follow_condition(token->next, conditions, &depth);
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
    pair_brackets(list);
    measure_depths(list);
    return (SpTokens){list, strings};
}

void sp_tokens_clear(SpTokens *tokens)
{
    g_clear_pointer(&tokens->list, g_free);
    g_clear_pointer(&tokens->strings, g_string_chunk_free);
}

void sp_tokens_edit(SpTokens *tokens, SpToken *token, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    token->text = g_string_chunk_insert(tokens->strings, text);
}

void sp_tokens_write(const SpTokens *tokens, const SpCode *from, SpCode *to)
{
    g_autoptr(GString) line = g_string_new(NULL);
    for (const SpToken *token = tokens->list; *token->text; token++) {
        g_string_append(g_string_append(line, token->is_spaced ? " " : ""), token->text);
        if (token[1].line == token->line)
            continue;
        for (char *rest = line->str; rest;)
            sp_code_add_line(to, strsep(&rest, "\n"), sp_code_origin(from, token->line));
        g_string_truncate(line, 0);
    }
}

bool sp_token_is(const SpToken *token, const char *words)
{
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

bool sp_token_is_global(const SpToken *token)
{
    return !token->in_directive && !token->in_parentheses && token->braces == 0;
}

SpToken *sp_token_type_after(const SpToken *qualifier)
{
    SpToken *next = qualifier->next;
    return sp_token_is(next, "highp mediump lowp") ? next->next : next;
}

SpToken *sp_token_next_declared(const SpToken *name)
{
    SpToken *token = name->next;
    // Two names in a row start another declaration, after a missing semicolon.
    while (*token->text && !sp_token_is(token, ", ; { } )") &&
           !(sp_token_is_name(token) && sp_token_is_name(token->next)))
        token = sp_token_is(token, "( [") ? token->partner->next : token->next;
    bool has_more = sp_token_is(token, ",") && sp_token_is_name(token->next);
    return has_more ? token->next : name->partner;
}

bool sp_token_starts_statement(const SpToken *token)
{
    const SpToken *before = token->previous;
    if (sp_token_is(before, "highp"))
        before = before->previous;
    // The first character alone, since an edit may have added to it.
    return !*before->text || strchr(";{}", *before->text) ||
           (sp_token_is(before, "(") && sp_token_is(before->previous, "for"));
}

bool sp_token_is_plain_type(const SpToken *token)
{
    return sp_token_is(token, "float vec2 vec3 vec4 int ivec2 ivec3 ivec4 uint uvec2 uvec3 uvec4 "
                              "bool bvec2 bvec3 bvec4 mat2 mat3 mat4 mat2x2 mat2x3 mat2x4 mat3x2 "
                              "mat3x3 mat3x4 mat4x2 mat4x3 mat4x4");
}

void sp_token_erase(SpToken *first, const SpToken *last)
{
    for (SpToken *token = first; *token->text && token != last->next; token = token->next)
        token->text = " ";
}
