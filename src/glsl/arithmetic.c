#include "glsl/undefined.h"

#include <string.h>

// Built-in functions that have a twin in defined.glsl.
#define TWINNED "smoothstep pow atan"

// A constant expression may call only built-in functions, so nothing in one can be edited.
typedef struct {
    SpTokens *tokens;
    bool *is_constant;        // for each token
    GHashTable *macros;       // the names of all
    GHashTable *in_constants; // the names that constant expressions use
} Survey;

static bool starts_definition(const SpToken *token)
{
    return sp_token_is(token, "#") && sp_token_is(token->next, "define");
}

static void mark_constant(Survey *survey, const SpToken *token)
{
    survey->is_constant[token - survey->tokens->list] = true;
    g_hash_table_add(survey->in_constants, (char *)token->text);
}

static void survey_code(Survey *survey)
{
    bool in_constant = false;
    const SpToken *bracket_end = survey->tokens->list;
    for (const SpToken *token = survey->tokens->list; *token->text; token++) {
        if (token->in_directive)
            continue;
        if (sp_token_is(token, "const case ; {"))
            in_constant = sp_token_is_name(token);
        if (sp_token_is(token, "[") && *token->partner->text)
            bracket_end = MAX(bracket_end, token->partner);
        if (in_constant || token->braces == 0 || token < bracket_end)
            mark_constant(survey, token);
    }
}

static bool has_word(const SpToken *token, const char *word)
{
    while (*token->text && !sp_token_is(token, word))
        token = token->next;
    return *token->text;
}

// From the last to the first, since a macro mostly builds on those before it.
static void survey_directives(Survey *survey, const SpToken *end)
{
    for (const SpToken *line = end - 1; line >= survey->tokens->list; line--) {
        if (!line->in_directive || *line->previous->text)
            continue;
        const char *name = line->next->next->text;
        bool is_constant = !starts_definition(line) || has_word(line, "const") ||
                           g_hash_table_contains(survey->in_constants, name);
        if (starts_definition(line))
            g_hash_table_add(survey->macros, (char *)name);
        for (const SpToken *word = line; is_constant && *word->text; word = word->next)
            mark_constant(survey, word);
    }
}

static void wrap(Survey *survey, const char *function, SpToken *first, SpToken *last)
{
    sp_tokens_edit(survey->tokens, first, " %s(%s", function, first->text);
    sp_tokens_edit(survey->tokens, last, "%s)", last->text);
}

// The last token of the operand that starts at `first`, or NULL if it is a number or is not sure.
// A macro may stand for more than one operand.
static SpToken *end_of_operand(const Survey *survey, SpToken *first)
{
    bool is_group = sp_token_is(first, "(");
    if (!is_group && (!sp_token_is_name(first) || first->in_directive ||
                      g_hash_table_contains(survey->macros, first->text)))
        return NULL;
    SpToken *last = is_group ? first->partner : first;
    while (sp_token_is(last->next, "( [ ."))
        last = sp_token_is(last->next, ".") ? last->next->next : last->next->partner;
    const SpToken *after = last->next;
    bool is_counted = sp_token_is(after, "+ -") && sp_token_is(after->next, after->text);
    bool is_open = g_hash_table_contains(survey->macros, last->text);
    return *last->text && !is_counted && !is_open ? last : NULL;
}

// The last token before the comma, semicolon or closing bracket that ends an expression; or NULL.
static SpToken *end_of_expression(const Survey *survey, SpToken *first)
{
    SpToken *token = first;
    for (; !sp_token_is(token, ", ; )"); token = token->next) {
        if (!*token->text || sp_token_is(token, "{ } ] = :") || token->next != token + 1 ||
            g_hash_table_contains(survey->macros, token->text))
            return NULL;
        token = sp_token_is(token, "( [") ? token->partner : token;
    }
    return token == first ? NULL : token->previous;
}

static bool is_zero(const SpToken *token)
{
    return strchr(token->text, '.') && token->text[strspn(token->text, "0.f")] == '\0';
}

typedef struct {
    const char *function;
    SpToken *first, *last;
} Wrapping;

static void plan(GArray *wrappings, const char *function, SpToken *first, SpToken *last)
{
    if (last)
        g_array_append_vals(wrappings, &(Wrapping){function, first, last}, 1);
}

static void plan_division(const Survey *survey, const SpToken *slash, GArray *wrappings)
{
    bool assigns = sp_token_is(slash->next, "=");
    SpToken *first = assigns ? slash->next->next : slash->next;
    SpToken *last = assigns          ? end_of_expression(survey, first)
                    : is_zero(first) ? first
                                     : end_of_operand(survey, first);
    plan(wrappings, "sp_divisor", first, last);
}

static void plan_conversion(const Survey *survey, const SpToken *open, GArray *wrappings)
{
    for (const SpToken *before = open; sp_token_is(before, before == open ? "(" : ",");) {
        SpToken *last = end_of_expression(survey, before->next);
        if (!last)
            return;
        plan(wrappings, "sp_unsigned", before->next, last);
        before = last->next;
    }
}

static void rename_function(Survey *survey, SpToken *token)
{
    const SpToken *argument = token->next->next;
    bool is_call = sp_token_is(token->next, "(") || token->in_directive;
    // People write clamp(0., 1., x).
    bool is_swapped = sp_token_is(token, "clamp") && strchr(argument->text, '.') &&
                      sp_token_is(argument->next, ",");
    if (is_call && (sp_token_is(token, TWINNED) || is_swapped) &&
        !g_hash_table_contains(survey->macros, token->text))
        sp_tokens_edit(survey->tokens, token, "sp_%s", token->text);
}

void sp_define_arithmetic(SpTokens *tokens)
{
    SpToken *end = tokens->list;
    while (*end->text)
        end++;
    g_autofree bool *is_constant = g_new0(bool, end - tokens->list);
    g_autoptr(GHashTable) macros = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) in_constants = g_hash_table_new(g_str_hash, g_str_equal);
    Survey survey = {tokens, is_constant, macros, in_constants};
    survey_code(&survey);
    survey_directives(&survey, end);

    // Wrapping changes brackets, so it waits until all that depends on them is found.
    g_autoptr(GArray) wrappings = g_array_new(false, false, sizeof(Wrapping));
    for (SpToken *token = tokens->list; token < end; token++) {
        if (is_constant[token - tokens->list])
            continue;
        if (sp_token_is(token, "/"))
            plan_division(&survey, token, wrappings);
        else if (sp_token_is(token, "uint uvec2 uvec3 uvec4") && !token->in_directive)
            plan_conversion(&survey, token->next, wrappings);
        else
            rename_function(&survey, token);
    }
    // From the inside out.
    for (guint i = wrappings->len; i-- > 0;) {
        Wrapping wrapping = g_array_index(wrappings, Wrapping, i);
        wrap(&survey, wrapping.function, wrapping.first, wrapping.last);
    }
}
