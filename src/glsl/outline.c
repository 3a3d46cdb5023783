#include "glsl/outline.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "glsl/preprocess/preprocess.h"
#include "glsl/tokens.h"

enum { LONGEST_ARRAY = 65536 };

static double number_in(const SpToken *token)
{
    return fmax(sp_token_number(token), 0); // and 0 for NaN
}

static int whole_number_in(const SpToken *token)
{
    return (int)MIN(number_in(token), G_MAXINT);
}

static int array_length(const SpToken *bracket)
{
    bool is_given = sp_token_is(bracket, "[") && bracket->next->next == bracket->partner;
    return is_given ? whole_number_in(bracket->next) : 0;
}

static void add_uniforms(SpOutline *outline, const SpToken *keyword)
{
    const SpToken *type = sp_token_type_after(keyword);
    for (const SpToken *name = sp_token_after_array(type); sp_token_is_name(name);
         name = sp_token_next_declared(name)) {
        SpDeclaration *declaration = g_new(SpDeclaration, 1);
        g_strlcpy(declaration->type, type->text, sizeof declaration->type);
        declaration->length = MAX(array_length(type->next), array_length(name->next));
        g_hash_table_insert(outline->uniforms, g_strdup(name->text), declaration);
    }
}

int sp_outline_count(const SpOutline *outline, const char *name)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(outline->names, name));
}

// The number that `operand` multiplies by, or 0. `constants` has the last value of each name.
static double factor(const SpToken *times, const SpToken *operand, GHashTable *constants)
{
    if (sp_token_is(operand, "vec2 vec3 vec4"))
        operand = operand->next->next;
    const SpToken *constant = g_hash_table_lookup(constants, operand->text);
    return sp_token_is(times, "*") ? number_in(constant ? constant : operand) : 0;
}

// A sine times a large number, or of a large multiple, of which only the fraction is kept.
static bool is_sine_hash(const SpToken *sine, GHashTable *constants)
{
    if (!sp_token_is(sine, "sin cos") || !sp_token_is(sine->next, "("))
        return false;
    const SpToken *before = sine->previous, *after = sine->next->partner->next;
    double left = factor(before, before->previous, constants);
    double right = factor(after, after->next, constants);
    const SpToken *opening = left > 0 ? before->previous->previous : before;
    if (sp_token_is(opening->previous, "abs"))
        opening = opening->previous->previous;
    bool is_in_fract = sp_token_is(opening->previous, "fract");
    const SpToken *last = sine->next->partner->previous;
    if (is_in_fract && sp_token_is(after, ")") && factor(last->previous, last, constants) >= 40)
        return true;
    return MAX(left, right) >= (is_in_fract ? 100 : 4000);
}

static SpOrigin find_sine_hash(const SpOutline *outline, const SpToken *list, const SpCode *code)
{
    g_autoptr(GHashTable) constants = g_hash_table_new(g_str_hash, g_str_equal);
    const SpToken *function = list;
    for (const SpToken *token = list; *token->text; token++) {
        if (sp_token_is_global(token) && sp_token_is(token->next, "("))
            function = token;
        if (sp_token_is(token->next, "="))
            g_hash_table_insert(constants, (char *)token->text, token->next->next);
        if (is_sine_hash(token, constants) && (sp_token_is(function, "main mainImage") ||
                                               sp_outline_count(outline, function->text) > 1))
            return sp_code_origin(code, token->line);
    }
    return (SpOrigin){0};
}

// Any loop but one such as "for (int i = 0; i < 3; i++)", which ends at a number up to 4.
static bool is_long_loop(const SpToken *keyword)
{
    if (!sp_token_is(keyword, "for"))
        return sp_token_is(keyword, "while");
    const SpToken *test = sp_token_end_of_expression(keyword->next->next)->next->next;
    return !(sp_token_is(test, "< <=") && sp_token_number(test->next) <= 4 &&
             sp_token_is(test->next->next, ";"));
}

static bool has_three_chunk(const SpCode *code)
{
    for (guint i = 0; i < code->origins->len; i++) {
        SpGlslFile file = g_array_index(code->origins, SpOrigin, i).file;
        if (file.is_builtin && g_str_has_prefix(file.name, "webgl/three/"))
            return true;
    }
    return false;
}

static void scan_as_written(SpOutline *outline, const SpCode *code)
{
    g_auto(SpTokens) tokens = sp_tokens_read(code);
    for (const SpToken *token = tokens.list; *token->text; token++) {
        if (sp_token_is_name(token))
            g_hash_table_insert(outline->names, g_strdup(token->text),
                                GINT_TO_POINTER(sp_outline_count(outline, token->text) + 1));
        if (sp_token_is(token, "version") && sp_token_is(token->previous, "#"))
            outline->version = whole_number_in(token->next);
        if (sp_token_is(token, "uniform"))
            add_uniforms(outline, token);
    }
}

// Mesa would run out of memory on a huge array before it reported an error.
static bool check_arrays(const SpToken *list, const SpCode *code, GError **error)
{
    g_autoptr(GHashTable) constants = g_hash_table_new(g_str_hash, g_str_equal);
    for (const SpToken *token = list; *token->text; token++) {
        const SpToken *name = token->next->next, *inside = token->next;
        if (sp_token_is(token, "const") && sp_token_is(name->next, "=") &&
            sp_token_is(name->next->next->next, ";"))
            g_hash_table_insert(constants, (char *)name->text, name->next->next);
        if (!sp_token_is(token, "[") || inside->next != token->partner)
            continue;
        const SpToken *constant = g_hash_table_lookup(constants, inside->text);
        SpOrigin at = sp_code_origin(code, token->line);
        if (number_in(constant ? constant : inside) > LONGEST_ARRAY && at.file.name)
            return sp_fail_input(error, "%s:%d: an array holds at most %d elements; use a texture",
                                 at.file.name, at.line, LONGEST_ARRAY);
    }
    return true;
}

bool sp_outline_init(SpOutline *outline, const SpCode *defines, const SpCode *code, GError **error)
{
    *outline = (SpOutline){
        .has_three_chunk = has_three_chunk(code),
        .names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .uniforms = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
    };
    g_autoptr(SpCode) whole = sp_code_new();
    sp_code_append(whole, defines);
    sp_code_append(whole, code);
    scan_as_written(outline, whole);

    g_autoptr(SpCode) expanded = sp_code_new();
    if (!sp_preprocess(whole, outline->version ? outline->version : 300, expanded, error))
        return false;
    g_auto(SpTokens) tokens = sp_tokens_read(expanded);
    for (const SpToken *token = tokens.list; *token->text; token++) {
        if (sp_token_is(token, "uniform"))
            add_uniforms(outline, token);
        outline->has_main |= sp_token_is(token, "main") && sp_token_is(token->previous, "void");
        outline->has_long_loop |= is_long_loop(token);
    }
    if (sp_outline_mentions(outline, "fract"))
        outline->sine_hash = find_sine_hash(outline, tokens.list, expanded);
    return check_arrays(tokens.list, expanded, error);
}

void sp_outline_clear(SpOutline *outline)
{
    g_clear_pointer(&outline->names, g_hash_table_unref);
    g_clear_pointer(&outline->uniforms, g_hash_table_unref);
}

bool sp_outline_mentions(const SpOutline *outline, const char *name)
{
    return sp_outline_count(outline, name) > 0;
}

const SpDeclaration *sp_outline_uniform(const SpOutline *outline, const char *name)
{
    g_autofree char *root = g_strndup(name, strcspn(name, ".["));
    return g_hash_table_lookup(outline->uniforms, root);
}
