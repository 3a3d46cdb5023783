#include "color/palette_file.h"

#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "color/reader.h"

typedef bool Read(SpPaletteReader *reader, const char *text, GError **error);

// A file is known by its extension, or else by how it opens; the rest is a palette a line.
static const struct {
    const char *extension, *opening;
    Read *read;
} forms[] = {
    {".json", "[", sp_read_json_palettes},          {".json", "{", sp_read_json_palettes},
    {".csv", "name,", sp_read_table_palettes},      {".csv", "title,", sp_read_table_palettes},
    {".tsv", "name\t", sp_read_table_palettes},     {".tsv", "title\t", sp_read_table_palettes},
    {".gpl", "GIMP Palette", sp_read_gimp_palette},
};

static Read *choose_reader(const char *text, const char *path)
{
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < G_N_ELEMENTS(forms); i++)
        if (g_ascii_strcasecmp(extension, forms[i].extension) == 0)
            return forms[i].read;
    text += strspn(text, " \t\n");
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++)
        if (g_ascii_strncasecmp(text, forms[i].opening, strlen(forms[i].opening)) == 0)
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

static void name_the_nameless(GArray *items, const char *path)
{
    for (guint i = 0; i < items->len; i++) {
        char **name = &g_array_index(items, SpPaletteItem, i).name;
        if (**name == '\0') {
            g_free(*name);
            *name = items->len == 1 ? file_stem(path) : g_strdup_printf("palette-%u", i + 1);
        }
    }
}

static void clear_item(void *data)
{
    SpPaletteItem *item = data;
    g_free(item->name);
    g_free(item->place);
}

GArray *sp_palette_file_parse(const char *text, const char *path, GError **error)
{
    g_autoptr(GArray) items = g_array_new(false, false, sizeof(SpPaletteItem));
    g_array_set_clear_func(items, clear_item);
    if (!choose_reader(text, path)(&(SpPaletteReader){path, items}, text, error))
        return NULL;
    if (items->len == 0) {
        sp_fail_input(error, "%s holds no palettes; give each a name and its colours", path);
        return NULL;
    }
    name_the_nameless(items, path);
    return g_steal_pointer(&items);
}

GArray *sp_palette_file_read(const char *path, GError **error)
{
    g_autofree char *text = sp_read_text(path, error);
    return text ? sp_palette_file_parse(text, path, error) : NULL;
}
