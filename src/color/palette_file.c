#include "color/palette_file.h"

#include <string.h>

#include "base/assets.h"
#include "base/error.h"
#include "base/text.h"
#include "color/file/reader.h"

typedef bool Read(SpPaletteReader *reader, const char *text, GError **error);

// A file's reader is chosen by its extension, or else by the text it starts with. Any other file is
// read as one palette a line.
static const struct {
    const char *extension, *opening;
    Read *read;
} forms[] = {
    {".json", "[", sp_read_json_palettes},
    {".tokens", "{", sp_read_json_palettes},
    {".csv", "name,", sp_read_table_palettes},
    {".csv", "title,", sp_read_table_palettes},
    {".tsv", "name\t", sp_read_table_palettes},
    {".tsv", "title\t", sp_read_table_palettes},
    {".gpl", "GIMP Palette", sp_read_gimp_palette},
    {".css", ":root", sp_read_stylesheet},
    {".pcss", "@theme", sp_read_stylesheet},
    {".scss", "@import", sp_read_stylesheet},
    {".js", "module.exports", sp_read_tailwind_config},
    {".cjs", NULL, sp_read_tailwind_config},
    {".mjs", "export default", sp_read_tailwind_config},
    {".ts", NULL, sp_read_tailwind_config},
};

static Read *choose_reader(const char *text, const char *path)
{
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < G_N_ELEMENTS(forms); i++)
        if (g_ascii_strcasecmp(extension, forms[i].extension) == 0)
            return forms[i].read;
    text += strspn(text, " \t\n");
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++)
        if (forms[i].opening &&
            g_ascii_strncasecmp(text, forms[i].opening, strlen(forms[i].opening)) == 0)
            return forms[i].read;
    return sp_read_line_palettes;
}

static char *file_stem(const char *path)
{
    char *stem = g_filename_display_basename(path), *dot = strrchr(stem, '.');
    if (dot && dot != stem)
        *dot = '\0';
    return stem;
}

static void fill_in_names(GArray *items, const char *path)
{
    for (guint i = 0; i < items->len; i++) {
        char **name = &g_array_index(items, SpPaletteItem, i).name;
        if (**name == '\0') {
            g_free(*name);
            *name = items->len == 1 ? file_stem(path) : g_strdup_printf("palette-%u", i + 1);
        }
    }
}

char *sp_palette_file_path(const char *source)
{
    const char *mark = strrchr(source, '#');
    bool is_whole = !mark || mark == source || g_file_test(source, G_FILE_TEST_EXISTS);
    return is_whole ? g_strdup(source) : g_strndup(source, mark - source);
}

// `reader` holds only the caller's preferences.
static GArray *parse(const char *text, const char *source, SpPaletteReader reader, GError **error)
{
    g_autofree char *path = sp_palette_file_path(source);
    const char *after_path = source + strlen(path);
    g_autoptr(GArray) items = sp_palette_items_new();
    reader.path = path;
    reader.choice = *after_path ? after_path + 1 : "";
    reader.items = items;
    if (!choose_reader(text, path)(&reader, text, error))
        return NULL;
    if (items->len == 0) {
        sp_fail_input(error, "%s holds no palettes; give each a name and its colours", path);
        return NULL;
    }
    // Palettes need names before the choice is made. One that is joined from swatches exists only
    // after it.
    if (reader.content == SP_PALETTES)
        fill_in_names(items, path);
    GArray *chosen = sp_reader_choose(&reader, error);
    if (chosen)
        fill_in_names(chosen, path);
    return chosen;
}

GArray *sp_palette_file_parse(const char *text, const char *source, GError **error)
{
    return parse(text, source, (SpPaletteReader){0}, error);
}

static GArray *read_file(const char *source, SpPaletteReader reader, GError **error)
{
    g_autofree char *path = sp_palette_file_path(source), *text = sp_read_text(path, error);
    return text ? parse(text, source, reader, error) : NULL;
}

GArray *sp_palette_file_read(const char *source, GError **error)
{
    return read_file(source, (SpPaletteReader){0}, error);
}

GArray *sp_palette_file_read_items(const char *source, const char *field, GError **error)
{
    return read_file(source, (SpPaletteReader){.allows_no_colors = true, .field = field}, error);
}

GArray *sp_palette_file_builtin(void)
{
    const SpAsset *asset = sp_asset_find("presets/palettes.json");
    return sp_palette_file_parse(asset->text, asset->path, NULL);
}

static bool find_builtin(const char *name, SpPalette *palette, GError **error)
{
    g_autoptr(GArray) items = sp_palette_file_builtin();
    g_autofree const char **known = g_new0(const char *, items->len + 1);
    for (guint i = 0; i < items->len; i++) {
        const SpPaletteItem *item = &g_array_index(items, SpPaletteItem, i);
        if (g_ascii_strcasecmp(item->name, name) == 0) {
            *palette = item->palette;
            return true;
        }
        known[i] = item->name;
    }
    return sp_fail_unknown(error, "palette", name, known);
}

bool sp_palette_is_file(const char *text)
{
    return strpbrk(text, "./") != NULL;
}

static bool find(const char *text, bool prefers_dark, SpPalette *palette, GError **error)
{
    if (!sp_palette_is_file(text))
        return find_builtin(text, palette, error);
    g_autoptr(GArray) items =
        read_file(text, (SpPaletteReader){.prefers_dark = prefers_dark}, error);
    if (!items)
        return false;
    g_autofree char *path = sp_palette_file_path(text);
    if (items->len > 1)
        return sp_fail_several(items, path, error);
    *palette = g_array_index(items, SpPaletteItem, 0).palette;
    return true;
}

bool sp_palette_find(const char *text, SpPalette *palette, GError **error)
{
    return find(text, false, palette, error);
}

bool sp_palette_find_dark(const char *text, SpPalette *palette, GError **error)
{
    return find(text, true, palette, error);
}
