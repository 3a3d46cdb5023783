// Reads one colour in the notations of CSS.
#include <math.h>
#include <string.h>

#include "base/error.h"
#include "color/color.h"

#define SPACES " \t\n"

typedef struct {
    const char *name;
    const char *example;
    double full[3]; // what 100% stands for in each argument; 0 marks a hue
    SpColor (*convert)(const double *arguments, double alpha);
} Function;

static double clamp_unit(double value)
{
    return fmin(fmax(value, 0), 1);
}

// One channel of a fully saturated hue. `peak_deg` is the hue of that channel's own primary.
static double hue_channel(double hue_deg, double peak_deg)
{
    return clamp_unit(2 - fabs(remainder(hue_deg - peak_deg, 360)) / 60);
}

static SpColor from_hue(double hue_deg, double lowest, double chroma, double alpha)
{
    return sp_color_from_unit(lowest + chroma * hue_channel(hue_deg, 0),
                              lowest + chroma * hue_channel(hue_deg, 120),
                              lowest + chroma * hue_channel(hue_deg, 240), alpha);
}

static SpColor from_rgb(const double *rgb, double alpha)
{
    return sp_color_from_unit(rgb[0] / 255, rgb[1] / 255, rgb[2] / 255, alpha);
}

static SpColor from_hsl(const double *hsl, double alpha)
{
    double lightness = clamp_unit(hsl[2] / 100);
    double chroma = (1 - fabs(2 * lightness - 1)) * clamp_unit(hsl[1] / 100);
    return from_hue(hsl[0], lightness - chroma / 2, chroma, alpha);
}

static SpColor from_hwb(const double *hwb, double alpha)
{
    double white = fmax(hwb[1], 0), black = fmax(hwb[2], 0), whole = fmax(white + black, 100);
    return from_hue(hwb[0], white / whole, 1 - (white + black) / whole, alpha);
}

static SpColor from_oklab(const double *lab, double alpha)
{
    return sp_color_from_oklab((SpOklab){clamp_unit(lab[0]), lab[1], lab[2]}, alpha);
}

static SpColor from_oklch(const double *lch, double alpha)
{
    double chroma = fmax(lch[1], 0), hue_rad = lch[2] * G_PI / 180;
    return from_oklab((double[]){lch[0], chroma * cos(hue_rad), chroma * sin(hue_rad)}, alpha);
}

static SpColor from_srgb(const double *rgb, double alpha)
{
    return sp_color_from_unit(rgb[0], rgb[1], rgb[2], alpha);
}

static SpColor from_linear(const double *rgb, double alpha)
{
    return sp_color_from_unit(sp_linear_to_srgb(rgb[0]), sp_linear_to_srgb(rgb[1]),
                              sp_linear_to_srgb(rgb[2]), alpha);
}

// Display P3 has sRGB's curve and white, with wider primaries.
static SpColor from_display_p3(const double *p3, double alpha)
{
    double r = sp_srgb_to_linear(p3[0]), g = sp_srgb_to_linear(p3[1]), b = sp_srgb_to_linear(p3[2]);
    return from_linear((double[]){1.2249402 * r - 0.2249402 * g, -0.0420570 * r + 1.0420570 * g,
                                  -0.0196376 * r - 0.0786360 * g + 1.0982736 * b},
                       alpha);
}

static const Function spaces[] = {
    {"srgb", "color(srgb 1 0.28 0.69)", {1, 1, 1}, from_srgb},
    {"srgb-linear", "color(srgb-linear 1 0.06 0.43)", {1, 1, 1}, from_linear},
    {"display-p3", "color(display-p3 0.93 0.35 0.68)", {1, 1, 1}, from_display_p3},
};

static const Function functions[] = {
    {"rgb", "rgb(255 72 176)", {255, 255, 255}, from_rgb},
    {"rgba", "rgba(255, 72, 176, 0.5)", {255, 255, 255}, from_rgb},
    {"hsl", "hsl(326 100% 64%)", {0, 100, 100}, from_hsl},
    {"hsla", "hsla(326, 100%, 64%, 0.5)", {0, 100, 100}, from_hsl},
    {"hwb", "hwb(326 28% 0%)", {0, 100, 100}, from_hwb},
    {"oklab", "oklab(70% 0.23 -0.04)", {1, 0.4, 0.4}, from_oklab},
    {"oklch", "oklch(70% 0.23 350)", {1, 0.4, 0}, from_oklch},
};

static bool skip(const char **text, const char *prefix)
{
    bool found = g_str_has_prefix(*text, prefix);
    *text += found ? strlen(prefix) : 0;
    return found;
}

static double read_unit(const char **text, double full)
{
    static const struct {
        const char *name;
        double degrees;
    } angles[] = {{"deg", 1}, {"°", 1}, {"grad", 0.9}, {"rad", 180 / G_PI}, {"turn", 360}};
    if (full > 0)
        return skip(text, "%") ? full / 100 : 1;
    for (size_t i = 0; i < G_N_ELEMENTS(angles); i++)
        if (skip(text, angles[i].name))
            return angles[i].degrees;
    return 1;
}

// Reads a number, its unit and the spaces round them.
static bool read_argument(const char **text, double full, double *value)
{
    *text += strspn(*text, SPACES);
    *value = 0;
    if (!skip(text, "none")) {
        char *end;
        *value = g_ascii_strtod(*text, &end);
        if (end == *text || end > *text + strspn(*text, "0123456789+-.e"))
            return false;
        *text = end;
        *value *= read_unit(text, full);
    }
    bool ends = **text != '\0' && strchr(SPACES ",/)", **text);
    *text += strspn(*text, SPACES);
    return ends && isfinite(*value);
}

static bool read_arguments(const char *text, const Function *function, SpColor *color)
{
    double values[3], alpha = 1;
    for (int i = 0; i < 3; i++) {
        if (i > 0)
            skip(&text, ",");
        if (!read_argument(&text, function->full[i], &values[i]))
            return false;
    }
    if ((skip(&text, ",") || skip(&text, "/")) && !read_argument(&text, 1, &alpha))
        return false;
    *color = function->convert(values, alpha);
    return g_str_equal(text, ")");
}

static bool parse_function(const char *text, SpColor *color, GError **error)
{
    // color() takes the name of a colour space before its arguments, and that name is looked up.
    const char *start = text;
    bool has_space = skip(&start, "color(");
    start += strspn(start, SPACES);
    const char *end = start + strcspn(start, has_space ? SPACES : "(");
    g_autofree char *name = g_strchomp(g_strndup(start, end - start));
    const Function *table = has_space ? spaces : functions;
    const char *known[G_N_ELEMENTS(functions) + 1] = {0};
    for (size_t i = 0; i < (has_space ? G_N_ELEMENTS(spaces) : G_N_ELEMENTS(functions)); i++) {
        known[i] = table[i].name;
        if (g_str_equal(name, known[i]))
            return (*end && read_arguments(end + 1, &table[i], color)) ||
                   sp_fail_input(error, "'%.80s' is not a colour; write it like %s", text,
                                 table[i].example);
    }
    g_autofree char *list = g_strjoinv(", ", (char **)known);
    return sp_fail_input(error, "'%.80s' is not a colour; the %s are %s%s", text,
                         has_space ? "spaces" : "functions", list, has_space ? "" : ", color");
}

static bool parse_hex(const char *digits, SpColor *color)
{
    size_t length = strlen(digits), width = length > 4 ? 2 : 1;
    if (length != 3 && length != 4 && length != 6 && length != 8)
        return false;
    uint8_t bytes[4] = {[3] = 255};
    for (size_t i = 0; i < length / width; i++) {
        int high = g_ascii_xdigit_value(digits[i * width]);
        int low = g_ascii_xdigit_value(digits[i * width + width - 1]);
        if (high < 0 || low < 0)
            return false;
        bytes[i] = high * 16 + low;
    }
    *color = (SpColor){bytes[0], bytes[1], bytes[2], bytes[3]};
    return true;
}

// People write "Hot Pink" and "hot-pink" for "hotpink".
static char *remove_separators(char *name)
{
    char *end = name;
    for (const char *c = name; *c; c++)
        if (!strchr(" -_", *c))
            *end++ = *c;
    *end = '\0';
    return name;
}

bool sp_color_parse(const char *text, SpColor *color, GError **error)
{
    g_autofree char *lower = g_strstrip(g_ascii_strdown(text, -1));
    if (strchr(lower, '('))
        return parse_function(lower, color, error);
    const char *digits = lower;
    bool marked = skip(&digits, "#") || skip(&digits, "0x");
    if (parse_hex(digits, color))
        return true;
    if (marked || !g_ascii_isalpha(*lower) || strpbrk(lower, "0123456789"))
        return sp_fail_input(error, "'%.80s' is not a colour; hex has 3, 4, 6 or 8 digits, like %s",
                             text, "#ff48b0");
    return sp_color_find_name(remove_separators(lower), color, error);
}
