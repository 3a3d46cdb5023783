#include "glsl/value.h"

#include <float.h>
#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "color/palette.h"

void sp_value_from_color(SpColor color, bool is_linear, double rgba[4])
{
    const uint8_t bytes[] = {color.r, color.g, color.b, color.a};
    for (int i = 0; i < 4; i++)
        rgba[i] = is_linear && i < 3 ? sp_srgb_to_linear(bytes[i] / 255.0) : bytes[i] / 255.0;
}

static bool parse_scalar(const char *word, SpScalar scalar, double *number, GError **error)
{
    static const char *const truths[] = {"false", "true", "off", "on", "no", "yes"};
    for (size_t i = 0; i < G_N_ELEMENTS(truths); i++)
        if (g_ascii_strcasecmp(word, truths[i]) == 0 && (scalar == SP_SCALAR_BOOL || i < 2)) {
            *number = (double)(i % 2);
            return true;
        }
    switch (scalar) {
    case SP_SCALAR_FLOAT:
        return sp_parse_number(word, -FLT_MAX, FLT_MAX, number, error);
    case SP_SCALAR_INT:
        return sp_parse_whole(word, INT32_MIN, INT32_MAX, number, error);
    case SP_SCALAR_UINT:
        return sp_parse_whole(word, 0, UINT32_MAX, number, error);
    default:
        return sp_parse_whole(word, 0, 1, number, NULL) ||
               sp_fail_input(error, "'%.80s' is neither true nor false", word);
    }
}

static bool parse_numbers(const char *text, SpScalar scalar, GArray *numbers, GError **error)
{
    g_auto(GStrv) words = g_regex_split_simple("(?:[iub]?vec[234]\\(|mat[234]\\(|[][(),;\\s])++",
                                               text, G_REGEX_RAW, 0);
    for (char **word = words; *word; word++) {
        double number;
        if (!**word)
            continue;
        if (!parse_scalar(*word, scalar, &number, error))
            return false;
        g_array_append_val(numbers, number);
    }
    return true;
}

// Hex colours without their '#' can pass for numbers: 112233.
static bool looks_like_colors(const char *text)
{
    return g_regex_match_simple("#|\\A(?![\\s[]*(?:vec|mat|true|false))[\\s[\"]*[a-z]|"
                                "\\A(?:[0-9a-f]{6}(?:[0-9a-f]{2})?(?:, *|\\z))+\\z",
                                text, G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

GArray *sp_value_parse(const char *text, SpValueType type, bool *has_colors, GError **error)
{
    g_autoptr(GArray) numbers = g_array_new(false, false, sizeof(double));
    *has_colors = type.scalar == SP_SCALAR_FLOAT &&
                  (type.components == 3 || type.components == 4) && looks_like_colors(text);
    if (!*has_colors)
        return parse_numbers(text, type.scalar, numbers, error) ? g_steal_pointer(&numbers) : NULL;

    SpPalette palette;
    if (!sp_palette_parse(text, &palette, error))
        return NULL;
    for (int i = 0; i < palette.count; i++) {
        double rgba[4];
        sp_value_from_color(palette.colors[i], type.is_linear, rgba);
        g_array_append_vals(numbers, rgba, (guint)type.components);
    }
    return g_steal_pointer(&numbers);
}

char *sp_value_normalize(const char *text)
{
    bool has_colors;
    SpValueType widest = {SP_SCALAR_FLOAT, 4, false};
    g_autoptr(GArray) numbers = sp_value_parse(text, widest, &has_colors, NULL);
    if (!numbers)
        return g_strdup(text);
    GString *normal = g_string_new(has_colors ? "colors " : "");
    for (guint i = 0; i < numbers->len; i++)
        g_string_append_printf(normal, "%s%.15g", i > 0 ? "," : "",
                               g_array_index(numbers, double, i));
    return g_string_free(normal, false);
}

GStrv sp_value_formulas(const char *text)
{
    if (!strchr(text, '$'))
        return NULL;
    // Only a comma outside all brackets parts two components.
    g_autofree char *marked = g_strdelimit(g_strdup(text), "[]\n", ' ');
    int depth = 0;
    for (char *c = marked; *c; c++) {
        depth += (*c == '(') - (*c == ')');
        if (*c == ',' && depth == 0)
            *c = '\n';
    }
    return g_strsplit(marked, "\n", -1);
}
