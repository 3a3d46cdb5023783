// Palettes in JSON: a list of items or swatches, or an object of name to colours.
#include "base/error.h"
#include "base/text.h"
#include "color/file/reader.h"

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

// The one colour of a swatch like {"name": "Pink", "hex": "#ff48b0"}.
static json_t *swatch_of(json_t *item)
{
    static const char *const keys[] = {"hex", "color", "colour", "value"};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        if (json_is_string(member(item, keys[i])))
            return member(item, keys[i]);
    return NULL;
}

// A string as it is, and any other value as JSON, so that an error can quote it.
static char *member_text(json_t *object, const char *key)
{
    json_t *value = member(object, key);
    if (!value || json_is_string(value))
        return g_strdup(json_string_value(value));
    return json_dumps(value, JSON_ENCODE_ANY);
}

static bool read_colors(json_t *colors, SpPalette *palette, GError **error)
{
    if (json_is_string(colors))
        return sp_palette_append(palette, json_string_value(colors), error);
    if (!json_is_array(colors))
        return sp_fail_input(error, "it needs \"colors\", a list like [\"navy\", \"#ff48b0\"]");
    size_t index;
    json_t *value;
    json_array_foreach (colors, index, value) {
        // Each string of a list is one colour, even if it has spaces in it.
        const char *text = json_string_value(swatch_of(value) ? swatch_of(value) : value);
        if (!text)
            return sp_fail_input(error, "colour %zu is not a string like \"#ff48b0\"", index + 1);
        if (!sp_palette_add(palette, text, error))
            return false;
    }
    return true;
}

// Whether an item has no colours at all, rather than colours under a key that is not known.
static bool lacks_colors(json_t *item)
{
    const char *key;
    json_t *value;
    json_object_foreach (item, key, value) {
        const char *text =
            json_string_value(json_is_array(value) ? json_array_get(value, 0) : value);
        if (text && *text == '#' && sp_count_colors(text) > 0)
            return false;
    }
    return json_is_object(item) && !colors_of(item) && !swatch_of(item);
}

// A post's other keys can hold anything, so it has colours only under the keys for them.
static bool is_plain_post(json_t *item)
{
    const char *swatch = json_string_value(swatch_of(item));
    return json_is_object(item) && !colors_of(item) &&
           (!swatch || swatch_of(item) == member(item, "value") || sp_count_colors(swatch) == 0);
}

// Adds a value under `name`. A list becomes "a, b", and what is nested is named "author.name".
static void add_fields(json_t *fields, const char *name, json_t *value)
{
    const char *key;
    size_t index;
    json_t *part;
    json_object_foreach (value, key, part) {
        g_autofree char *path = name ? g_strjoin(".", name, key, NULL) : g_strdup(key);
        add_fields(fields, path, part);
    }
    if (!name || json_is_object(value))
        return;
    g_autoptr(GString) text = g_string_new(NULL);
    json_array_foreach (value, index, part) {
        g_autofree char *path = g_strdup_printf("%s.%zu", name, index);
        add_fields(fields, path, part);
        if (json_is_object(part))
            continue;
        g_string_append(text, text->len > 0 ? ", " : "");
        sp_json_append_typed(text, part);
    }
    if (!json_is_array(value))
        sp_json_append_typed(text, value);
    if (text->len > 0 || !json_array_size(value))
        sp_fields_add(fields, name, text->str);
}

// `item` is an object with "colors", or the colours alone. `key` is its name in an object.
static bool read_item(SpPaletteReader *reader, json_t *item, const char *key, GError **error)
{
    g_autofree char *title = member_text(item, "title"), *name = member_text(item, "name");
    g_autofree char *seed = member_text(item, "seed");
    g_autoptr(json_t) fields = reader->field ? json_object() : NULL;
    if (fields)
        add_fields(fields, NULL, item);
    SpPaletteEntry entry = {.name = name ? name : key, .seed = seed, .fields = fields};
    if (title && *title)
        entry.name = title;
    g_autofree char *place = g_strdup_printf("%s: item %u", reader->path, reader->items->len + 1);
    json_t *colors = json_is_object(item) ? colors_of(item) : item;
    if ((fields ? is_plain_post(item) : reader->allows_no_colors && lacks_colors(item)) ||
        read_colors(colors ? colors : swatch_of(item), &entry.palette, error))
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
            return json; // several members may be palettes, so all of them are read
    }
    return list ? list : json;
}

// Finds the posts in {"title": "Blog", "items": [...]}: the longest list of objects, at any depth,
// that have the field.
static json_t *find_posts(json_t *json, const char *field)
{
    g_autofree char *root = g_strndup(field, strcspn(field, "."));
    size_t index;
    const char *key;
    json_t *value, *longest = NULL;
    json_array_foreach (json, index, value)
        if (member(value, root))
            return json;
    json_object_foreach (json, key, value) {
        json_t *list = find_posts(value, field);
        longest = json_array_size(list) > json_array_size(longest) ? list : longest;
    }
    return longest;
}

static bool is_group(json_t *json)
{
    return json_is_object(json) && (!colors_of(json) || json_is_object(colors_of(json)));
}

// Whether `json` holds design tokens: it has nested groups, or a "name" beside its colours. If any
// member has a list of "colors", the file holds palettes instead.
static bool holds_tokens(json_t *json)
{
    const char *key;
    json_t *value;
    bool has_group = false;
    json_object_foreach (json, key, value) {
        if (json_is_object(value) && !is_group(value))
            return false;
        has_group |= is_group(value);
    }
    const char *name = json_string_value(member(json, "name"));
    return is_group(json) && (has_group || (name && sp_count_colors(name) <= 1));
}

// A list is a palette even if it has one colour, so such items are never joined as swatches.
static bool lists_colors(json_t *item)
{
    return json_is_array(item) || colors_of(item);
}

bool sp_read_json_palettes(SpPaletteReader *reader, const char *text, GError **error)
{
    g_autoptr(json_t) whole = sp_parse_json(text, reader->path, error);
    if (!whole)
        return false;
    json_t *posts = reader->field ? find_posts(whole, reader->field) : NULL;
    json_t *json = posts ? posts : unwrap(whole), *item;
    if (!reader->field && holds_tokens(json))
        return sp_read_tokens(reader, whole, error);
    if (is_lone_item(json) || (reader->field && json_is_string(member(json, reader->field))))
        return read_item(reader, json, NULL, error);
    json_object_del(json, "$schema");
    if (!sp_reader_check_count(reader, json_array_size(json) + json_object_size(json), error))
        return false;
    bool has_list = false;
    size_t index;
    json_array_foreach (json, index, item) {
        has_list |= lists_colors(item);
        if (!read_item(reader, item, NULL, error))
            return false;
    }
    const char *key;
    json_object_foreach (json, key, item) {
        has_list |= lists_colors(item);
        if (!read_item(reader, item, key, error))
            return false;
    }
    if (!has_list)
        sp_reader_detect_swatches(reader);
    return true;
}
