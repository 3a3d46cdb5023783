#include "glsl/webgl/constants.h"

static const char *value_of(const SpToken *name, GHashTable *values)
{
    return sp_token_is(name->next, ", ;") ? g_hash_table_lookup(values, name->text) : NULL;
}

// "uniform float a, b;" may become "float a = float(1.0); uniform float b;".
static void fix_declaration(SpTokens *tokens, SpToken *keyword, GHashTable *values)
{
    SpToken *type = sp_token_type_after(keyword);
    if (!sp_token_starts_statement(keyword) || !sp_token_is_plain_type(type) ||
        !sp_token_is_name(type->next))
        return;
    for (SpToken *name = type->next; sp_token_is_name(name); name = sp_token_next_declared(name)) {
        const char *value = value_of(name, values);
        if (name == type->next)
            sp_token_replace(keyword, type, "");
        else
            sp_token_replace(name->previous, name->previous, ";");
        sp_token_prepend(tokens, name, "%s%s ", value ? "" : "uniform ", type->text);
        if (value)
            sp_token_append(tokens, name, " = %s(%s)", type->text, value);
    }
}

void sp_fix_uniforms(SpTokens *tokens, GHashTable *values)
{
    for (SpToken *token = tokens->list; *token->text; token++)
        if (sp_token_is(token, "uniform"))
            fix_declaration(tokens, token, values);
}
