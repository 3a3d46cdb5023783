// Palettes in JSON: a list of items, or an object of name to colours.
#include "base/error.h"
#include "base/text.h"
#include "color/reader.h"

// The value under `key` in any letter case, or NULL if it is missing or null.
static json_t *member(json_t *object, const char *key)
{
    const char *found;
    json_t *value;
    json_object_foreach (object, found, value)
        if (g_ascii_strcasecmp(found, key) == 0 && !json_is_null(value))
            return value;
    return NULL;
}

static json_t *colors_of(json_t *item)
{
    json_t *colors = member(item, "colors");
    return colors ? colors : member(item, "colours");
}

// A string as it is, and any other value as JSON, so that an error can quote it.
static char *member_text(json_t *object, const char *key)
{
    json_t *value = member(object, key);
    if (!value || json_is_string(value))
        return g_strdup(json_string_value(value));
    return json_dumps(value, JSON_ENCODE_ANY);
}

// One string of a list is one colour, even if it has spaces in it.
static bool append_color(SpPalette *palette, json_t *value, GError **error)
{
    if (!json_is_string(value))
        return sp_fail_input(error, "colour %d is not a string like \"#ff48b0\"",
                             palette->count + 1);
    return sp_palette_add(palette, json_string_value(value), error);
}

static bool read_colors(json_t *colors, SpPalette *palette, GError **error)
{
    if (json_is_string(colors))
        return sp_palette_append(palette, json_string_value(colors), error);
    if (!json_is_array(colors))
        return sp_fail_input(error, "it needs \"colors\", a list like [\"navy\", \"#ff48b0\"]");
    size_t index;
    json_t *value;
    json_array_foreach (colors, index, value)
        if (!append_color(palette, value, error))
            return false;
    return true;
}

// `item` is an object with "colors", or the colours alone. `key` is its name in an object.
static bool read_item(SpPaletteReader *reader, json_t *item, const char *key, GError **error)
{
    g_autofree char *title = member_text(item, "title"), *name = member_text(item, "name");
    g_autofree char *seed = member_text(item, "seed");
    SpPaletteEntry entry = {.name = name ? name : key, .seed = seed};
    if (title && *title)
        entry.name = title;
    g_autofree char *place = g_strdup_printf("%s: item %u", reader->path, reader->items->len + 1);
    if (read_colors(json_is_object(item) ? colors_of(item) : item, &entry.palette, error))
        return sp_reader_add(reader, &entry, place, error);
    if (entry.name)
        g_prefix_error(error, "%s (%.80s): ", place, entry.name);
    else
        g_prefix_error(error, "%s: ", place);
    return false;
}

static bool is_list_of_colors(json_t *json)
{
    const char *first = json_string_value(json_array_get(json, 0));
    return first && sp_count_colors(first) <= 1;
}

// An object with "colors" is one item, unless that is just the name of one palette among others.
static bool is_lone_item(json_t *json)
{
    json_t *colors = colors_of(json), *value;
    if (!colors || json_is_string(member(json, "name")) || json_is_string(member(json, "title")))
        return colors || is_list_of_colors(json);
    const char *key;
    json_object_foreach (json, key, value)
        if (value != colors && json_typeof(value) == json_typeof(colors))
            return false;
    return true;
}

// Finds the list in {"version": 1, "palettes": [...]}, whatever its key.
static json_t *unwrap(json_t *json)
{
    const char *key;
    json_t *value, *list = NULL;
    json_object_foreach (json, key, value) {
        bool is_list = colors_of(json_array_get(value, 0)) ||
                       (json_is_object(value) && g_str_equal(key, "palettes"));
        if (is_list && !list)
            list = value;
        else if (is_list || json_is_array(value) || colors_of(value))
            return json; // more than one thing here may be palettes, so none is passed over
    }
    return list ? list : json;
}

bool sp_read_json_palettes(SpPaletteReader *reader, const char *text, GError **error)
{
    g_autoptr(json_t) whole = sp_parse_json(text, reader->path, error);
    if (!whole)
        return false;
    json_t *json = unwrap(whole), *item;
    if (is_lone_item(json))
        return read_item(reader, json, NULL, error);
    json_object_del(json, "$schema");
    if (!sp_reader_check_count(reader, json_array_size(json) + json_object_size(json), error))
        return false;
    size_t index;
    json_array_foreach (json, index, item)
        if (!read_item(reader, item, NULL, error))
            return false;
    const char *key;
    json_object_foreach (json, key, item)
        if (!read_item(reader, item, key, error))
            return false;
    return true;
}
