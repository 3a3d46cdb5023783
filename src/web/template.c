#include "web/template.h"

#include <string.h>

#include "base/assets.h"

typedef struct Scope {
    const json_t *values;
    const struct Scope *outer;
} Scope;

typedef struct {
    const char *start, *end; // of all that the tag replaces
    char kind;               // '#', '/', or 0 for a value
    char name[48];
} Tag;

static const json_t *look_up(const Scope *scope, const char *name)
{
    if (scope && g_str_equal(name, "."))
        return scope->values;
    const json_t *value = NULL;
    for (; scope && !value; scope = scope->outer)
        value = json_object_get(scope->values, name);
    return value;
}

static char *to_json(const json_t *value)
{
    return json_dumps(value, JSON_ENCODE_ANY | JSON_COMPACT | JSON_REAL_PRECISION(9));
}

static void append_value(GString *out, const char *tag, const Scope *scope)
{
    const char *space = strchr(tag, ' ');
    const json_t *value = look_up(scope, space ? space + 1 : tag);
    if (!value)
        g_error("a template has no value for {{%s}}", tag);

    g_autofree char *json = to_json(value);
    const char *text = json_is_string(value) ? json_string_value(value) : json;
    if (g_str_has_prefix(tag, "raw ")) {
        g_string_append(out, text);
    } else if (g_str_has_prefix(tag, "json ")) {
        // "</script" and "<!--" mean something to HTML even inside a string.
        g_autoptr(GString) safe = g_string_new(json);
        g_string_replace(safe, "<", "\\u003c", 0);
        g_string_append(out, safe->str);
    } else {
        g_autofree char *escaped = g_markup_escape_text(text, -1);
        g_string_append(out, escaped);
    }
}

// Finds the first tag in `text`, which is a part of `whole`.
static bool find_tag(const char *whole, const char *text, Tag *tag)
{
    const char *open = strstr(text, "{{");
    const char *close = open ? strstr(open, "}}") : NULL;
    if (!close)
        return false;
    *tag = (Tag){.start = open, .end = close + 2};
    const char *name = open + 2;
    if (*name == '#' || *name == '/')
        tag->kind = *name++;
    g_strlcpy(tag->name, name, MIN(sizeof tag->name, (size_t)(close - name) + 1));

    const char *line = open;
    while (line > text && line[-1] == ' ')
        line--;
    if (tag->kind && (line == whole || line[-1] == '\n') && *tag->end == '\n') {
        tag->start = line;
        tag->end++;
    }
    return true;
}

// Fills `text` up to the end of its section, and returns what follows that. A NULL `scope` only
// skips the section.
static const char *fill(GString *out, const char *whole, const char *text, const Scope *scope)
{
    Tag tag;
    while (find_tag(whole, text, &tag)) {
        if (scope)
            g_string_append_len(out, text, tag.start - text);
        text = tag.end;
        if (tag.kind == '/')
            return text;
        if (tag.kind == '#') {
            const json_t *value = look_up(scope, tag.name);
            for (size_t i = 0; i < json_array_size(value); i++)
                fill(out, whole, text, &(Scope){json_array_get(value, i), scope});
            bool once =
                value && !json_is_array(value) && !json_is_false(value) && !json_is_null(value);
            text = fill(out, whole, text, once ? &(Scope){value, scope} : NULL);
        } else if (scope) {
            append_value(out, tag.name, scope);
        }
    }
    g_string_append(out, text);
    return text + strlen(text);
}

char *sp_template_fill(const char *path, const json_t *values)
{
    const SpAsset *asset = sp_asset_find(path);
    g_assert(asset);
    GString *out = g_string_new(NULL);
    fill(out, asset->text, asset->text, &(Scope){.values = values});
    return g_string_free(out, false);
}
