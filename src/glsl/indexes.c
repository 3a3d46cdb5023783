#include "glsl/undefined.h"

#include <string.h>

enum { LONGEST_LENGTH = 32 }; // in tokens

typedef struct Variable Variable;
struct Variable {
    const SpToken *type, *name;
    int depth;
    Variable *hidden; // of the same name, further out
};

typedef struct {
    GHashTable *by_name;
    GPtrArray *open; // in the order declared
} Scopes;

static void declare(Scopes *scopes, const SpToken *type)
{
    for (SpToken *name = sp_token_after_array(type); sp_token_is_name(name);
         name = sp_token_next_declared(name)) {
        // A parameter belongs to the block that follows it.
        Variable variable = {type, name, type->braces + type->in_brackets,
                             g_hash_table_lookup(scopes->by_name, name->text)};
        Variable *kept = g_memdup2(&variable, sizeof variable);
        g_ptr_array_add(scopes->open, kept);
        g_hash_table_insert(scopes->by_name, (char *)name->text, kept);
        if (type->braces == 0 && type->in_brackets)
            break;
    }
}

static void close_scopes(Scopes *scopes, int depth)
{
    while (scopes->open->len > 0) {
        const Variable *last = scopes->open->pdata[scopes->open->len - 1];
        if (last->depth <= depth)
            return;
        g_hash_table_insert(scopes->by_name, (char *)last->name->text, last->hidden);
        g_ptr_array_remove_index(scopes->open, scopes->open->len - 1);
    }
}

// How many elements the variable has, as GLSL; NULL if its declaration does not tell in numbers.
static char *length_of(const Variable *variable)
{
    const SpToken *name = variable->name, *type = variable->type;
    const SpToken *bracket = sp_token_is(name->next, "[") ? name->next : type->next;
    if (!sp_token_is(bracket, "[")) {
        const char *digit = strpbrk(type->text, "234");
        return digit && sp_token_is_plain_type(type) ? g_strndup(digit, 1) : NULL;
    }
    if (g_str_has_prefix(type->text, "sampler")) // its index must stay a constant
        return NULL;
    bool is_number = g_ascii_isdigit(*bracket->next->text) && bracket->partner == bracket + 2;
    return is_number ? g_strndup(bracket->next->text, LONGEST_LENGTH) : NULL;
}

static void clamp_index(SpTokens *tokens, const Scopes *scopes, SpToken *name)
{
    const Variable *variable = g_hash_table_lookup(scopes->by_name, name->text);
    SpToken *open = name->next, *close = open->partner;
    if (!variable || variable->name == name || sp_token_is(name->previous, ".") || !*close->text ||
        (close <= open + 2 && !sp_token_is_name(open->next)))
        return;
    g_autofree char *length = length_of(variable);
    if (length) {
        sp_token_append(tokens, open, "sp_within(int(");
        sp_token_prepend(tokens, close, "), int(%s))", length);
    }
}

void sp_define_indexes(SpTokens *tokens)
{
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) open = g_ptr_array_new_with_free_func(g_free);
    Scopes scopes = {by_name, open};
    bool in_constant = false;
    for (SpToken *token = tokens->list; *token->text; token++) {
        if (sp_token_is(token, "const ; {"))
            in_constant = sp_token_is_name(token);
        if (sp_token_is(token, "} ;") && !token->in_brackets)
            close_scopes(&scopes, token->braces - sp_token_is(token, "}"));
        if (!sp_token_is_name(token) || sp_token_is(token, "return else do case"))
            continue;
        const SpToken *name = sp_token_after_array(token);
        if (sp_token_is_name(name) && sp_token_is(sp_token_after_array(name), "= , ; )"))
            declare(&scopes, token);
        else if (sp_token_is(token->next, "[") && !in_constant && token->braces > 0)
            clamp_index(tokens, &scopes, token);
    }
}
