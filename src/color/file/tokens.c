// Design tokens in JSON: DTCG, Style Dictionary, Tokens Studio, or plain groups of colours.
#include <string.h>

#include "base/text.h"
#include "color/file/theme.h"

// Tokens Studio and Style Dictionary write "value" and "type" where DTCG puts '$' before them.
static json_t *property(json_t *token, const char *dollar_key)
{
    json_t *found = json_object_get(token, dollar_key);
    return found ? found : json_object_get(token, dollar_key + 1);
}

// The pointer "#/a/b/$value" is the alias "{a.b}".
static char *pointer_as_alias(const char *pointer)
{
    g_autoptr(GString) path = g_string_new(pointer + strspn(pointer, "#/"));
    g_string_replace(path, "/$value", "", 1);
    return g_strdup_printf("{%s}", g_strdelimit(path->str, "/", '.'));
}

// A DTCG colour object. Its "hex" is the author's own choice for sRGB, so it comes first.
static char *color_as_css(json_t *color)
{
    static const char *const functions[] = {"hsl", "hwb", "lab", "lch", "oklab", "oklch", NULL};
    const char *space = sp_json_string(color, "colorSpace"), *hex = sp_json_string(color, "hex");
    json_t *given_alpha = json_object_get(color, "alpha");
    double alpha = json_is_number(given_alpha) ? json_number_value(given_alpha) : 1;
    if (hex && strlen(hex) == 7)
        return g_strdup_printf("%s%02x", hex, sp_color_from_unit(0, 0, 0, alpha).a);
    if (!space)
        return g_strdup(hex);
    GString *css = g_string_new(NULL);
    g_string_printf(css, g_strv_contains(functions, space) ? "%s(" : "color(%s ", space);
    sp_json_append_typed(css, json_object_get(color, "components"));
    g_string_append_printf(css, " / %g)", alpha);
    return g_strdelimit(g_string_free(css, false), ",", ' ');
}

static char *value_as_text(json_t *value)
{
    if (json_is_string(value))
        return g_strdup(json_string_value(value));
    const char *pointer = sp_json_string(value, "$ref");
    char *text = pointer ? pointer_as_alias(pointer) : color_as_css(value);
    return text ? text : json_dumps(value, JSON_ENCODE_ANY);
}

static void define(SpTheme *theme, const char *name, json_t *token, json_t *value, const char *type)
{
    g_autofree char *text = value_as_text(value);
    // Tokens Studio's modifiers are not applied. Writing one as a function call, such as
    // "lighten(#123456)", gets the token refused instead of read as the wrong colour.
    json_t *studio = json_object_get(json_object_get(token, "$extensions"), "studio.tokens");
    json_t *modifier = json_object_get(studio, "modify");
    const char *change = sp_json_string(modifier, "type");
    g_autofree char *changed = change ? g_strdup_printf("%s(%s)", change, text) : NULL;
    SpValueType known = type && !g_ascii_strcasecmp(type, "color") ? SP_IS_COLOR : SP_NOT_COLOR;
    sp_theme_define(theme, name, changed ? changed : text, type ? known : SP_MAYBE_COLOR, 0);
}

// `type` is the one that `node` inherits from its groups.
static void walk(SpTheme *theme, json_t *node, const char *name, const char *type)
{
    json_t *value = property(node, "$value"), *child;
    // A group may have a token named "value".
    if (property(value, "$value"))
        value = NULL;
    if (json_is_string(node) || sp_json_string(node, "$ref"))
        value = node;
    const char *own_type = json_string_value(property(node, "$type")), *key;
    type = own_type && (value || json_object_get(node, "$type")) ? own_type : type;
    if (value && name) {
        // A bare string is no token, so its group's type says nothing about it.
        define(theme, name, node, value, json_is_string(node) ? NULL : type);
        return;
    }
    size_t index;
    json_array_foreach (node, index, child) {
        g_autofree char *path = g_strdup_printf("%s.%zu", name ? name : "", index);
        walk(theme, child, path, type);
    }
    static const char *const remarks[] = {"name", "title", "description", "comment", NULL};
    json_object_foreach (node, key, child) {
        if ((*key == '$' && !g_str_equal(key, "$root")) ||
            (json_is_string(child) && g_strv_contains(remarks, key)))
            continue;
        g_autofree char *path = name ? g_strjoin(".", name, key, NULL) : g_strdup(key);
        walk(theme, child, path, type);
    }
}

bool sp_read_tokens(SpPaletteReader *reader, json_t *json, GError **error)
{
    g_autoptr(SpTheme) theme = sp_theme_new();
    walk(theme, json, NULL, NULL);
    return sp_theme_add_colors(theme, reader, error);
}
