// Palettes in plain text: one a line, or a whole file for one, with a colour a line.
#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "color/file/reader.h"

enum { LAST_TITLE_LINE = 20, LONGEST_LINE_BYTES = 4000 };

typedef struct {
    char *text;
    int number;
} Line;

// The next line with something to read, trimmed, or NULL. Counts lines in `number`.
static char *next_line(char **rest, int *number)
{
    for (char *line; (line = strsep(rest, "\n"));) {
        ++*number;
        if (!sp_is_blank_or_comment(g_strstrip(line)) && *line != ';')
            return line;
    }
    return NULL;
}

// "R G B name", with alpha after blue in Aseprite's files.
static bool append_channels(SpPalette *palette, char *line, bool has_alpha, GError **error)
{
    double channels[4] = {[3] = 255};
    for (int i = 0; i < (has_alpha ? 4 : 3); i++) {
        if (!line)
            return sp_fail_input(error, "a colour needs red, green and blue, like '255 72 176'");
        line += strspn(line, " \t");
        if (!sp_parse_whole(strsep(&line, " \t"), 0, 255, &channels[i], error))
            return false;
    }
    SpColor color = {channels[0], channels[1], channels[2], channels[3]};
    return sp_palette_add(palette, sp_color_hex(color).text, error);
}

bool sp_read_gimp_palette(SpPaletteReader *reader, const char *text, GError **error)
{
    g_autofree char *copy = g_strdup(text);
    SpPaletteEntry entry = {0};
    bool has_alpha = false;
    int number = 0;
    for (char *rest = copy, *line; (line = next_line(&rest, &number));) {
        if (*line == '#' || (g_ascii_isalpha(*line) && entry.palette.count == 0)) {
            const char *label = strsep(&line, ":");
            if (!g_ascii_strcasecmp(label, "Name") || !g_ascii_strcasecmp(label, "#Palette Name"))
                entry.name = line;
            has_alpha |= line && g_str_equal(label, "Channels") && strstr(line, "RGBA");
        } else if (!append_channels(&entry.palette, line, has_alpha, error)) {
            return sp_reader_prefix_error(reader, number, error);
        }
    }
    return sp_reader_add(reader, &entry, reader->path, error);
}

// Drops a list's bullet, and a remark at the end.
static char *strip_decoration(char *line)
{
    char *remark = strstr(line, " //");
    if (remark)
        *remark = '\0';
    remark = strrchr(line, '#');
    if (remark && remark > line && g_ascii_isspace(remark[-1]) && remark[1] == ' ')
        *remark = '\0';
    return g_str_has_prefix(line, "- ") || g_str_has_prefix(line, "* ") ? line + 2 : line;
}

static char *find_address(char *line)
{
    char *address = strcasestr(line, "coolors.co/");
    while (address && address > line && !strchr(" \t,;=", address[-1]))
        address--;
    return address;
}

// The first word of `line` that passes `test`, or NULL.
static char *find_word(char *line, bool (*test)(const char *word))
{
    for (char *word = line; *word; word += strspn(word, " \t,;")) {
        size_t length = strcspn(word, " \t,;");
        g_autofree char *copy = g_strndup(word, length);
        if (test(copy))
            return word;
        word += length;
    }
    return NULL;
}

static bool is_color(const char *word)
{
    return sp_is_color_code(word) || (g_ascii_isalpha(*word) && sp_count_colors(word) > 0);
}

// Cuts off the line's name, and returns its colours. A name ends at a colon or an equals sign. With
// neither, it ends at the first colour code, unless the line starts with a colour.
static char *split_name(char *line, const char **name, GError **error)
{
    char *address = find_address(line), *end = NULL;
    for (char *c = line; *c && c != address; c++)
        if (*c == ':' || *c == '=')
            end = c;
    char *codes = address ? address : find_word(line, sp_is_color_code);
    if (!end && codes && codes > line) {
        // In "nvy, pink, #fff" the first word is a mistake, not a name.
        char *color = address ? address : find_word(line, is_color);
        if (color != line && !memchr(line, ',', color < codes ? color - line : 0)) {
            for (end = codes - 1; end > line && strchr(" \t,;", end[-1]);)
                end--;
        } else if (g_ascii_isupper(line[0]) && g_ascii_islower(line[1])) {
            sp_fail_input(error,
                          "'%.*s' could be a name or a colour; put a colon after a name, and "
                          "write a colour in lower case",
                          (int)MIN(strcspn(line, " \t,;"), 80), line);
            return NULL;
        }
    }
    if (!end)
        return line;
    *end = '\0';
    *name = line;
    return end + 1;
}

static bool is_title(char *line)
{
    return !find_address(line) && !find_word(line, is_color) && sp_count_colors(line) == 0 &&
           !g_ascii_isdigit(line[strcspn(line, " 0123456789")]) &&
           (!strpbrk(line, ":=#") || g_str_has_suffix(line, ":"));
}

// Paint.NET writes alpha first.
static void move_alpha_last(GArray *items)
{
    for (guint i = 0; i < items->len; i++) {
        SpColor *color = g_array_index(items, SpPaletteItem, i).palette.colors;
        *color = (SpColor){color->g, color->b, color->a, color->r};
    }
}

// Finds the lines that should each hold a palette, and cuts `text` into them.
static bool find_entries(const SpPaletteReader *reader, char *text, GArray *lines, GError **error)
{
    for (Line line = {0}; (line.text = next_line(&text, &line.number));) {
        if (strlen(line.text) > LONGEST_LINE_BYTES)
            return sp_fail_input(error, "%s:%d: this is past the limit of %d bytes a line",
                                 reader->path, line.number, LONGEST_LINE_BYTES);
        line.text = strip_decoration(line.text);
        if (lines->len > 0 || line.number > LAST_TITLE_LINE || !is_title(line.text))
            g_array_append_val(lines, line);
        if (!sp_reader_check_count(reader, lines->len, error))
            return false;
    }
    return true;
}

bool sp_read_line_palettes(SpPaletteReader *reader, const char *text, GError **error)
{
    g_autofree char *copy = g_strdup(text);
    g_autoptr(GArray) lines = g_array_new(false, false, sizeof(Line));
    if (!find_entries(reader, copy, lines, error))
        return false;
    for (guint i = 0; i < lines->len; i++) {
        Line line = g_array_index(lines, Line, i);
        SpPaletteEntry entry = {0};
        const char *colors = split_name(line.text, &entry.name, error);
        if (!colors || !sp_palette_append(&entry.palette, colors, error))
            return sp_reader_prefix_error(reader, line.number, error);
        g_autofree char *place = sp_reader_place(reader, line.number);
        if (!sp_reader_add(reader, &entry, place, error))
            return false;
    }
    if (*text == ';' && strcasestr(text, "paint.net palette"))
        move_alpha_last(reader->items);
    sp_reader_detect_swatches(reader);
    return true;
}
