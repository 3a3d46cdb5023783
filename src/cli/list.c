#include <stdio.h>

#include "base/text.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "color/palette_file.h"
#include "job/preset.h"

static bool list_looks(json_t *looks, GError **error)
{
    g_auto(GStrv) names = sp_preset_names();
    g_autoptr(GArray) no_settings = g_array_new(false, false, sizeof(SpSetting));
    for (char **name = names; *name; name++) {
        g_autoptr(SpRequest) look = sp_request_new(*name, no_settings, error);
        if (!look)
            return false;
        json_array_append_new(looks, json_pack("{s:s, s:s, s:s}", "name", *name, "kind",
                                               sp_look_kind_name(look->look), "description",
                                               look->description));
    }
    return true;
}

static void list_palettes(json_t *palettes)
{
    g_autoptr(GArray) items = sp_palette_file_builtin();
    for (guint i = 0; i < items->len; i++) {
        const SpPaletteItem *item = &g_array_index(items, SpPaletteItem, i);
        json_array_append_new(palettes, json_pack("{s:s, s:o}", "name", item->name, "colors",
                                                  sp_palette_json(item->palette)));
    }
}

static void print_lists(const json_t *looks, const json_t *palettes)
{
    size_t index, place;
    json_t *entry, *color;
    puts("Looks:");
    json_array_foreach (looks, index, entry)
        printf("  %-14s %-7s %s\n", sp_json_string(entry, "name"), sp_json_string(entry, "kind"),
               sp_json_string(entry, "description"));
    puts("\nPalettes:");
    json_array_foreach (palettes, index, entry) {
        printf("  %-14s", sp_json_string(entry, "name"));
        json_array_foreach (json_object_get(entry, "colors"), place, color)
            printf(" %s", json_string_value(color));
        putchar('\n');
    }
}

bool sp_list_command(const SpRequest *request, GError **error)
{
    json_t *looks = json_array(), *palettes = json_array();
    g_autoptr(json_t) lists = json_pack("{s:o, s:o}", "looks", looks, "palettes", palettes);
    if (!list_looks(looks, error))
        return false;
    list_palettes(palettes);
    if (request->json)
        sp_console_json(lists);
    else
        print_lists(looks, palettes);
    return true;
}
