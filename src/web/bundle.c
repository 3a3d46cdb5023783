#include "web/bundle.h"

#include <string.h>

#include "base/assets.h"
#include "run/stamp.h"
#include "web/markup.h"
#include "web/media.h"
#include "web/script.h"

enum { ID_DIGITS = 8 };

typedef enum { STYLE, SCRIPT, SNIPPET, PREVIEW, LIVE_SCRIPT, LIVE_SNIPPET, TEXTS } Text;

static const struct {
    const char *name, *type, *role;
} TEXT_FILES[TEXTS] = {
    [STYLE] = {"hero.css", "text/css", "style"},
    [SCRIPT] = {"hero.js", "text/javascript", "script"},
    [SNIPPET] = {"hero.html", "text/html", "snippet"},
    [PREVIEW] = {"index.html", "text/html", "preview"},
    [LIVE_SCRIPT] = {"hero-live.js", "text/javascript", "live-script"},
    [LIVE_SNIPPET] = {"hero-live.html", "text/html", "live-snippet"},
};

// In the preview and the component, whose names a site's own files could take over.
static const char SIGNATURE[] = "shaderpress bundle";

static Text text_count(const SpHero *hero)
{
    return hero->options->live ? TEXTS : LIVE_SCRIPT;
}

static char *short_checksum(const char *text)
{
    g_autofree char *checksum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    return g_strndup(checksum, SP_REQUEST_DIGITS);
}

static char *fingerprint_of(const SpHero *hero, const GArray *media)
{
    const SpBundleOptions *options = hero->options;
    SpBox box = hero->text_box;
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%s\n%s\n%s %a %a %a %a\n%d %d\n", hero->base_url,
                    options->dark_selector ? options->dark_selector : "",
                    sp_color_hex(hero->text_color).text, box.x, box.y, box.width, box.height,
                    options->live, options->allow_flashes);
    for (guint i = 0; i < media->len; i++)
        g_string_append(text, sp_stamp_of(sp_output_at(media, i), 0).request);
    for (const SpAsset *asset = sp_asset_table; asset->path; asset++)
        if (g_str_has_prefix(asset->path, "templates/bundle/"))
            g_string_append(text, asset->text);
    return short_checksum(text->str);
}

bool sp_bundle_plan(const SpRequest *request, SpBundle *bundle, GError **error)
{
    if (sp_hero_plan(request, &bundle->hero, error))
        bundle->media = sp_media_plan(&bundle->hero, error);
    if (bundle->media)
        bundle->fingerprint = fingerprint_of(&bundle->hero, bundle->media);
    return bundle->fingerprint != NULL;
}

void sp_bundle_clear(SpBundle *bundle)
{
    sp_hero_clear(&bundle->hero);
    g_clear_pointer(&bundle->media, g_array_unref);
    g_clear_pointer(&bundle->fingerprint, g_free);
    g_clear_pointer(&bundle->manifest, json_decref);
}

// NULL unless it is a readable, regular file.
static char *contents_of(const char *path)
{
    char *text = NULL;
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
        g_file_get_contents(path, &text, NULL, NULL);
    return text;
}

static bool file_mentions(const char *path, const char *words)
{
    g_autofree char *text = contents_of(path);
    return text && strstr(text, words);
}

// The manifest is served with the files, so it has the component's name but not its path.
static json_t *component_name(const SpHero *hero)
{
    if (!hero->options->component)
        return json_null();
    g_autofree char *name = g_filename_display_basename(hero->options->component);
    return json_string(name);
}

static bool lists_component(const SpHero *hero, const SpFolder *folder)
{
    g_autoptr(json_t) name = component_name(hero);
    return json_equal(name, json_object_get(sp_folder_manifest(folder), "component"));
}

static bool claim_names(const SpHero *hero, const SpFolder *folder, GError **error)
{
    for (Text i = 0; i < text_count(hero); i++) {
        g_autofree char *path = g_build_filename(hero->folder, TEXT_FILES[i].name, NULL);
        bool is_ours = sp_folder_find(folder, "name", TEXT_FILES[i].name) &&
                       (i != PREVIEW || file_mentions(path, SIGNATURE));
        if (!sp_folder_claim(path, is_ours, error))
            return false;
    }
    const char *component = hero->options->component;
    return !component ||
           sp_folder_claim(component,
                           lists_component(hero, folder) && file_mentions(component, SIGNATURE),
                           error);
}

// A file that would not change is left alone, so that it wakes no watcher.
static bool stage_text(SpFolder *folder, const char *path, const char *text, GError **error)
{
    g_autofree char *earlier = contents_of(path);
    if (!g_strcmp0(earlier, text))
        return true;
    SpFile *draft = sp_file_draft(path, text, strlen(text), error);
    if (draft)
        sp_folder_stage(folder, draft);
    return draft != NULL;
}

static char *compose(Text which, const SpMarkup *markup, SpStudio *studio, const SpHero *hero,
                     const char *id)
{
    switch (which) {
    case STYLE:
        return sp_markup_style(markup);
    case SCRIPT:
        return sp_script_video();
    case PREVIEW:
        return sp_markup_preview(markup);
    case LIVE_SCRIPT:
        return sp_script_live(studio, hero, id);
    default:
        return sp_markup_snippet(markup, which == LIVE_SNIPPET);
    }
}

// Stages the texts, and adds their entries to `files`, which holds those of the media.
static bool make_texts(const SpBundle *self, SpStudio *studio, const SpSurvey *survey,
                       SpFolder *folder, json_t *files, GError **error)
{
    const SpHero *hero = &self->hero;
    g_autofree char *id = g_strndup(self->fingerprint, ID_DIGITS);
    g_autoptr(SpMarkup) markup = sp_markup_new(hero, id, survey, files);
    for (Text i = 0; i < text_count(hero); i++) {
        g_autofree char *text = compose(i, markup, studio, hero, id);
        g_autofree char *checksum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
        json_t *entry = json_pack("{s:s, s:s, s:I, s:s, s:s}", "name", TEXT_FILES[i].name, "type",
                                  TEXT_FILES[i].type, "bytes", (json_int_t)strlen(text), "sha256",
                                  checksum, "role", TEXT_FILES[i].role);
        json_array_append_new(files, entry);
        g_autofree char *path = sp_folder_path(folder, entry);
        if (!stage_text(folder, path, text, error))
            return false;
    }
    g_autofree char *component = hero->options->component ? sp_markup_component(markup) : NULL;
    return !component || stage_text(folder, hero->options->component, component, error);
}

static bool replaces_snippet(const SpFolder *folder, const json_t *files)
{
    const json_t *earlier = sp_folder_find(folder, "name", TEXT_FILES[SNIPPET].name);
    for (size_t i = 0; i < json_array_size(files); i++)
        if (json_equal(json_array_get(files, i), earlier))
            return false;
    return earlier != NULL;
}

static void add_fault(GPtrArray *faults, const char *path, const char *why_stale)
{
    g_ptr_array_add(faults, g_file_test(path, G_FILE_TEST_EXISTS)
                                ? g_strdup_printf("%s: stale: %s", path, why_stale)
                                : g_strdup_printf("%s: missing", path));
}

// A medium can still be current when the rest is not.
static bool is_wanted(const SpBundle *self, const json_t *manifest, const json_t *entry)
{
    const char *own = sp_json_string(entry, "fingerprint");
    for (guint i = 0; own && i < self->media->len; i++) {
        g_autofree char *wanted = sp_media_fingerprint(sp_output_at(self->media, i));
        if (g_str_equal(own, wanted))
            return true;
    }
    return !own && !g_strcmp0(sp_json_string(manifest, "fingerprint"), self->fingerprint);
}

static void find_faults(const SpBundle *bundle, const SpFolder *folder, GPtrArray *faults)
{
    static const char other_request[] = "made from other options or inputs";
    const SpHero *hero = &bundle->hero;
    const json_t *manifest = sp_folder_manifest(folder);
    g_autofree char *manifest_path = g_build_filename(hero->folder, SP_MANIFEST_NAME, NULL);
    json_t *files = json_object_get(manifest, "files"), *entry;
    if (!is_wanted(bundle, manifest, NULL) ||
        json_array_size(files) != bundle->media->len + text_count(hero))
        add_fault(faults, manifest_path, manifest ? other_request : "not a bundle's manifest");

    size_t i;
    json_array_foreach (files, i, entry) {
        g_autofree char *path = sp_folder_path(folder, entry);
        if (!sp_folder_holds(folder, entry))
            add_fault(faults, path, "changed since it was written");
        else if (!is_wanted(bundle, manifest, entry))
            add_fault(faults, path, other_request);
    }
    // A formatter may have rewritten the component, so only its mark is compared.
    const char *component = hero->options->component;
    g_autofree char *mark = g_strdup_printf("%s %.*s", SIGNATURE, ID_DIGITS, bundle->fingerprint);
    if (component && !file_mentions(component, mark))
        add_fault(faults, component, other_request);
}

void sp_bundle_check(const SpBundle *bundle, GPtrArray *faults)
{
    g_autoptr(SpFolder) folder = sp_folder_open(bundle->hero.folder, false, NULL);
    find_faults(bundle, folder, faults);
}

// A checksum of the versions and the device that the media would be made with.
static char *tools_of(const SpBundle *self, SpStudio *studio, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < self->media->len; i++) {
        SpTools tools;
        if (!sp_tools_find(studio, sp_output_at(self->media, i)->format, &tools, error))
            return NULL;
        g_string_append(text, tools.digits);
    }
    return short_checksum(text->str);
}

static bool is_up_to_date(const SpBundle *self, const SpFolder *folder, const char *tools)
{
    if (g_strcmp0(sp_json_string(sp_folder_manifest(folder), "tools"), tools) != 0 ||
        !lists_component(&self->hero, folder))
        return false;
    g_autoptr(GPtrArray) faults = g_ptr_array_new_with_free_func(g_free);
    find_faults(self, folder, faults);
    return faults->len == 0;
}

bool sp_bundle_make(SpBundle *bundle, SpStudio *studio, SpRunOptions options,
                    SpOnProgress *on_survey, GError **error)
{
    const SpHero *hero = &bundle->hero;
    g_autoptr(SpFolder) folder = sp_folder_open(hero->folder, true, error);
    if (!folder || !claim_names(hero, folder, error))
        return false;
    g_autofree char *tools = tools_of(bundle, studio, error);
    if (!tools)
        return false;
    if (!options.force && is_up_to_date(bundle, folder, tools)) {
        bundle->manifest = json_deep_copy(sp_folder_manifest(folder));
        return true;
    }

    g_auto(SpSurvey) survey = {0};
    g_autoptr(json_t) files = json_array();
    if (!sp_survey_run(studio, hero, on_survey, &survey, error) ||
        !sp_media_make(studio, hero, bundle->media, folder, options, files, error) ||
        !make_texts(bundle, studio, &survey, folder, files, error))
        return false;
    bundle->replaced_snippet = replaces_snippet(folder, files);
    bundle->manifest =
        json_pack("{s:s, s:s, s:s, s:s, s:o, s:O, s:O}", "generator", "shaderpress", "fingerprint",
                  bundle->fingerprint, "tools", tools, "base_url", hero->base_url, "component",
                  component_name(hero), "checks", survey.checks, "files", files);
    return sp_folder_commit(folder, bundle->manifest, error);
}
