#include "glsl/undefined.h"

// Built-in functions that have a twin in webgl/defined.glsl.
#define REDEFINED "smoothstep"

// Mesa's glsl_zero_init zeroes a variable once, not on each round of a loop, and other drivers
// have no such setting.
static void zero_variables(SpTokens *tokens)
{
    bool in_members = false;
    for (SpToken *token = tokens->list; *token->text; token++) {
        if (token->in_directive)
            continue;
        if (sp_token_is(token, "{ }"))
            in_members = sp_token_is(token, "{") && sp_token_is_name(token->previous) &&
                         !sp_token_is(token->previous, "else do") &&
                         (sp_token_is(token->previous, "struct") ||
                          sp_token_is(token->previous->previous, "struct uniform"));
        if (in_members || !sp_token_starts_statement(token) || !sp_token_is_plain_type(token))
            continue;
        for (SpToken *name = token->next; sp_token_is_name(name) && !sp_token_is(name->next, "(");
             name = sp_token_next_declared(name))
            if (sp_token_is(name->next, ", ;"))
                sp_tokens_edit(tokens, name, "%s = %s(0)", name->text, token->text);
    }
}

static void zero_out_parameters(SpTokens *tokens)
{
    g_autoptr(GString) zeroes = g_string_new(NULL);
    for (SpToken *token = tokens->list; *token->text; token++) {
        if (token->in_directive || token->braces > 0)
            continue;
        const SpToken *type = sp_token_type_after(token), *name = type->next;
        if (sp_token_is(token, "out") && sp_token_is(name->next, ", )")) {
            if (sp_token_is_plain_type(type))
                g_string_append_printf(zeroes, " %s = %s(0);", name->text, type->text);
            else
                g_string_append_printf(zeroes, " { %s sp_zero; %s = sp_zero; }", type->text,
                                       name->text);
        } else if (sp_token_is(token, "{ ;")) {
            if (sp_token_is(token, "{") && zeroes->len > 0)
                sp_tokens_edit(tokens, token, "{%s", zeroes->str);
            g_string_truncate(zeroes, 0);
        }
    }
}

// A constant may call only the real built-in functions.
static void redefine_functions(SpTokens *tokens)
{
    bool in_constant = false;
    for (SpToken *token = tokens->list; *token->text; token++) {
        if (!token->in_directive && sp_token_is(token, "const ; {"))
            in_constant = sp_token_is(token, "const");
        if (sp_token_is(token, REDEFINED) && (token->in_directive || !in_constant))
            sp_tokens_edit(tokens, token, "sp_%s", token->text);
    }
}

void sp_define_undefined(SpTokens *tokens)
{
    redefine_functions(tokens);
    zero_variables(tokens);
    zero_out_parameters(tokens);
}
