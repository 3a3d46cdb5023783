// The named palettes of presets/palettes.json.
#include "base/assets.h"
#include "base/error.h"
#include "color/palette_file.h"

GArray *sp_palette_file_builtin(void)
{
    const SpAsset *asset = sp_asset_find("presets/palettes.json");
    return sp_palette_file_parse(asset->text, asset->path, NULL);
}

bool sp_palette_find(const char *name, SpPalette *palette, GError **error)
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
