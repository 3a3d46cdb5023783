#include "project/project.h"

#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "job/options.h"
#include "project/blame.h"

static const struct {
    const char *name;
    unsigned place;
} commands[] = {{"render", SP_IN_RENDER}, {"batch", SP_IN_BATCH}, {"bundle", SP_IN_BUNDLE}};

// An asset that has the first key does not take the second from the defaults.
static const char *const overrules[][2] = {
    {"colors", "palette"},           {"palette", "colors"},   {"dark-colors", "dark-palette"},
    {"dark-palette", "dark-colors"}, {"alpha", "background"},
};

// NULL for a key that is missing or null.
static json_t *given_value(const json_t *object, const char *key)
{
    json_t *value = json_object_get(object, key);
    return json_is_null(value) ? NULL : value;
}

static void asset_clear(void *data)
{
    SpProjectAsset *self = data;
    sp_request_free(self->request);
    sp_settings_clear(&self->settings);
    json_decref(self->keys);
    json_decref(self->own_keys);
    g_free(self->look);
    g_free(self->label);
}

// A copy of an object with each key as the option table spells it, and without its remarks.
static json_t *read_keys(json_t *object, GError **error)
{
    if (!json_is_object(object)) {
        sp_fail_input(error, "expected an object, in braces");
        return NULL;
    }
    g_autoptr(json_t) keys = json_object();
    const char *key;
    json_t *value;
    json_object_foreach (object, key, value) {
        g_autofree char *name = sp_key_name(key);
        if (json_object_get(keys, name)) {
            sp_fail_input(error, "\"%.80s\" is given twice", name);
            return NULL;
        }
        if (!sp_key_is_remark(name))
            json_object_set(keys, name, value);
    }
    return g_steal_pointer(&keys);
}

// A project is shared between systems, so a backslash in a path is Windows' slash.
static char *with_slashes(char *path)
{
    return g_strdelimit(path, "\\", '/');
}

static bool add_setting(SpSettings *settings, const char *key, json_t *value, unsigned places,
                        GError **error)
{
    const SpOption *option = sp_option_find(key, places, "", error);
    if (option && (option->places & SP_IN_BUILD))
        return sp_fail_input(error, "%s is for the whole build; give it on the command line", key);
    guint first = settings->list->len;
    if (!option || !sp_settings_add(settings, option, value, NULL, error))
        return false;
    for (guint i = first; sp_option_takes_path(option) && i < settings->list->len; i++)
        if (!*with_slashes((char *)g_array_index(settings->list, SpSetting, i).value))
            return sp_fail_input(error, "%s: the name is empty", key);
    return true;
}

static bool gather(SpProjectAsset *self, GError **error)
{
    self->settings = sp_settings_new();
    const char *key;
    json_t *value;
    json_object_foreach (self->keys, key, value)
        if (g_strcmp0(key, self->command) != 0 && !json_is_null(value) &&
            !add_setting(&self->settings, key, value, self->place, error))
            return false;
    return true;
}

static bool is_overruled(const char *key, const json_t *own_keys)
{
    for (size_t i = 0; i < G_N_ELEMENTS(overrules); i++) {
        const json_t *own = given_value(own_keys, overrules[i][0]);
        if (own && !json_is_false(own) && g_str_equal(key, overrules[i][1]))
            return true;
    }
    return false;
}

// An object such as "set" is merged name by name. A null drops the default.
static json_t *inherit(json_t *own_keys, json_t *defaults, unsigned place)
{
    json_t *keys = json_object(), *value;
    const char *key;
    json_object_foreach (defaults, key, value)
        if (sp_option_find(key, place, "", NULL) && !is_overruled(key, own_keys))
            json_object_set_new(keys, key, json_deep_copy(value));
    json_object_update_recursive(keys, own_keys);
    json_object_foreach (keys, key, value)
        sp_drop_nulls(value);
    return keys;
}

static bool find_command(SpProjectAsset *self, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (!given_value(self->own_keys, commands[i].name))
            continue;
        if (self->command)
            return sp_fail_input(error, "it has both \"%s\" and \"%s\"; make two assets of it",
                                 self->command, commands[i].name);
        self->command = commands[i].name;
        self->place = commands[i].place;
    }
    const char *key;
    json_t *value;
    json_object_foreach (self->command ? NULL : self->own_keys, key, value)
        if (!json_is_null(value) && !sp_option_find(key, SP_IN_ASSET, "", NULL))
            return sp_fail_input(error,
                                 "unknown key '%.80s'; the look goes under \"render\", \"batch\" "
                                 "or \"bundle\"",
                                 key);
    return self->command || sp_fail_input(error, "it needs a look under \"render\", \"batch\" or "
                                                 "\"bundle\", as in \"render\": \"riso\"");
}

static void add_to_label(SpProjectAsset *self)
{
    const json_t *outputs = json_object_get(self->keys, "output");
    const char *output =
        json_string_value(json_is_array(outputs) ? json_array_get(outputs, 0) : outputs);
    g_autofree char *place = self->label;
    self->label = g_strdup_printf("%s (%.80s%s%.80s)", place, self->look, output ? " to " : "",
                                  output ? output : "");
}

static bool read_asset(SpProjectAsset *self, json_t *json, json_t *defaults,
                       const GArray *run_settings, GError **error)
{
    self->own_keys = read_keys(json, error);
    if (!self->own_keys || !find_command(self, error))
        return false;
    const char *look = sp_json_string(self->own_keys, self->command);
    if (!look || !*look)
        return sp_fail_input(error, "%s: expected the name of a look, or a file", self->command);
    self->look = with_slashes(g_strdup(look));
    self->keys = inherit(self->own_keys, defaults, self->place);
    add_to_label(self);
    if (!gather(self, error))
        return false;
    g_array_append_vals(self->settings.list, run_settings->data, run_settings->len);
    self->request = sp_request_new(self->look, self->settings.list, error);
    return self->request && (self->request->outputs->len > 0 ||
                             sp_fail_input(error, "it needs an \"output\" to write to"));
}

// They are checked by themselves, since no asset may take them.
static json_t *read_defaults(json_t *project, GError **error)
{
    json_t *given = given_value(project, "defaults");
    SpProjectAsset self = {.place = SP_IN_ASSET, .label = g_strdup("defaults")};
    self.keys = given ? read_keys(given, error) : json_object();
    self.own_keys = json_incref(self.keys);
    if (self.keys && gather(&self, error))
        self.request = sp_request_new(NULL, self.settings.list, error);
    json_t *defaults = self.request ? json_incref(self.keys) : NULL;
    if (!defaults)
        sp_project_blame(&self, error);
    asset_clear(&self);
    return defaults;
}

static bool check_outline(json_t *project, GError **error)
{
    static const char *const known[] = {"version", "defaults", "assets", NULL};
    const char *key;
    json_t *value, *assets = json_object_get(project, "assets");
    if (!sp_check_version(given_value(project, "version"), "project", SP_PROJECT_VERSION, error))
        return false;
    json_object_foreach (project, key, value) {
        if (sp_option_find(key, SP_IN_ASSET, "", NULL))
            return sp_fail_input(error, "%s goes inside \"defaults\", or inside an asset", key);
        if (!g_strv_contains(known, key))
            return sp_fail_unknown(error, "key", key, known);
    }
    if (!json_is_array(assets))
        return sp_fail_input(error, "a project needs a list of \"assets\", as in {\"assets\": "
                                    "[{\"render\": \"riso\", \"output\": \"hero.png\"}]}");
    return sp_check_count("\"assets\"", json_array_size(assets), SP_MAX_PROJECT_ASSETS, "assets",
                          error);
}

static GArray *read_assets(json_t *json, const GArray *run_settings, GError **error)
{
    g_autoptr(json_t) project = read_keys(json, error);
    g_autoptr(json_t) defaults =
        project && check_outline(project, error) ? read_defaults(project, error) : NULL;
    if (!defaults)
        return NULL;
    g_autoptr(GArray) assets = g_array_new(false, true, sizeof(SpProjectAsset));
    g_array_set_clear_func(assets, asset_clear);
    size_t i;
    json_t *item;
    json_array_foreach (json_object_get(project, "assets"), i, item) {
        SpProjectAsset *asset = sp_project_asset_at(g_array_set_size(assets, i + 1), i);
        asset->label = g_strdup_printf("assets[%zu]", i);
        if (!read_asset(asset, item, defaults, run_settings, error)) {
            sp_project_blame(asset, error);
            return NULL;
        }
    }
    return g_steal_pointer(&assets);
}

GArray *sp_project_parse(const char *text, const char *name, const GArray *run_settings,
                         GError **error)
{
    g_autoptr(json_t) json = sp_parse_json(text, name, error);
    GArray *assets = json ? read_assets(json, run_settings, error) : NULL;
    if (json && !assets)
        g_prefix_error(error, "%s: ", name);
    return assets;
}
