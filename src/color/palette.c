#include "color/palette.h"

#include <math.h>
#include <string.h>

#include "base/error.h"

#define SEPARATORS ",;|\n"
#define SPACES " \t\"'`[]" // quotes and brackets come along when a list is copied out of code
#define HEX_DIGITS "0123456789abcdefABCDEF"

enum { LONGEST_LIST = 2000 };

bool sp_palette_add(SpPalette *palette, const char *text, GError **error)
{
    SpColor color;
    if (!sp_color_parse(text, &color, error))
        return false;
    if (palette->count == SP_PALETTE_MAX)
        return sp_fail_input(error, "a palette has at most %d colours", SP_PALETTE_MAX);
    palette->colors[palette->count++] = color;
    return true;
}

// Cuts `*text` at the first of `stops` outside parentheses, and returns what came before it.
static char *cut(char **text, const char *stops)
{
    char *start = *text, *c = start;
    for (bool inside = false; *c; c++) {
        inside = *c == '(' || (inside && *c != ')');
        if (!inside && strchr(stops, *c) && !(c[0] == ' ' && c[1] == '('))
            break;
    }
    *text = *c ? c + 1 : c;
    *c = '\0';
    return start;
}

// A word is one colour, or hex colours joined by dashes.
static bool append_word(SpPalette *palette, char *word, GError **error)
{
    bool is_run = word[strspn(word, HEX_DIGITS "#-/")] == '\0';
    while (*word) {
        const char *color = cut(&word, is_run ? "-/" : "");
        if (*color && !sp_palette_add(palette, color, error))
            return false;
    }
    return true;
}

// Whether `entry` is made of plain words, like "orange red".
static bool is_phrase(const char *entry)
{
    return !strpbrk(entry, "#(0123456789\t\"'`[]") && entry[strspn(entry, HEX_DIGITS " ")] != '\0';
}

// "255, 128, 100" would pass as three short hex colours.
static bool could_be_channels(const char *text)
{
    int count = 0;
    while (*(text += strspn(text, SEPARATORS SPACES))) {
        if (strspn(text, "0123456789") != 3 || *text == '0' || strncmp(text, "255", 3) > 0)
            return false;
        text += 3;
        if (!strchr(SEPARATORS SPACES, *text))
            return false;
        count++;
    }
    return count > 0 && count % 3 == 0;
}

// The colours of a coolors.co address are the last part of its path.
static char *strip_address(char *text)
{
    char *host = strcasestr(text, "coolors.co/");
    if (!host || strcspn(text, SEPARATORS " \t") < strlen(text))
        return text;
    host[strcspn(host, "?#")] = '\0';
    if (g_str_has_suffix(host, "/"))
        *strrchr(host, '/') = '\0';
    char *slash = strrchr(host, '/');
    return slash ? slash + 1 : host;
}

// Pasted text can hold no-break spaces and full-width signs, which NFKC turns into ASCII.
static char *make_plain(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return g_utf8_normalize(valid, -1, G_NORMALIZE_NFKC);
}

bool sp_palette_append(SpPalette *palette, const char *text, GError **error)
{
    if (strnlen(text, LONGEST_LIST + 1) > LONGEST_LIST)
        return sp_fail_input(error, "a list of colours has at most %d characters", LONGEST_LIST);
    if (could_be_channels(text))
        return sp_fail_input(error,
                             "'%.80s' could be hex or red, green and blue; write '#' before each "
                             "colour, or rgb() round it",
                             text);
    g_autofree char *copy = g_str_is_ascii(text) ? g_strdup(text) : make_plain(text);
    char *rest = strip_address(g_strstrip(copy));
    for (bool is_list = false; *rest;) {
        char *entry = g_strstrip(cut(&rest, SEPARATORS));
        is_list |= *rest != '\0';
        // In a list with commas, "orange red" is one name, so it is not cut at the space.
        const char *stops = is_list && is_phrase(entry) ? "" : SPACES;
        while (*entry)
            if (!append_word(palette, cut(&entry, stops), error))
                return false;
    }
    return true;
}

bool sp_palette_parse(const char *text, SpPalette *palette, GError **error)
{
    *palette = (SpPalette){0};
    return sp_palette_append(palette, text, error) &&
           (palette->count > 0 ||
            sp_fail_input(error, "no colours are given; write them like '#1b1f3b,hotpink,ivory'"));
}

SpPalette sp_palette_spread(const SpPalette *palette, int count)
{
    SpPalette spread = {.count = count};
    int last = palette->count - 1, gaps = MAX(count - 1, 1);
    for (int i = 0; i < count; i++) {
        int below = i * last / gaps;
        spread.colors[i] =
            sp_color_mix(palette->colors[below], palette->colors[MIN(below + 1, last)],
                         (double)(i * last % gaps) / gaps);
    }
    return spread;
}

SpPalette sp_palette_mix(const SpPalette *from, const SpPalette *to, double amount)
{
    SpPalette mixed = {.count = from->count};
    for (int i = 0; i < mixed.count; i++)
        mixed.colors[i] = sp_color_mix(from->colors[i], to->colors[i], amount);
    return mixed;
}

// A transparent colour shows the page behind it, so it is sorted as the lightest.
static double sort_key(const SpColor *color)
{
    return color->a == 0 ? 2 : sp_color_luminance(*color);
}

static int compare_colors(const void *a, const void *b, G_GNUC_UNUSED void *data)
{
    double difference = sort_key(a) - sort_key(b);
    return (difference > 0) - (difference < 0);
}

void sp_palette_sort(SpPalette *palette)
{
    g_qsort_with_data(palette->colors, palette->count, sizeof(SpColor), compare_colors, NULL);
}

bool sp_palette_is_opaque(const SpPalette *palette)
{
    for (int i = 0; i < palette->count; i++)
        if (palette->colors[i].a != 255)
            return false;
    return true;
}

json_t *sp_palette_json(SpPalette palette)
{
    json_t *colors = json_array();
    for (int i = 0; i < palette.count; i++)
        json_array_append_new(colors, json_string(sp_color_hex(palette.colors[i]).text));
    return colors;
}

int sp_palette_place(const SpPalette *palette, SpColor color)
{
    for (int i = 0; i < palette->count; i++)
        if (memcmp(&palette->colors[i], &color, sizeof color) == 0)
            return i;
    return -1;
}

int sp_palette_nearest(const SpPalette *palette, SpColor color)
{
    SpOklab wanted = sp_color_to_oklab(color);
    int nearest = 0;
    double least = INFINITY;
    for (int i = 0; i < palette->count; i++) {
        SpOklab lab = sp_color_to_oklab(palette->colors[i]);
        double distance =
            hypot(lab.lightness - wanted.lightness, hypot(lab.a - wanted.a, lab.b - wanted.b)) +
            abs(palette->colors[i].a - color.a);
        if (distance < least) {
            least = distance;
            nearest = i;
        }
    }
    return nearest;
}
