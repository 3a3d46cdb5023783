#include "glsl/formula.h"

#include <math.h>
#include <string.h>

#include "base/error.h"

enum { LONGEST_FORMULA = 256 };

typedef struct {
    const char *rest;
    GHashTable *variables;
} Parser;

static const struct {
    const char *name;
    double (*of_one)(double);
    double (*of_two)(double, double);
} functions[] = {
    {"floor", floor, NULL}, {"ceil", ceil, NULL}, {"round", round, NULL}, {"abs", fabs, NULL},
    {"sqrt", sqrt, NULL},   {"min", NULL, fmin},  {"max", NULL, fmax},    {"pow", NULL, pow},
};

static void set_formula(char **formula, const json_t *json, const char *otherwise)
{
    g_free(*formula);
    *formula = json_is_number(json)   ? g_strdup_printf("%.0f", json_number_value(json))
               : json_is_string(json) ? g_strdup(json_string_value(json))
                                      : g_strdup(otherwise);
}

void sp_buffer_set_size(SpBuffer *buffer, const json_t *width, const json_t *height)
{
    set_formula(&buffer->width, width, "$WIDTH");
    set_formula(&buffer->height, height, "$HEIGHT");
}

static bool take(Parser *parser, const char *word)
{
    parser->rest += strspn(parser->rest, " \t");
    bool is_next = g_str_has_prefix(parser->rest, word);
    parser->rest += is_next ? strlen(word) : 0;
    return is_next;
}

// Stops the reading at a place that is not the end.
static double fail(Parser *parser)
{
    parser->rest = "?";
    return 0;
}

static double read_sum(Parser *parser);

static double read_between(Parser *parser, const char *before, const char *after)
{
    if (!take(parser, before))
        return fail(parser);
    double value = read_sum(parser);
    return take(parser, after) ? value : fail(parser);
}

static double read_variable(Parser *parser)
{
    size_t length = strspn(parser->rest, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_");
    g_autofree char *name = g_strndup(parser->rest, length);
    const char *value = g_hash_table_lookup(parser->variables, name);
    parser->rest += length;
    return value ? g_ascii_strtod(value, NULL) : fail(parser);
}

static double read_factor(Parser *parser)
{
    if (take(parser, "-"))
        return -read_factor(parser);
    if (take(parser, "$"))
        return read_variable(parser);
    for (size_t i = 0; i < G_N_ELEMENTS(functions); i++) {
        if (!take(parser, functions[i].name))
            continue;
        if (functions[i].of_one)
            return functions[i].of_one(read_between(parser, "(", ")"));
        double first = read_between(parser, "(", ",");
        return functions[i].of_two(first, read_between(parser, "", ")"));
    }
    if (!g_ascii_isdigit(parser->rest[*parser->rest == '.']))
        return read_between(parser, "(", ")");
    return g_ascii_strtod(parser->rest, (char **)&parser->rest);
}

static double read_product(Parser *parser)
{
    double value = read_factor(parser);
    for (bool is_times; (is_times = take(parser, "*")) || take(parser, "/");)
        value = is_times ? value * read_factor(parser) : value / read_factor(parser);
    return value;
}

static double read_sum(Parser *parser)
{
    double value = read_product(parser);
    for (bool is_plus; (is_plus = take(parser, "+")) || take(parser, "-");)
        value += is_plus ? read_product(parser) : -read_product(parser);
    return value;
}

bool sp_formula_evaluate(const char *formula, GHashTable *variables, double *result, GError **error)
{
    Parser parser = {strlen(formula) <= LONGEST_FORMULA ? formula : "", variables};
    *result = read_sum(&parser);
    if (*parser.rest || !isfinite(*result))
        return sp_fail_input(
            error, "cannot work out the size '%.80s'; write one such as \"$WIDTH/2\"", formula);
    return true;
}
