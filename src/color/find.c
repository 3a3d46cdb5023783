// Finds one palette: among those of presets/palettes.json, or in a file.
#include <string.h>

#include "base/assets.h"
#include "base/error.h"
#include "color/reader.h"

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
    g_autoptr(GArray) items = sp_read_palettes(text, prefers_dark, error);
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
