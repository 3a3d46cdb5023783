#include "project/blame.h"

#include <string.h>

#include "base/text.h"
#include "job/options.h"

// An option that a message names, with the assignments of any such options in a row.
static const char OPTION_PATTERN[] =
    "(?<=^|[ (])(--[a-z-]+|-[a-zA-Z])(?=$|[ :;,)])( \\w+=[^ ;]+(?: \\1 \\w+=[^ ;]+)*)?";

// Writes " a=1 --set b=2" as an object.
static void append_assignments(GString *text, const char *assignments)
{
    g_autoptr(json_t) object = json_object();
    g_auto(GStrv) words = g_strsplit(assignments, " ", -1);
    for (char **word = words; *word; word++) {
        g_auto(GStrv) halves = g_strsplit(*word, "=", 2);
        if (g_strv_length(halves) == 2)
            json_object_set_new(object, halves[0], sp_json_from_text(halves[1]));
    }
    g_autofree char *written = json_dumps(object, 0);
    if (json_object_size(object) > 0)
        g_string_append_printf(text, ": %s", written);
}

// Writes --size as "size", and -o as "output". The options of the build itself stay.
static gboolean append_as_key(const GMatchInfo *match, GString *text, void *unused G_GNUC_UNUSED)
{
    g_autofree char *whole = g_match_info_fetch(match, 0), *word = g_match_info_fetch(match, 1);
    for (const SpOption *option = sp_options; option->name; option++) {
        bool is_named =
            word[1] == '-' ? g_str_equal(word + 2, option->name) : word[1] == option->letter;
        if (is_named && !(option->places & SP_IN_BUILD)) {
            g_string_append_printf(text, "\"%s\"", option->name);
            append_assignments(text, whole + strlen(word));
            return false;
        }
    }
    g_string_append(text, whole);
    return false;
}

// The length of `word`, if the message has it whole.
static size_t length_quoted(const char *message, const char *word)
{
    size_t length = word ? strlen(word) : 0;
    for (const char *at = message; length > 0 && (at = strstr(at, word)); at++)
        if ((at == message || !g_ascii_isalnum(at[-1])) && !g_ascii_isalnum(at[length]))
            return length;
    return 0;
}

static size_t longest_quoted(const char *message, json_t *value)
{
    size_t longest = length_quoted(message, json_string_value(value)), index;
    const char *name;
    json_t *item;
    json_array_foreach (value, index, item)
        longest = MAX(longest, length_quoted(message, json_string_value(item)));
    json_object_foreach (value, name, item) {
        longest = MAX(longest, length_quoted(message, name));
        longest = MAX(longest, length_quoted(message, json_string_value(item)));
    }
    return longest;
}

// Whether the message starts with `key: ` or `"key": `. If so, `rest` is what follows.
static bool starts_with_key(const char *message, const char *key, const char **rest)
{
    g_autofree char *lead = g_strdup_printf(*message == '"' ? "\"%s\": " : "%s: ", key);
    bool starts = g_str_has_prefix(message, lead);
    *rest = starts ? message + strlen(lead) : message;
    return starts;
}

// The key that a message is about: the one that it starts with, or whose value it quotes.
static const char *find_key(json_t *keys, const char *message, const char **rest)
{
    const char *key, *found = NULL;
    size_t longest = 0;
    json_t *value;
    *rest = message;
    json_object_foreach (keys, key, value) {
        if (starts_with_key(message, key, rest))
            return key;
        size_t length = longest_quoted(message, value);
        found = length > longest ? key : found;
        longest = MAX(longest, length);
    }
    return found;
}

bool sp_project_blame(const SpProjectAsset *asset, GError **error)
{
    if (!error)
        return false;
    g_autoptr(GRegex) options = g_regex_new(OPTION_PATTERN, G_REGEX_RAW, 0, NULL);
    g_autofree char *message =
        g_regex_replace_eval(options, (*error)->message, -1, 0, 0, append_as_key, NULL, NULL);
    bool is_about_key = g_str_has_prefix(message, "unknown key");
    const char *rest, *key = find_key(is_about_key ? NULL : asset->keys, message, &rest);
    bool is_default = key && !json_object_get(asset->own_keys, key);
    g_free((*error)->message);
    (*error)->message = key ? g_strdup_printf("%s: \"%s\"%s: %s", asset->label, key,
                                              is_default ? " (from the defaults)" : "", rest)
                            : g_strdup_printf("%s: %s", asset->label, message);
    return false;
}
