#include "color/palette_file.h"

#include "base/error.h"
#include "base/text.h"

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
    g_autoptr(json_t) json = sp_parse_json(text, path, error);
    const char *name;
    json_t *colors, *color;
    size_t index;
    json_object_foreach (json, name, colors) {
        SpPaletteItem item = {0};
        json_array_foreach (colors, index, color)
            if (!json_is_string(color) ||
                !sp_palette_append(&item.palette, json_string_value(color), error))
                return NULL;
        item.name = g_strdup(name);
        item.place = g_strdup(path);
        g_array_append_val(items, item);
    }
    return json ? g_steal_pointer(&items) : NULL;
}

GArray *sp_palette_file_read(const char *path, GError **error)
{
    g_autofree char *text = sp_read_text(path, error);
    return text ? sp_palette_file_parse(text, path, error) : NULL;
}
