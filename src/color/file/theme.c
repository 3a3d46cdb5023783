#include "color/file/theme.h"

#include <string.h>

#include "base/error.h"
#include "base/text.h"

enum { MOST_REFERENCES = 64, LONGEST_VALUE = 1000 };

// var(--name, fallback), #{$name}, $name or {group.name}
static const char REFERENCE[] = "(?|var\\(\\s*(--[^\\s,()]+)\\s*(?:,((?:[^()]|\\((?2)\\))*+))?\\)|"
                                "#\\{(\\$[\\w-]+)\\}|(\\$[\\w-]+)|\\{([^{}]+?)(?:\\.value)?\\})";
// What can only be meant as one colour: hex, or a call of a colour function.
static const char COLOR[] =
    "^#\\w+$|^(?:rgba?|hsla?|hwb|(?:ok)?l(?:ab|ch)|color[\\w.-]*|\\w+-color|"
    "mix|light-dark|lighten|darken|(?:de)?saturate|adjust-hue|transparentize)"
    "(\\((?:[^()]|(?1))*+\\))$";
// shadcn/ui and Tailwind 3 keep bare channels, to add an opacity later.
static const char HSL_CHANNELS[] = "^[\\d.]+(deg)?([\\s,]+[\\d.]+%){2}(\\s*/\\s*[\\d.]+%?)?$";
static const char RGB_CHANNELS[] = "^\\d{1,3}([\\s,]+\\d{1,3}){2}$";

typedef struct {
    char *name, *text;
    SpValueType type;
    int line;
} Value;

struct SpTheme {
    GPtrArray *values;
    GHashTable *by_name, *by_name_in_set;
    GStringChunk *texts; // owns the values' names and texts
};

SpTheme *sp_theme_new(void)
{
    SpTheme *self = g_new(SpTheme, 1);
    *self = (SpTheme){
        .values = g_ptr_array_new_with_free_func(g_free),
        .by_name = g_hash_table_new(g_str_hash, g_str_equal),
        .by_name_in_set = g_hash_table_new(g_str_hash, g_str_equal),
        .texts = g_string_chunk_new(4096),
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
    g_string_chunk_free(theme->texts);
    g_free(theme);
}

void sp_theme_define(SpTheme *theme, const char *name, const char *value, SpValueType type,
                     int line)
{
    Value *defined = g_hash_table_lookup(theme->by_name, name);
    if (!defined) {
        defined = g_new0(Value, 1);
        defined->name = g_string_chunk_insert(theme->texts, name);
        g_ptr_array_add(theme->values, defined);
        g_hash_table_insert(theme->by_name, defined->name, defined);
        char *dot = strchr(defined->name, '.');
        if (dot && !g_hash_table_contains(theme->by_name_in_set, dot + 1))
            g_hash_table_insert(theme->by_name_in_set, dot + 1, defined);
    }
    char *text = g_strstrip(g_string_chunk_insert(theme->texts, value));
    *defined = (Value){defined->name, text, type, line};
}

bool sp_theme_defines(const SpTheme *theme, const char *name)
{
    return g_hash_table_contains(theme->by_name, name);
}

// In a Tokens Studio file, each top-level group is a set, and references leave the set's name out.
// So a name is tried as it is, then in the set of the token that refers to it, then in any set.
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
        if (!g_regex_match(sp_regex(REFERENCE), text->str, 0, &match))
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
static bool is_color(const Value *value, const char *text)
{
    static const char *const keywords[] = {"transparent", "currentcolor", "inherit",
                                           "initial",     "unset",        NULL};
    if (strlen(text) > LONGEST_VALUE)
        return value->type != SP_MAYBE_COLOR;
    g_autofree char *lower = g_ascii_strdown(text, -1);
    SpColor color;
    return !g_strv_contains(keywords, lower) &&
           (value->type != SP_MAYBE_COLOR || g_regex_match(sp_regex(COLOR), text, 0, NULL) ||
            sp_color_find_name(lower, &color, NULL));
}

static void add_color(const SpTheme *theme, const Value *value, SpPaletteReader *reader)
{
    g_autoptr(GError) fault = NULL;
    g_autoptr(GString) text = g_string_new(value->text);
    bool is_expanded = expand(theme, value, text, &fault);
    if (is_expanded && g_regex_match(sp_regex(HSL_CHANNELS), text->str, 0, NULL))
        g_string_append_c(g_string_prepend(text, "hsl("), ')');
    else if (is_expanded && g_regex_match(sp_regex(RGB_CHANNELS), text->str, 0, NULL))
        g_string_append_c(g_string_prepend(text, "rgb("), ')');
    // A value that refers to another file cannot be checked. It counts as a colour only if its name
    // says so, as Tailwind's --color-* and Style Dictionary's color.* do.
    bool is_named_color =
        g_str_has_prefix(value->name, "--color-") || g_str_has_prefix(value->name, "color.");
    if (!is_color(value, text->str) && (is_expanded || !is_named_color))
        return;
    SpPaletteItem item = {.name = g_strdup(value->name),
                          .place = sp_reader_place(reader, value->line)};
    if (!is_expanded || !sp_palette_add(&item.palette, text->str, &fault))
        item.fault = g_strdup(fault->message);
    g_array_append_val(reader->items, item);
}

bool sp_theme_add_colors(const SpTheme *theme, SpPaletteReader *reader, GError **error)
{
    if (!sp_check_count(reader->path, theme->values->len, SP_MAX_PALETTE_ITEMS, "values", error))
        return false;
    reader->content = SP_THEME;
    for (guint i = 0; i < theme->values->len; i++) {
        const Value *value = theme->values->pdata[i];
        if (value->type != SP_NOT_COLOR)
            add_color(theme, value, reader);
    }
    return reader->items->len > 0 ||
           sp_fail_input(error, "%s holds no colours among its variables or tokens", reader->path);
}
