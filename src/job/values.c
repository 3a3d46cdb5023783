#include "job/values.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "color/palette_file.h"

typedef struct {
    const char *suffix;
    double scale;
} Unit;

GStrv sp_split_list(const char *text, const char *separators)
{
    g_auto(GStrv) items = g_strsplit_set(text, separators, -1);
    g_autoptr(GStrvBuilder) kept = g_strv_builder_new();
    for (char **item = items; *item; item++)
        if (*g_strstrip(*item))
            g_strv_builder_add(kept, *item);
    return g_strv_builder_end(kept);
}

bool sp_parse_size(const char *text, SpSize *size, GError **error)
{
    g_autoptr(GString) plain = g_string_new(text);
    g_string_replace(plain, "×", "x", 0);
    g_auto(GStrv) sides = g_strsplit_set(plain->str, "xX", -1);
    if (g_strv_length(sides) != 2)
        return sp_fail_input(error, "'%.80s' is not a size; write it as 1280x720", text);
    double width, height;
    if (!sp_parse_whole(sides[0], 1, SP_MAX_SIDE_PX, &width, error) ||
        !sp_parse_whole(sides[1], 1, SP_MAX_SIDE_PX, &height, error))
        return false;
    *size = (SpSize){(int)width, (int)height};
    return true;
}

bool sp_parse_rate(const char *text, SpRate *rate, GError **error)
{
    const double slowest = 0.01, fastest = 1000;
    g_auto(GStrv) terms = g_strsplit(text, "/", 2);
    double frames, seconds = 1000;
    if (g_strv_length(terms) == 2) {
        if (!sp_parse_whole(terms[0], 1, 1e6, &frames, error) ||
            !sp_parse_whole(terms[1], 1, 1e6, &seconds, error))
            return false;
        if (frames / seconds < slowest || frames / seconds > fastest)
            return sp_fail_input(error, "%s is outside the range %g to %g", text, slowest, fastest);
    } else {
        if (!sp_parse_number(text, slowest, fastest, &frames, error))
            return false;
        double nominal = ceil(frames);
        bool is_ntsc = fmod(nominal, 6) == 0 && fabs(frames - nominal / 1.001) < 0.005;
        frames = round((is_ntsc ? nominal : frames) * 1000);
        seconds += is_ntsc;
    }
    int common = sp_common_divisor((int)frames, (int)seconds);
    *rate = (SpRate){(int)frames / common, (int)seconds / common};
    return true;
}

// `units` ends with the empty suffix.
static bool parse_quantity(const char *text, const Unit *units, double min, double max,
                           double *quantity, GError **error)
{
    g_autofree char *number = g_strstrip(g_ascii_strdown(text, -1));
    while (!g_str_has_suffix(number, units->suffix))
        units++;
    number[strlen(number) - strlen(units->suffix)] = '\0';
    if (!sp_parse_number(number, min / units->scale, max / units->scale, quantity, error))
        return false;
    // Dividing by 1000 is exact where multiplying by its inverse is not.
    *quantity = units->scale < 1 ? *quantity / round(1 / units->scale) : *quantity * units->scale;
    return true;
}

bool sp_parse_seconds(const char *text, double bare_unit_s, double min_s, double max_s,
                      double *seconds, GError **error)
{
    const Unit units[] = {{"ms", 0.001}, {"s", 1}, {"", bare_unit_s}};
    return parse_quantity(text, units, min_s, max_s, seconds, error);
}

static bool append_seeds(const char *term, GArray *seeds, GError **error)
{
    g_auto(GStrv) ends = g_regex_split_simple("(?<=\\d)\\s*(?:-|\\.\\.)\\s*", term, G_REGEX_RAW, 0);
    guint count = g_strv_length(ends);
    double first, last;
    if (!sp_parse_whole(ends[0], INT32_MIN, UINT32_MAX, &first, error) ||
        !sp_parse_whole(ends[count - 1], INT32_MIN, UINT32_MAX, &last, error))
        return false;
    if (count > 2 || last < first)
        return sp_fail_input(error, "'%.80s' is not a range from low to high, such as 1-8", term);
    if (seeds->len + last - first >= SP_MAX_PALETTE_ITEMS)
        return sp_fail_input(error, "the limit is %d seeds", SP_MAX_PALETTE_ITEMS);
    for (int64_t seed = (int64_t)first; seed <= (int64_t)last; seed++)
        g_array_append_val(seeds, ((uint32_t){seed}));
    return true;
}

bool sp_parse_seeds(const char *text, GArray *seeds, GError **error)
{
    g_auto(GStrv) terms = sp_split_list(text, ",");
    g_array_set_size(seeds, 0);
    for (char **term = terms; *term; term++)
        if (!append_seeds(*term, seeds, error))
            return false;
    return seeds->len > 0 || sp_fail_input(error, "give a number, a list or a range");
}

bool sp_parse_bytes(const char *text, double *bytes, GError **error)
{
    static const Unit units[] = {{"kib", 0x1p10}, {"mib", 0x1p20}, {"gib", 0x1p30}, {"kb", 1e3},
                                 {"mb", 1e6},     {"gb", 1e9},     {"k", 1e3},      {"m", 1e6},
                                 {"g", 1e9},      {"b", 1},        {"", 1}};
    return parse_quantity(text, units, 1, 1e12, bytes, error);
}

bool sp_parse_pointer(const char *text, SpPointerPath *path, GError **error)
{
    *path = (SpPointerPath){.orbits = g_ascii_strcasecmp(text, "orbit") == 0};
    if (path->orbits)
        return true;
    g_auto(GStrv) numbers = sp_split_list(text, ",;: ");
    int count = (int)g_strv_length(numbers);
    if (count == 0 || count % 2 || count > 2 * SP_MAX_POINTER_STOPS)
        return sp_fail_input(error,
                             "'%.80s' is not 'orbit', or up to %d points as in '0.2,0.5 0.8,0.5'",
                             text, SP_MAX_POINTER_STOPS);
    static const Unit units[] = {{"%", 0.01}, {"", 1}};
    for (; path->count < count / 2; path->count++) {
        SpPoint *stop = &path->stops[path->count];
        if (!parse_quantity(numbers[2 * path->count], units, -1, 2, &stop->x, error) ||
            !parse_quantity(numbers[2 * path->count + 1], units, -1, 2, &stop->y, error)) {
            g_prefix_error(error, "a point runs from 0,0 at the top left to 1,1: ");
            return false;
        }
    }
    return true;
}

static bool fail_long_melt(GError **error)
{
    return sp_fail_input(error, "a melt takes at most %d palettes", SP_MAX_MELT);
}

static bool append_file(const char *path, GArray *palettes, GError **error)
{
    g_autoptr(GArray) items = sp_palette_file_read(path, error);
    for (guint i = 0; items && i < items->len; i++)
        g_array_append_val(palettes, g_array_index(items, SpPaletteItem, i).palette);
    return items != NULL;
}

// A list is of palettes if any item names one. Otherwise it is the colours of one palette.
static bool append_list(const char *text, GArray *palettes, GError **error)
{
    g_auto(GStrv) names = sp_split_list(text, ",");
    if (g_strv_length(names) > SP_MAX_MELT)
        return fail_long_melt(error);
    SpPalette palette;
    bool has_name = false;
    for (char **name = names; *name; name++)
        has_name |= !sp_palette_is_file(*name) && sp_palette_find(*name, &palette, NULL);
    if (!has_name && sp_palette_parse(text, &palette, NULL) && palette.count > 1) {
        g_array_append_val(palettes, palette);
        return true;
    }
    if (!has_name && strpbrk(text, "#("))
        return sp_palette_parse(text, &palette, error) &&
               sp_fail_input(error, "'%.80s' is one colour, not a palette", text);
    for (char **name = names; *name; name++) {
        if (!sp_palette_find(*name, &palette, error))
            return false;
        g_array_append_val(palettes, palette);
    }
    return true;
}

// Apart from colour functions and addresses, only a file's name has a dot.
static bool is_file_name(const char *text)
{
    return strchr(text, '.') && (g_file_test(text, G_FILE_TEST_EXISTS) ||
                                 (!strpbrk(text, "(;") && !strcasestr(text, "coolors.co/")));
}

bool sp_parse_melt(const char *text, GArray *palettes, GError **error)
{
    if (text[strspn(text, ",; \t")] == '\0')
        return sp_fail_input(error, "name at least one palette");
    // A path may have a semicolon in it.
    g_auto(GStrv) parts = sp_split_list(text, is_file_name(text) ? "" : ";");
    for (char **part = parts; *part; part++) {
        if (!(is_file_name(*part) ? append_file : append_list)(*part, palettes, error))
            return false;
        if (palettes->len > SP_MAX_MELT)
            return fail_long_melt(error);
    }
    return true;
}
