#include "glsl/webgl/undefined.h"

#include <string.h>

typedef struct Variable Variable;
struct Variable {
    const SpToken *type, *name;
    int depth;
    Variable *hidden; // the variable in an outer scope that this one shadows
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

// The length in an array's declaration, unless one of its names now means something else.
static char *declared_length(const Scopes *scopes, const SpToken *open)
{
    g_autofree char *length = sp_token_array_length(open);
    for (const SpToken *word = open->next; length && word < open->partner; word++) {
        const Variable *variable = g_hash_table_lookup(scopes->by_name, word->text);
        if (variable && variable->name > open)
            return NULL;
    }
    return g_steal_pointer(&length);
}

// How many elements the variable has, as GLSL; NULL if that cannot be said here.
static char *length_of(const Scopes *scopes, const Variable *variable)
{
    const SpToken *type = variable->type, *open = sp_token_array_bracket(type, variable->name);
    if (!open) {
        const char *digit = strpbrk(type->text, "234");
        return digit && sp_token_is_plain_type(type) ? g_strndup(digit, 1) : NULL;
    }
    if (strstr(type->text, "sampler")) // its index must stay a constant
        return NULL;
    // Every version of GLSL that allows "a[]" also has length().
    return open->next == open->partner ? g_strconcat(variable->name->text, ".length()", NULL)
                                       : declared_length(scopes, open);
}

static void clamp_index(SpTokens *tokens, const Scopes *scopes, SpToken *name)
{
    const Variable *variable = g_hash_table_lookup(scopes->by_name, name->text);
    SpToken *open = name->next, *close = open->partner;
    if (!variable || variable->name == name || sp_token_is(name->previous, ".") || !*close->text ||
        (close <= open + 2 && !sp_token_is_name(open->next)))
        return;
    g_autofree char *length = length_of(scopes, variable);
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
