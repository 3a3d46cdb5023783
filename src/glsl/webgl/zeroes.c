#include "glsl/webgl/undefined.h"

#include <string.h>

enum { LONGEST_TYPE = 64 };

typedef struct {
    SpTokens *tokens;
    GHashTable *structures; // the names of those that have an sp_zero()
} Zeroing;

static bool can_zero(const Zeroing *zeroing, const SpToken *type)
{
    return sp_token_is_plain_type(type) || g_hash_table_contains(zeroing->structures, type->text);
}

// Adds a statement that zeroes a variable. `owner` goes before its name: "sp_it." for a member.
static void add_zeroing(GString *code, const SpToken *type, const char *owner, const SpToken *name)
{
    const SpToken *bracket = sp_token_array_bracket(type, name);
    g_autofree char *length = bracket ? sp_token_array_length(bracket) : NULL;
    if (bracket && !length)
        return;
    if (bracket)
        g_string_append_printf(code, " SP_EACH(%s)", length);
    const char *index = bracket ? "[sp_index]" : "";
    if (sp_token_is_plain_type(type))
        g_string_append_printf(code, " %s%s%s = %s(0);", owner, name->text, index, type->text);
    else
        g_string_append_printf(code, " sp_zero(%s%s%s);", owner, name->text, index);
}

// Zeroes the variables that a declaration leaves without a value: by an initializer if possible,
// or else by statements added to `code`. Returns the token that ends the declaration.
static SpToken *zero_declared(Zeroing *zeroing, const SpToken *type, SpToken *name,
                              const char *owner, GString *code)
{
    SpToken *end = name;
    for (; sp_token_is_name(name) && !sp_token_is(name->next, "(");
         name = sp_token_next_declared(name)) {
        end = sp_token_end_of_expression(name->next);
        if (end != sp_token_after_array(name))
            continue;
        if (*owner || sp_token_array_bracket(type, name) || !sp_token_is_plain_type(type))
            add_zeroing(code, type, owner, name);
        else
            sp_token_append(zeroing->tokens, name, " = %s(0)", type->text);
    }
    return end;
}

// Statements cannot stand outside a function, so for globals they go into a new function, which is
// called by the initializer of a dummy global.
static void zero_variables(Zeroing *zeroing, const SpToken *type, SpToken *name)
{
    g_autoptr(GString) code = g_string_new(NULL);
    SpToken *end = zero_declared(zeroing, type, name, "", code);
    ptrdiff_t number = end - zeroing->tokens->list;
    if (code->len == 0 || !sp_token_is(end, ";") || end->in_brackets)
        return;
    if (end->braces > 0)
        sp_token_append(zeroing->tokens, end, "%s", code->str);
    else
        sp_token_append(zeroing->tokens, end,
                        " bool sp_zero_%td() {%s return true; } bool sp_%td = sp_zero_%td();",
                        number, code->str, number, number);
}

// Gives a global structure its sp_zero(), and returns the brace that closes it.
static SpToken *zero_structure(Zeroing *zeroing, SpToken *open)
{
    const SpToken *name = open->previous, *keyword = name->previous;
    g_autoptr(GString) members = g_string_new(NULL);
    bool can_assign = true;
    SpToken *close = open;
    for (; *close->text && !sp_token_is(close, "}"); close++) {
        can_assign &= !g_str_has_prefix(close->text, "sampler");
        if (sp_token_starts_statement(close) && can_zero(zeroing, close))
            zero_declared(zeroing, close, sp_token_after_array(close), "sp_it.", members);
    }
    if (!can_assign || open->braces > 0 || !sp_token_is(keyword, "struct") ||
        strlen(name->text) > LONGEST_TYPE)
        return close;
    SpToken *end = sp_token_end_of_expression(close->next);
    while (sp_token_is(end, ","))
        end = sp_token_end_of_expression(end->next);
    g_hash_table_add(zeroing->structures, (char *)name->text);
    sp_token_append(zeroing->tokens, end, " void sp_zero(inout %s sp_it) {%s }", name->text,
                    members->str);
    sp_token_append(zeroing->tokens, end,
                    " %s sp_zero_%s() { %s sp_it; sp_zero(sp_it); return sp_it; }", name->text,
                    name->text, name->text);
    if (sp_token_starts_statement(keyword))
        zero_variables(zeroing, name, close->next);
    return close;
}

// `open` starts a function's body.
static void zero_function(Zeroing *zeroing, SpToken *open)
{
    const SpToken *parameters = open->previous->partner, *result = parameters->previous->previous;
    g_autoptr(GString) code = g_string_new(NULL);
    for (const SpToken *token = parameters; token < open; token++) {
        const SpToken *type = sp_token_type_after(token), *name = sp_token_after_array(type);
        if (sp_token_is(token, "out") && can_zero(zeroing, type) && sp_token_is_name(name))
            add_zeroing(code, type, "", name);
    }
    sp_token_append(zeroing->tokens, open, "%s", code->str);

    SpToken *close = open;
    while (*close->text && !(close->braces == 1 && sp_token_is(close, "}")))
        close++;
    if (sp_token_is_plain_type(result))
        sp_token_prepend(zeroing->tokens, close, " return %s(0); ", result->text);
    else if (can_zero(zeroing, result))
        sp_token_prepend(zeroing->tokens, close, " return sp_zero_%s(); ", result->text);
}

void sp_define_zeroes(SpTokens *tokens)
{
    g_autoptr(GHashTable) structures = g_hash_table_new(g_str_hash, g_str_equal);
    Zeroing zeroing = {tokens, structures};
    for (SpToken *token = tokens->list; *token->text; token = token->next) {
        const SpToken *before = token->previous;
        if (sp_token_is(token, "{") &&
            (sp_token_is(before, "struct") || sp_token_is(before->previous, "struct uniform")))
            token = zero_structure(&zeroing, token);
        else if (sp_token_is(token, "{") && sp_token_is_global(token) && sp_token_is(before, ")"))
            zero_function(&zeroing, token);
        else if (sp_token_starts_statement(token) && can_zero(&zeroing, token))
            zero_variables(&zeroing, token, sp_token_after_array(token));
    }
}
