#include "glsl/preprocess/formula.h"

#include <math.h>
#include <string.h>

enum { LONGEST_FORMULA = 4096 };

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
    {"sin", sin, NULL},     {"cos", cos, NULL},   {"exp", exp, NULL},
};

// "||" must come before "|", and so on, because the first match is taken.
static const struct {
    const char *symbol;
    int rank;
} operators[] = {{"||", 0}, {"&&", 1}, {"|", 2},  {"^", 3},  {"&", 4},  {"==", 5},
                 {"!=", 5}, {"<<", 7}, {">>", 7}, {"<=", 6}, {">=", 6}, {"<", 6},
                 {">", 6},  {"+", 8},  {"-", 8},  {"*", 9},  {"/", 9},  {"%", 9}};

static gint64 whole(double number)
{
    return (gint64)fmin(fmax(number, G_MININT32), G_MAXUINT32);
}

static bool take(Parser *parser, const char *word)
{
    parser->rest += strspn(parser->rest, " \t");
    bool is_next = g_str_has_prefix(parser->rest, word);
    parser->rest += is_next ? strlen(word) : 0;
    return is_next;
}

// Leaves text that cannot be parsed, so that the whole formula fails.
static double fail(Parser *parser)
{
    parser->rest = "?";
    return 0;
}

static double read_from(Parser *parser, int least_rank);

static double read_between(Parser *parser, const char *before, const char *after)
{
    if (!take(parser, before))
        return fail(parser);
    double value = read_from(parser, 0);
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

// keys(x, x0, y0, x1, y1, ...) joins the points with straight lines, and is level beyond them.
static double read_keys(Parser *parser)
{
    double x = read_between(parser, "(", ",");
    double last_x = read_between(parser, "", ","), last_y = read_from(parser, 0), value = last_y;
    while (take(parser, ",")) {
        double key_x = read_between(parser, "", ","), key_y = read_from(parser, 0);
        if (x > last_x)
            value =
                x >= key_x ? key_y : last_y + (key_y - last_y) * (x - last_x) / (key_x - last_x);
        last_x = key_x;
        last_y = key_y;
    }
    return take(parser, ")") ? value : fail(parser);
}

static double read_factor(Parser *parser)
{
    if (take(parser, "-"))
        return -read_factor(parser);
    if (take(parser, "+"))
        return read_factor(parser);
    if (take(parser, "!"))
        return read_factor(parser) == 0;
    if (take(parser, "~"))
        return -1 - read_factor(parser);
    if (parser->variables && take(parser, "$"))
        return read_variable(parser);
    if (take(parser, "keys"))
        return read_keys(parser);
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

static double apply(const Parser *parser, const char *symbol, double a, double b)
{
    bool has_two = symbol[1], is_double = symbol[1] == symbol[0];
    switch (*symbol) {
    case '|':
        return is_double ? a != 0 || b != 0 : (double)(whole(a) | whole(b));
    case '&':
        return is_double ? a != 0 && b != 0 : (double)(whole(a) & whole(b));
    case '^':
        return (double)(whole(a) ^ whole(b));
    case '=':
    case '!':
        return (a == b) == is_double;
    case '<':
        return is_double ? a * exp2(b) : a < b || (has_two && a == b);
    case '>':
        return is_double ? floor(a / exp2(b)) : a > b || (has_two && a == b);
    case '+':
        return a + b;
    case '-':
        return a - b;
    case '*':
        return a * b;
    case '%':
        return fmod(a, b);
    default:
        return parser->variables ? a / b : trunc(a / b);
    }
}

// Reads on while the operators bind at least this tightly.
static double read_from(Parser *parser, int least_rank)
{
    double value = read_factor(parser);
    for (;;) {
        const char *start = parser->rest;
        size_t i = 0;
        while (i < G_N_ELEMENTS(operators) && !take(parser, operators[i].symbol))
            i++;
        if (i == G_N_ELEMENTS(operators))
            return value;
        if (operators[i].rank < least_rank) {
            parser->rest = start;
            return value;
        }
        value = apply(parser, operators[i].symbol, value, read_from(parser, operators[i].rank + 1));
    }
}

bool sp_formula_evaluate(const char *formula, GHashTable *variables, double *result)
{
    Parser parser = {strlen(formula) <= LONGEST_FORMULA ? formula : "", variables};
    *result = read_from(&parser, 0);
    return !*parser.rest && isfinite(*result);
}
