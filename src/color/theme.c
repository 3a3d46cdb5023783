#include "color/theme.h"

#include <string.h>

#include "base/error.h"
#include "color/names.h"

enum { MOST_REFERENCES = 64, LONGEST_VALUE = 1000 };

typedef struct {
    char *name, *text;
    SpValueType type;
    int line;
} Value;

struct SpTheme {
    GPtrArray *values;
    GHashTable *by_name, *by_name_in_set;
    GRegex *reference, *color, *hsl_channels, *rgb_channels;
};

static void free_value(void *data)
{
    Value *value = data;
    g_free(value->name);
    g_free(value->text);
    g_free(value);
}

SpTheme *sp_theme_new(void)
{
    SpTheme *self = g_new(SpTheme, 1);
    *self = (SpTheme){
        .values = g_ptr_array_new_with_free_func(free_value),
        .by_name = g_hash_table_new(g_str_hash, g_str_equal),
        .by_name_in_set = g_hash_table_new(g_str_hash, g_str_equal),
        // var(--name, fallback), #{$name}, $name or {group.name}
        .reference = sp_regex("(?|var\\(\\s*(--[^\\s,()]+)\\s*(?:,((?:[^()]|\\((?2)\\))*+))?\\)|"
                              "#\\{(\\$[\\w-]+)\\}|(\\$[\\w-]+)|\\{([^{}]+?)(?:\\.value)?\\})"),
        // What can only be meant as one colour: hex, or a call of a colour function.
        .color = sp_regex("^#\\w+$|^(?:rgba?|hsla?|hwb|(?:ok)?l(?:ab|ch)|color[\\w.-]*|\\w+-color|"
                          "mix|light-dark|lighten|darken|(?:de)?saturate|adjust-hue|transparentize)"
                          "(\\((?:[^()]|(?1))*+\\))$"),
        // shadcn/ui and Tailwind 3 keep bare channels, to add an opacity later.
        .hsl_channels = sp_regex("^[\\d.]+(deg)?([\\s,]+[\\d.]+%){2}(\\s*/\\s*[\\d.]+%?)?$"),
        .rgb_channels = sp_regex("^\\d{1,3}([\\s,]+\\d{1,3}){2}$"),
    };
    return self;
}

void sp_theme_free(SpTheme *theme)
{
    if (!theme)
        return;
    g_hash_table_unref(theme->by_name);
    g_hash_table_unref(theme->by_name_in_set);
    g_ptr_array_unref(theme->values);
    g_regex_unref(theme->reference);
    g_regex_unref(theme->color);
    g_regex_unref(theme->hsl_channels);
    g_regex_unref(theme->rgb_channels);
    g_free(theme);
}

void sp_theme_define(SpTheme *theme, const char *name, const char *value, SpValueType type,
                     int line)
{
    Value *defined = g_hash_table_lookup(theme->by_name, name);
    if (!defined) {
        defined = g_new0(Value, 1);
        defined->name = g_strdup(name);
        g_ptr_array_add(theme->values, defined);
        g_hash_table_insert(theme->by_name, defined->name, defined);
        char *dot = strchr(defined->name, '.');
        if (dot && !g_hash_table_contains(theme->by_name_in_set, dot + 1))
            g_hash_table_insert(theme->by_name_in_set, dot + 1, defined);
    }
    g_free(defined->text);
    *defined = (Value){defined->name, g_strstrip(g_strdup(value)), type, line};
}

bool sp_theme_defines(const SpTheme *theme, const char *name)
{
    return g_hash_table_contains(theme->by_name, name);
}

// Tokens Studio's top groups are sets, which references leave out. A token's own set comes first.
static const Value *look_up(const SpTheme *theme, const char *name, const Value *from)
{
    g_autofree char *in_own_set =
        g_strdup_printf("%.*s.%s", (int)strcspn(from->name, "."), from->name, name);
    const Value *found = g_hash_table_lookup(theme->by_name, name);
    found = found ? found : g_hash_table_lookup(theme->by_name, in_own_set);
    return found ? found : g_hash_table_lookup(theme->by_name_in_set, name);
}

// Replaces the references in `text`, as far as it can.
static bool expand(const SpTheme *theme, const Value *value, GString *text, GError **error)
{
    if (value->type == SP_SCRIPTED_COLOR)
        return sp_fail_input(error, "JavaScript is not run; write the colour out, or choose others "
                                    "by name after '#'");
    for (int count = 0; count <= MOST_REFERENCES && text->len <= LONGEST_VALUE; count++) {
        g_autoptr(GMatchInfo) match = NULL;
        if (!g_regex_match(theme->reference, text->str, 0, &match))
            return true;
        g_autofree char *name = g_match_info_fetch(match, 1);
        g_autofree char *fallback = g_match_info_fetch(match, 2);
        const Value *target = look_up(theme, name, value);
        if (!target && !(fallback && *fallback))
            return sp_fail_input(error, "it refers to %.80s, which this file does not define",
                                 name);
        int start, end;
        g_match_info_fetch_pos(match, 0, &start, &end);
        g_string_erase(text, start, end - start);
        g_string_insert(text, start, target ? target->text : g_strstrip(fallback));
    }
    return sp_fail_input(error, "its references run in a circle, or it is too long for a colour");
}

// Whether `text` is meant as a colour. Without '#', 700 is a font's weight and not hex.
static bool is_color(const SpTheme *theme, const Value *value, const char *text)
{
    static const char *const keywords[] = {"transparent", "currentcolor", "inherit",
                                           "initial",     "unset",        NULL};
    if (strlen(text) > LONGEST_VALUE)
        return value->type != SP_MAYBE_COLOR;
    g_autofree char *lower = g_ascii_strdown(text, -1);
    SpColor color;
    return !g_strv_contains(keywords, lower) &&
           (value->type != SP_MAYBE_COLOR || g_regex_match(theme->color, text, 0, NULL) ||
            sp_color_find_name(lower, &color, NULL));
}

static void add_color(const SpTheme *theme, const Value *value, SpPaletteReader *reader)
{
    g_autoptr(GError) fault = NULL;
    g_autoptr(GString) text = g_string_new(value->text);
    bool is_expanded = expand(theme, value, text, &fault);
    if (is_expanded && g_regex_match(theme->hsl_channels, text->str, 0, NULL))
        g_string_append_c(g_string_prepend(text, "hsl("), ')');
    else if (is_expanded && g_regex_match(theme->rgb_channels, text->str, 0, NULL))
        g_string_append_c(g_string_prepend(text, "rgb("), ')');
    // What a reference to another file stands for is not known, except by Tailwind's --color-*
    // and Style Dictionary's color.* names.
    bool is_named_color =
        g_str_has_prefix(value->name, "--color-") || g_str_has_prefix(value->name, "color.");
    if (!is_color(theme, value, text->str) && (is_expanded || !is_named_color))
        return;
    SpPaletteItem item = {
        .name = g_strdup(value->name),
        .place = value->line ? g_strdup_printf("%s:%d", reader->path, value->line)
                             : g_strdup(reader->path),
    };
    if (!is_expanded || !sp_palette_add(&item.palette, text->str, &fault))
        item.fault = g_strdup(fault->message);
    g_array_append_val(reader->items, item);
}

bool sp_theme_add_colors(const SpTheme *theme, SpPaletteReader *reader, GError **error)
{
    if (theme->values->len > SP_MAX_PALETTE_ITEMS)
        return sp_fail_input(error, "%s is past the limit of %d values; split the file",
                             reader->path, SP_MAX_PALETTE_ITEMS);
    reader->content = SP_THEME;
    for (guint i = 0; i < theme->values->len; i++) {
        const Value *value = theme->values->pdata[i];
        if (value->type != SP_NOT_COLOR)
            add_color(theme, value, reader);
    }
    return reader->items->len > 0 ||
           sp_fail_input(error, "%s holds no colours among its variables or tokens", reader->path);
}
