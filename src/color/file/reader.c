#include "color/file/reader.h"

#include <string.h>

#include "base/error.h"
#include "base/text.h"

static void clear_item(void *data)
{
    SpPaletteItem *item = data;
    g_free(item->name);
    g_free(item->place);
    g_free(item->fault);
    json_decref(item->fields);
}

GArray *sp_palette_items_new(void)
{
    GArray *items = g_array_new(false, false, sizeof(SpPaletteItem));
    g_array_set_clear_func(items, clear_item);
    return items;
}

void sp_reader_detect_swatches(SpPaletteReader *reader)
{
    bool are_swatches = reader->items->len > 1 && !reader->field;
    for (guint i = 0; i < reader->items->len; i++) {
        const SpPaletteItem *item = &g_array_index(reader->items, SpPaletteItem, i);
        are_swatches &= item->palette.count == 1 && !item->has_seed;
    }
    reader->content = are_swatches ? SP_SWATCHES : SP_PALETTES;
}

void sp_fields_add(json_t *fields, const char *name, const char *text)
{
    g_autofree char *key = g_ascii_strdown(name, -1);
    if (*key && !json_object_get(fields, key))
        json_object_set_new(fields, key, json_string(text));
}

bool sp_reader_check_count(const SpPaletteReader *reader, size_t count, GError **error)
{
    return sp_check_count(reader->path, count, SP_MAX_PALETTE_ITEMS, "palettes", error);
}

bool sp_reader_add(SpPaletteReader *reader, const SpPaletteEntry *entry, const char *place,
                   GError **error)
{
    SpPaletteItem item = {.palette = entry->palette, .has_seed = entry->seed && *entry->seed};
    if (item.palette.count == 0 && !reader->allows_no_colors)
        return sp_fail_input(error, "%s: this palette has no colours", place);
    double seed = 0;
    if (item.has_seed && !sp_parse_whole(entry->seed, INT32_MIN, UINT32_MAX, &seed, error)) {
        g_prefix_error(error, "%s: seed: ", place);
        return false;
    }
    item.seed = (uint32_t)(int64_t)seed;
    item.name = g_strstrip(g_strdup(entry->name ? entry->name : ""));
    item.place = g_strdup(place);
    item.fields = json_incref(entry->fields);
    g_array_append_val(reader->items, item);
    return true;
}

char *sp_reader_place(const SpPaletteReader *reader, int line)
{
    return line ? g_strdup_printf("%s:%d", reader->path, line) : g_strdup(reader->path);
}

bool sp_reader_prefix_error(const SpPaletteReader *reader, int line, GError **error)
{
    g_prefix_error(error, "%s:%d: ", reader->path, line);
    return false;
}

bool sp_is_blank_or_comment(const char *line)
{
    return line[strspn(line, " \t-=_*`#|")] == '\0' || g_str_has_prefix(line, "# ") ||
           g_str_has_prefix(line, "##") || g_str_has_prefix(line, "//");
}

bool sp_is_color_code(const char *text)
{
    static const char *const openings[] = {"rgb(",   "rgba(",  "hsl(",   "hsla(", "hwb(",
                                           "oklab(", "oklch(", "color(", "0x"};
    text += strspn(text, "[\"' ");
    for (size_t i = 0; i < G_N_ELEMENTS(openings); i++)
        if (g_ascii_strncasecmp(text, openings[i], strlen(openings[i])) == 0)
            return true;
    size_t digits = strspn(text, "0123456789abcdefABCDEF");
    if (digits >= 5 && digits <= 8 && !g_ascii_isalnum(text[digits]))
        return strcspn(text, "0123456789") < digits || strspn(text, "fF") == digits;
    return *text == '#' && g_ascii_isalnum(text[1]) &&
           (strcspn(text, " ") > 3 || strlen(text) == 3);
}

int sp_count_colors(const char *text)
{
    SpPalette palette;
    return sp_palette_parse(text, &palette, NULL) ? palette.count : 0;
}
