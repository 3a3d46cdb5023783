#include "job/preset.h"

#include <stdlib.h>
#include <string.h>

#include "base/assets.h"
#include "base/error.h"
#include "base/text.h"
#include "job/options.h"

#define BUILTIN_DIR "presets/looks/"

typedef struct {
    SpRequest *request;
    SpSubject *subject;
    const char *dir; // that its paths start from; NULL for a built-in
    int depth;
    bool *is_too_deep; // shared by a chain of presets
} Reader;

static bool load(const char *look, Reader from, GError **error);

void sp_subject_clear(SpSubject *subject)
{
    json_decref(subject->look);
    json_decref(subject->passes);
    g_free(subject->shader_path);
    g_free(subject->passes_dir);
    *subject = (SpSubject){0};
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

GStrv sp_preset_names(void)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (const SpAsset *asset = sp_asset_table; asset->path; asset++) {
        if (g_str_has_prefix(asset->path, BUILTIN_DIR)) {
            const char *file = asset->path + strlen(BUILTIN_DIR);
            g_autofree char *name = g_strndup(file, strcspn(file, "."));
            g_strv_builder_add(names, name);
        }
    }
    GStrv sorted = g_strv_builder_end(names);
    qsort(sorted, g_strv_length(sorted), sizeof *sorted, compare_names);
    return sorted;
}

static char *resolve_path(const char *dir, const char *path)
{
    bool stands = !dir || g_str_equal(dir, ".") || g_path_is_absolute(path);
    return stands ? g_strdup(path) : g_build_filename(dir, path, NULL);
}

SpSettings sp_settings_new(void)
{
    return (SpSettings){g_array_new(false, false, sizeof(SpSetting)), g_string_chunk_new(256)};
}

void sp_settings_clear(SpSettings *settings)
{
    g_clear_pointer(&settings->list, g_array_unref);
    g_clear_pointer(&settings->texts, g_string_chunk_free);
}

static bool gather_one(SpSettings *into, const char *dir, const SpOption *option, const char *name,
                       const json_t *value, GError **error)
{
    if (!option->value_name && !json_is_boolean(value))
        return sp_fail_input(error, "%s: expected true or false", option->name);
    g_autoptr(GString) text = g_string_new(NULL);
    if (!sp_json_append_typed(text, value))
        return sp_fail_input(error, "%s: expected a string, a number or a list", option->name);

    if (g_str_equal(option->name, "size") && json_is_number(json_array_get(value, 0)))
        g_strdelimit(text->str, ",", 'x');
    g_autofree char *resolved = resolve_path(dir, text->str);
    bool is_path = option->type->is_path && option->type->is_path(text->str, resolved);
    g_autofree char *typed = g_strdup(is_path ? resolved : text->str);
    g_string_printf(text, "%s%s%s", name ? name : "", name ? "=" : "", typed);
    SpSetting setting = {option, g_string_chunk_insert(into->texts, text->str)};
    g_array_append_val(into->list, setting);
    return true;
}

// An option that repeats takes a list of values, or an object of assignments.
bool sp_settings_add(SpSettings *into, const SpOption *option, json_t *value, const char *dir,
                     GError **error)
{
    bool assigns = option->value_name && g_str_has_prefix(option->value_name, "NAME=");
    if (assigns && !json_is_object(value))
        return sp_fail_input(error, "%s: expected an object of names and values", option->name);
    if (!option->type->repeats || !(json_is_array(value) || json_is_object(value)))
        return gather_one(into, dir, option, NULL, value, error);
    const char *name;
    size_t index;
    json_t *item;
    json_object_foreach (value, name, item)
        if (!gather_one(into, dir, option, name, item, error))
            return false;
    json_array_foreach (value, index, item)
        if (!gather_one(into, dir, option, NULL, item, error))
            return false;
    return true;
}

char *sp_key_name(const char *key)
{
    return g_strdelimit(g_ascii_strdown(key, -1), "_", '-');
}

bool sp_key_is_remark(const char *key)
{
    static const char *const remarks[] = {"$schema", "$comment", "name", "description", NULL};
    return g_strv_contains(remarks, key);
}

static bool apply_options(json_t *preset, Reader reader, GError **error)
{
    static const char *const own_keys[] = {"version", "extends", "shader", "passes", NULL};
    g_auto(SpSettings) settings = sp_settings_new();
    const char *key;
    json_t *value;
    json_object_foreach (preset, key, value) {
        if (sp_key_is_remark(key) || g_strv_contains(own_keys, key) ||
            (!reader.dir && g_str_equal(key, "look")))
            continue;
        g_autofree char *name = sp_key_name(key);
        const SpOption *option = sp_option_find(name, SP_IN_PRESET, "", error);
        if (!option || !sp_settings_add(&settings, option, value, reader.dir, error))
            return false;
    }
    return sp_options_apply(reader.request, settings.list, "", error);
}

bool sp_check_version(const json_t *version, const char *noun, int known, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    sp_json_append_typed(text, version);
    return !version || g_ascii_strtod(text->str, NULL) == known ||
           sp_fail_input(error, "this shaderpress reads %s version %d, not '%.20s'; upgrade it",
                         noun, known, text->str);
}

static bool read_text_key(const json_t *preset, const char *key, const char **text, GError **error)
{
    *text = sp_json_string(preset, key);
    return *text || !json_object_get(preset, key) ||
           sp_fail_input(error, "%s: expected a string", key);
}

static bool read_subject(json_t *preset, Reader reader, GError **error)
{
    const char *extends, *shader, *description;
    json_t *passes = json_object_get(preset, "passes");
    json_t *look = reader.dir ? NULL : json_object_get(preset, "look");
    if (!sp_check_version(json_object_get(preset, "version"), "preset", SP_PRESET_VERSION, error) ||
        !read_text_key(preset, "extends", &extends, error) ||
        !read_text_key(preset, "shader", &shader, error) ||
        !read_text_key(preset, "description", &description, error))
        return false;
    if (!!extends + !!shader + !!passes + !!look != 1)
        return sp_fail_input(error, "a preset needs one of \"extends\", \"shader\" and \"passes\", "
                                    "as in {\"extends\": \"riso\"}");
    if (extends && !load(extends, reader, error))
        return false;
    if (!extends)
        *reader.subject =
            (SpSubject){json_incref(look), shader ? resolve_path(reader.dir, shader) : NULL,
                        json_incref(passes), g_strdup(reader.dir)};
    if (description) {
        g_free(reader.request->description);
        reader.request->description = g_strdup(description);
    }
    return true;
}

void sp_drop_nulls(json_t *object)
{
    const char *key;
    json_t *value;
    void *next;
    json_object_foreach_safe (object, next, key, value)
        if (json_is_null(value))
            json_object_del(object, key);
}

static bool load_json(const char *text, const char *path, Reader reader, GError **error)
{
    g_autoptr(json_t) json = sp_parse_json(text, path, error);
    if (!json)
        return false;
    if (sp_shader_is_export(json)) {
        reader.subject->shader_path = g_strdup(path);
        return true;
    }
    if (strlen(text) > SP_MAX_PRESET_BYTES)
        return sp_fail_input(error, "%s is over a preset's limit of %d MiB", path,
                             SP_MAX_PRESET_BYTES >> 20);
    sp_drop_nulls(json);
    if (read_subject(json, reader, error) && apply_options(json, reader, error))
        return true;
    // A cycle would otherwise name its files over and over.
    if (!*reader.is_too_deep || reader.depth == 1)
        g_prefix_error(error, "%s: ", path);
    return false;
}

static bool load(const char *look, Reader from, GError **error)
{
    Reader reader = {from.request, from.subject, NULL, from.depth + 1, from.is_too_deep};
    *reader.is_too_deep = reader.depth > SP_MAX_PRESET_DEPTH;
    if (*reader.is_too_deep)
        return sp_fail_input(error, "presets extend one another in a cycle, or more than %d deep",
                             SP_MAX_PRESET_DEPTH);
    g_autofree char *lower = g_ascii_strdown(look, -1);
    g_autofree char *asset_path = g_strconcat(BUILTIN_DIR, lower, ".json", NULL);
    const SpAsset *builtin = sp_asset_find(asset_path);
    if (builtin)
        return load_json(builtin->text, lower, reader, error);

    if (g_regex_match_simple("\\Ahttps?://|\\.(html?|[jt]sx?|mjs|vue|svelte|astro)\\z", lower,
                             G_REGEX_RAW, 0))
        return sp_fail_input(error,
                             "%s is a web page or a part of one, not a shader; make a preset of it "
                             "with 'shaderpress import PAGE -o look.json', where PAGE is an HTML "
                             "file or your dev server's address",
                             look);
    g_autofree char *path = resolve_path(from.dir, look);
    if (!strpbrk(look, "./") && !g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        g_auto(GStrv) names = sp_preset_names();
        return sp_fail_unknown(error, "look", look, (const char *const *)names);
    }
    if (!g_str_has_suffix(lower, ".json")) {
        reader.subject->shader_path = g_steal_pointer(&path);
        return true;
    }
    g_autofree char *text = sp_read_text(path, error);
    g_autofree char *dir = g_path_get_dirname(path);
    reader.dir = dir;
    return text && load_json(text, path, reader, error);
}

bool sp_preset_load(const char *look, SpRequest *request, SpSubject *subject, GError **error)
{
    return load(look, (Reader){request, subject, NULL, 0, &(bool){false}}, error);
}
