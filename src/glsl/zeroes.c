#include "glsl/undefined.h"

#include <string.h>

enum { LONGEST_TYPE = 64 };

typedef struct {
    SpTokens *tokens;
    GHashTable *structures; // the names of those that have an sp_zero()
    GString *parameters;    // statements for the start of the next function's body
} Zeroing;

static bool can_zero(const Zeroing *zeroing, const SpToken *type)
{
    return sp_token_is_plain_type(type) || g_hash_table_contains(zeroing->structures, type->text);
}

// What follows a type, past the length in "float[3] a".
static SpToken *first_name(const SpToken *type)
{
    return sp_token_is(type->next, "[") ? type->next->partner->next : type->next;
}

static const SpToken *after_name(const SpToken *name)
{
    return sp_token_is(name->next, "[") ? name->next->partner->next : name->next;
}

// Adds a statement that zeroes the variable OWNER NAME.
static void add_zeroing(GString *code, const SpToken *type, const char *owner, const SpToken *name)
{
    const SpToken *bracket = sp_token_is(name->next, "[") ? name->next : type->next;
    bool is_array = sp_token_is(bracket, "[");
    if (is_array && bracket == type->next)
        g_string_append_printf(code, " SP_EACH(%s%s.length())", owner, name->text);
    else if (is_array) {
        g_string_append(code, " SP_EACH(");
        for (const SpToken *word = bracket->next; word < bracket->partner; word = word->next)
            g_string_append_printf(code, "%s%s", word->is_spaced ? " " : "", word->text);
        g_string_append(code, ")");
    }
    const char *index = is_array ? "[sp_index]" : "";
    if (sp_token_is_plain_type(type))
        g_string_append_printf(code, " %s%s%s = %s(0);", owner, name->text, index, type->text);
    else
        g_string_append_printf(code, " sp_zero(%s%s%s);", owner, name->text, index);
}

// Adds statements for the variables that a declaration gives no value, and returns its last name.
static const SpToken *zero_declared(Zeroing *zeroing, const SpToken *type, const char *owner,
                                    GString *code)
{
    const SpToken *last = type;
    for (SpToken *name = first_name(type); sp_token_is_name(name) && !sp_token_is(name->next, "(");
         name = sp_token_next_declared(name)) {
        last = name;
        if (!sp_token_is(after_name(name), ", ;"))
            continue;
        bool is_array = after_name(name) != name->next || sp_token_is(type->next, "[");
        if (*owner || is_array || !sp_token_is_plain_type(type))
            add_zeroing(code, type, owner, name);
        else
            sp_tokens_edit(zeroing->tokens, name, "%s = %s(0)", name->text, type->text);
    }
    return last;
}

// The semicolon that ends a statement, or the empty token if a directive or a brace comes first.
static SpToken *end_of_statement(const SpToken *token)
{
    SpToken *end = (SpToken *)token;
    while (*end->text && !end->in_directive && !sp_token_is(end, "; { }"))
        end++;
    return sp_token_is(end, ";") && !end->in_directive ? end : token->partner;
}

// Outside a function, statements go into one that gives a global its initial value.
static void add_after(Zeroing *zeroing, SpToken *end, const GString *code)
{
    ptrdiff_t number = end - zeroing->tokens->list;
    if (code->len == 0 || !*end->text || end->in_parentheses)
        return;
    if (end->braces > 0)
        sp_tokens_edit(zeroing->tokens, end, "%s%s", end->text, code->str);
    else
        sp_tokens_edit(zeroing->tokens, end,
                       "%s bool sp_zero_%td() {%s return true; } bool sp_%td = sp_zero_%td();",
                       end->text, number, code->str, number, number);
}

static void zero_variables(Zeroing *zeroing, const SpToken *type)
{
    g_autoptr(GString) code = g_string_new(NULL);
    const SpToken *last = zero_declared(zeroing, type, "", code);
    if (code->len > 0)
        add_after(zeroing, end_of_statement(last), code);
}

// Gives a global structure its sp_zero(), and returns the brace that closes it.
static SpToken *zero_structure(Zeroing *zeroing, const SpToken *name, SpToken *open)
{
    g_autoptr(GString) members = g_string_new(NULL);
    bool is_whole = true;
    SpToken *token = open;
    for (; *token->text && !sp_token_is(token, "}"); token++) {
        is_whole &= !token->in_directive && !g_str_has_prefix(token->text, "sampler");
        if (!token->in_directive && sp_token_starts_statement(token) && can_zero(zeroing, token))
            zero_declared(zeroing, token, "sp_it.", members);
    }
    SpToken *end = end_of_statement(token->next);
    if (!is_whole || !*end->text || open->braces > 0 || !sp_token_is_name(name) ||
        strlen(name->text) > LONGEST_TYPE || !sp_token_is(name->previous, "struct"))
        return token;
    g_hash_table_add(zeroing->structures, (char *)name->text);
    sp_tokens_edit(zeroing->tokens, end, "; void sp_zero(inout %s sp_it) {%s }", name->text,
                   members->str);
    g_autoptr(GString) code = g_string_new(NULL);
    for (const SpToken *variable = token->next;
         sp_token_starts_statement(name->previous) && sp_token_is_name(variable);
         variable = sp_token_next_declared(variable))
        if (sp_token_is(after_name(variable), ",") || after_name(variable) == end)
            add_zeroing(code, name, "", variable);
    add_after(zeroing, end, code);
    return token;
}

static void follow_parameters(Zeroing *zeroing, SpToken *token)
{
    const SpToken *type = sp_token_type_after(token), *name = first_name(type);
    if (sp_token_is(token, "out") && can_zero(zeroing, type) && sp_token_is(after_name(name), ", )"))
        add_zeroing(zeroing->parameters, type, "", name);
    if (*token->text == '{' && zeroing->parameters->len > 0)
        sp_tokens_edit(zeroing->tokens, token, "{%s", zeroing->parameters->str);
    if (*token->text == '{' || *token->text == ';')
        g_string_truncate(zeroing->parameters, 0);
}

void sp_define_zeroes(SpTokens *tokens)
{
    g_autoptr(GHashTable) structures = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GString) parameters = g_string_new(NULL);
    Zeroing zeroing = {tokens, structures, parameters};
    for (SpToken *token = tokens->list; *token->text; token += *token->text != '\0') {
        if (token->in_directive)
            continue;
        const SpToken *before = token->previous;
        if (sp_token_is(token, "{") &&
            (sp_token_is(before, "struct") || sp_token_is(before->previous, "struct uniform")))
            token = zero_structure(&zeroing, before, token);
        else if (sp_token_starts_statement(token) && can_zero(&zeroing, token))
            zero_variables(&zeroing, token);
        else if (token->braces == 0)
            follow_parameters(&zeroing, token);
    }
}
