#include "glsl/webgl/undefined.h"

#include <string.h>

// Built-in functions that defined.glsl replaces with sp_NAME.
#define REPLACED_FUNCTIONS "smoothstep pow atan"

static void wrap(SpTokens *tokens, const char *function, SpToken *first, SpToken *end)
{
    if (first >= end || !*end->text)
        return;
    sp_token_prepend(tokens, first, "%s(", function);
    sp_token_append(tokens, end->previous, ")");
}

// The token after the operand that starts at `first`.
static SpToken *end_of_operand(SpToken *first)
{
    SpToken *end = first;
    while (sp_token_is(end, "+ - ++ --"))
        end = end->next;
    end = sp_token_is(end, "(") ? end : end->next;
    while (sp_token_is(end, "( [ . ++ --"))
        end = sp_token_is(end, "( [") ? end->partner->next
              : sp_token_is(end, ".") ? end->next->next
                                      : end->next;
    return end;
}

static bool is_float(const SpToken *token)
{
    return !sp_token_is_name(token) && strchr(token->text, '.');
}

// The "+=" or "-=" in "for (float x = 0.; x < 1.; x += .1)", or NULL.
static SpToken *find_float_increment(const SpToken *loop)
{
    const SpToken *open = loop->next, *type = sp_token_type_after(open);
    SpToken *token = open->partner;
    while (*token->text && token > open && !sp_token_is(token, ";"))
        token = sp_token_is(token->previous, ") ]") ? token->previous->partner : token->previous;
    bool is_increment = sp_token_is(type, "float") &&
                        g_str_equal(token->next->text, type->next->text) &&
                        sp_token_is(token->next->next, "+= -=");
    return is_increment ? token->next->next : NULL;
}

// The token after the right side of "a /= b". In "c ? a /= b : d" that is the colon. A side with a
// condition or another such assignment in it is left alone, and gives `first`.
static SpToken *end_of_assigned(SpToken *first)
{
    SpToken *end = first;
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): no link between tokens is NULL
    while (*end->text && !sp_token_is(end, ", ; ) ] } : ? /="))
        end = sp_token_is(end, "( [") ? end->partner->next : end->next;
    return sp_token_is(end, "? /=") ? first : end;
}

static void wrap_arguments(SpTokens *tokens, const char *function, SpToken *open)
{
    for (SpToken *end = open; end == open || sp_token_is(end, ",");) {
        SpToken *first = end->next;
        end = sp_token_end_of_expression(first);
        wrap(tokens, function, first, end);
    }
}

// clamp(0., 1., x) is a common slip for clamp(x, 0., 1.), and works in browsers.
static bool is_swapped_clamp(const SpToken *name)
{
    const SpToken *argument = name->next->next;
    return sp_token_is(name, "clamp") && is_float(argument) && sp_token_is(argument->next, ",");
}

static void edit(SpTokens *tokens, SpToken *token)
{
    SpToken *next = token->next,
            *increment = sp_token_is(token, "for") ? find_float_increment(token) : NULL;
    bool is_call = sp_token_is(next, "(");
    if (increment)
        wrap(tokens, "sp_increment", increment->next, sp_token_end_of_expression(increment->next));
    else if (sp_token_is(token, "/") &&
             (sp_token_is_name(next) || g_ascii_strtod(next->text, NULL) == 0))
        wrap(tokens, "sp_divisor", next, end_of_operand(next));
    else if (sp_token_is(token, "/="))
        wrap(tokens, "sp_divisor", next, end_of_assigned(next));
    else if (is_call && sp_token_is(token, "uint uvec2 uvec3 uvec4"))
        wrap_arguments(tokens, "sp_unsigned", next);
    else if (is_call && sp_token_is(token, "dFdx dFdy fwidth"))
        wrap(tokens, "sp_per_pixel", token, end_of_operand(token));
    else if (is_call && (sp_token_is(token, REPLACED_FUNCTIONS) || is_swapped_clamp(token)))
        sp_token_prepend(tokens, token, "sp_");
}

// The tokens that are safe to edit. A constant expression may call only built-in functions, so
// constants, case labels, globals and anything in square brackets are left out.
static GPtrArray *list_runtime_tokens(SpToken *list)
{
    GPtrArray *runtime = g_ptr_array_new();
    bool in_constant = false;
    for (SpToken *token = list; *token->text; token++) {
        if (sp_token_is(token, "const case ; {"))
            in_constant = sp_token_is_name(token);
        if (sp_token_is(token, "[") && *token->partner->text)
            token = token->partner;
        else if (!in_constant && token->braces > 0)
            g_ptr_array_add(runtime, token);
    }
    return runtime;
}

void sp_define_arithmetic(SpTokens *tokens)
{
    g_autoptr(GPtrArray) runtime = list_runtime_tokens(tokens->list);
    // Backwards, so that what is wrapped around an expression goes outside what is wrapped in it.
    for (guint i = runtime->len; i-- > 0;)
        edit(tokens, runtime->pdata[i]);
}
