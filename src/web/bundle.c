#include "web/bundle.h"

#include <string.h>

#include "base/assets.h"
#include "job/options.h"
#include "run/stamp.h"
#include "web/document.h"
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

// Ends the component, followed by the bundle's id.
static const char SIGNATURE[] = "shaderpress bundle";

static const char OTHER_REQUEST[] = "made from other options or inputs";

static Text text_count(const SpHero *hero)
{
    return hero->options->live ? TEXTS : LIVE_SCRIPT;
}

static char *short_checksum(const char *text)
{
    g_autofree char *checksum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    return g_strndup(checksum, SP_REQUEST_DIGITS);
}

static char *fingerprint_of(const SpRequest *request, const SpHero *hero, const GArray *media)
{
    g_autoptr(GString) text = g_string_new(hero->base_url);
    sp_options_describe(request, NULL, SP_AFFECTS_PAGE, text);
    for (guint i = 0; i < media->len; i++)
        g_string_append(text, sp_stamp_of(sp_output_at(media, i), 0).request);
    for (const SpAsset *asset = sp_asset_table; asset->path; asset++)
        if (g_str_has_prefix(asset->path, "templates/bundle/"))
            g_string_append(text, asset->text);
    return short_checksum(text->str);
}

bool sp_bundle_plan(const SpRequest *request, SpBundle *bundle, GError **error)
{
    bundle->edited = g_ptr_array_new_with_free_func(g_free);
    if (sp_hero_plan(request, &bundle->hero, error))
        bundle->media = sp_media_plan(&bundle->hero, error);
    if (bundle->media)
        bundle->fingerprint = fingerprint_of(request, &bundle->hero, bundle->media);
    return bundle->fingerprint != NULL;
}

void sp_bundle_clear(SpBundle *bundle)
{
    sp_hero_clear(&bundle->hero);
    g_clear_pointer(&bundle->media, g_array_unref);
    g_clear_pointer(&bundle->fingerprint, g_free);
    g_clear_pointer(&bundle->edited, g_ptr_array_unref);
    g_clear_pointer(&bundle->manifest, json_decref);
}

static char *id_of(const SpBundle *self)
{
    return g_strndup(self->fingerprint, ID_DIGITS);
}

// Whether `text`, which may be NULL, was made for this bundle and no other.
static bool mentions_id(const SpBundle *self, const char *text)
{
    g_autofree char *id = id_of(self);
    return text && strstr(text, id);
}

// A component speaks for itself, since it is often committed where the folder is not.
static SpOrigin component_origin(const char *text)
{
    SpOrigin origin = sp_document_origin(text);
    if (origin != SP_ORIGIN_STRANGER || !text || !strstr(text, SIGNATURE))
        return origin;
    // Version 0.1.0 wrote no checksum, and this warning.
    return strstr(text, "which replaces this file") ? SP_ORIGIN_OURS : SP_ORIGIN_EDITED;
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

static char *compose(Text which, const SpMarkup *markup, const SpHero *hero, const char *id)
{
    switch (which) {
    case STYLE:
        return sp_markup_style(markup);
    case SCRIPT:
        return sp_script_video();
    case PREVIEW:
        return sp_markup_preview(markup);
    case LIVE_SCRIPT:
        return sp_script_live(hero, id);
    default:
        return sp_markup_snippet(markup, which == LIVE_SNIPPET);
    }
}

// Whether the earlier bundle wrote the very file that `entry` describes.
static bool was_written(const SpFolder *folder, const json_t *entry)
{
    return json_equal(entry, sp_folder_find(folder, "name", sp_json_string(entry, "name")));
}

static json_t *text_entry(Text which, const char *text)
{
    g_autofree char *checksum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    return json_pack("{s:s, s:s, s:I, s:s, s:s}", "name", TEXT_FILES[which].name, "type",
                     TEXT_FILES[which].type, "bytes", (json_int_t)strlen(text), "sha256", checksum,
                     "role", TEXT_FILES[which].role);
}

static bool stage_component(const char *path, const SpMarkup *markup, SpFolder *folder, bool force,
                            GError **error)
{
    g_autofree char *earlier = sp_document_read(path), *text = sp_markup_component(markup);
    return (!force && sp_document_began_as(earlier, text)) ||
           sp_folder_stage_text(folder, path, component_origin(earlier), text, error);
}

// Stages the texts, and adds their entries to `files`, which holds those of the media. An edited
// text stays if the run has nothing new to put in it.
static bool make_texts(const SpBundle *self, const SpAudit *audit, SpFolder *folder, bool force,
                       json_t *files, GError **error)
{
    const SpHero *hero = &self->hero;
    g_autofree char *id = id_of(self);
    g_autoptr(SpMarkup) markup = sp_markup_new(hero, id, audit, files);
    for (Text i = 0; i < text_count(hero); i++) {
        g_autofree char *text = compose(i, markup, hero, id);
        json_t *entry = text_entry(i, text);
        json_array_append_new(files, entry);
        g_autofree char *path = sp_folder_path(folder, entry);
        bool stays =
            !force && was_written(folder, entry) && g_file_test(path, G_FILE_TEST_IS_REGULAR);
        SpOrigin origin = sp_folder_origin(folder, TEXT_FILES[i].name);
        if (!stays && !sp_folder_stage_text(folder, path, origin, text, error))
            return false;
    }
    const char *component = hero->options->component;
    return !component || stage_component(component, markup, folder, force, error);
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

static void check_file(SpBundle *self, const SpFolder *folder, const json_t *entry,
                       GPtrArray *faults)
{
    g_autofree char *path = sp_folder_path(folder, entry);
    bool holds = sp_folder_holds(folder, entry), is_text = !sp_json_string(entry, "fingerprint");
    g_autofree char *edit = !holds && is_text ? sp_document_read(path) : NULL;
    // The script is the same in every bundle, so it has no id.
    bool is_script = g_str_equal(sp_json_string(entry, "name"), TEXT_FILES[SCRIPT].name);
    bool still_fits = is_script ? edit && strstr(edit, "customElements") : mentions_id(self, edit);
    if (!is_wanted(self, sp_folder_manifest(folder), entry))
        add_fault(faults, path, OTHER_REQUEST);
    else if (!holds && !still_fits)
        add_fault(faults, path, "changed since it was written; --force restores it");
    else if (!holds)
        g_ptr_array_add(self->edited, g_steal_pointer(&path));
}

// A component that was made on another machine may name media that were not made on this one.
static bool names_media(const char *text, const json_t *files)
{
    for (size_t i = 0; i < json_array_size(files); i++) {
        const json_t *entry = json_array_get(files, i);
        if (sp_json_string(entry, "fingerprint") && !strstr(text, sp_json_string(entry, "name")))
            return false;
    }
    return true;
}

static void check_component(SpBundle *self, const json_t *files, GPtrArray *faults)
{
    const char *path = self->hero.options->component;
    g_autofree char *text = sp_document_read(path);
    if (!mentions_id(self, text))
        add_fault(faults, path, OTHER_REQUEST);
    else if (component_origin(text) != SP_ORIGIN_OURS)
        g_ptr_array_add(self->edited, g_strdup(path));
    else if (!names_media(text, files))
        add_fault(faults, path, "names other media than the folder has");
}

// Lists the edited texts too.
static void find_faults(SpBundle *bundle, const SpFolder *folder, GPtrArray *faults)
{
    const SpHero *hero = &bundle->hero;
    const json_t *manifest = sp_folder_manifest(folder);
    g_autofree char *manifest_path = g_build_filename(hero->folder, SP_MANIFEST_NAME, NULL);
    json_t *files = json_object_get(manifest, "files"), *entry;
    if (!is_wanted(bundle, manifest, NULL) ||
        json_array_size(files) != bundle->media->len + text_count(hero))
        add_fault(faults, manifest_path, manifest ? OTHER_REQUEST : "not a bundle's manifest");

    size_t i;
    json_array_foreach (files, i, entry)
        check_file(bundle, folder, entry, faults);
    if (hero->options->component)
        check_component(bundle, files, faults);
}

void sp_bundle_check(SpBundle *bundle, GPtrArray *faults)
{
    g_autoptr(SpFolder) folder = sp_folder_open(bundle->hero.folder, NULL, NULL);
    find_faults(bundle, folder, faults);
}

// A checksum of the versions and the device that the media would be made with.
static char *tools_of(const SpBundle *self, SpRenderer *renderer, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < self->media->len; i++) {
        SpTools tools;
        if (!sp_tools_find(renderer, sp_output_at(self->media, i)->format, &tools, error))
            return NULL;
        g_string_append(text, tools.digits);
    }
    return short_checksum(text->str);
}

// Other tools alone are no reason to make media with new names, which an edited text would lack.
static bool is_up_to_date(SpBundle *self, const SpFolder *folder, const char *tools)
{
    g_autoptr(GPtrArray) faults = g_ptr_array_new_with_free_func(g_free);
    find_faults(self, folder, faults);
    return faults->len == 0 && lists_component(&self->hero, folder) &&
           (self->edited->len > 0 ||
            !g_strcmp0(sp_json_string(sp_folder_manifest(folder), "tools"), tools));
}

// Claims the files that are sure to change, so that a refusal need not wait for the videos.
static bool claim_early(const SpBundle *self, const SpFolder *folder, GError **error)
{
    const json_t *manifest = sp_folder_manifest(folder);
    bool is_new = !is_wanted(self, manifest, NULL);
    if (is_new && !sp_folder_claim_name(folder, SP_MANIFEST_NAME, error))
        return false;
    g_autofree char *script = sp_script_video();
    g_autoptr(json_t) script_entry = text_entry(SCRIPT, script);
    for (Text i = 0; is_new && i < text_count(&self->hero); i++)
        if ((i != SCRIPT || !was_written(folder, script_entry)) &&
            !sp_folder_claim_name(folder, TEXT_FILES[i].name, error))
            return false;

    size_t i;
    json_t *entry;
    json_array_foreach (json_object_get(manifest, "files"), i, entry) {
        if (sp_json_string(entry, "fingerprint") && is_wanted(self, manifest, entry) &&
            !sp_folder_holds(folder, entry) &&
            !sp_folder_claim_name(folder, sp_json_string(entry, "name"), error))
            return false;
    }
    const char *component = self->hero.options->component;
    g_autofree char *text = component ? sp_document_read(component) : NULL;
    return !component || mentions_id(self, text) ||
           sp_folder_claim(folder, component, component_origin(text), error);
}

bool sp_bundle_make(SpBundle *bundle, SpRenderer *renderer, SpRunOptions options, GError **error)
{
    const SpHero *hero = &bundle->hero;
    g_autoptr(SpFolder) folder = sp_folder_open(hero->folder, options.claims, error);
    if (!folder)
        return false;
    g_autofree char *tools = tools_of(bundle, renderer, error);
    if (!tools)
        return false;
    if (!options.force && is_up_to_date(bundle, folder, tools)) {
        bundle->manifest = json_deep_copy(sp_folder_manifest(folder));
        return true;
    }

    if (!claim_early(bundle, folder, error) || !sp_claims_settle(options.claims, error))
        return false;
    g_auto(SpAudit) audit = sp_audit_start();
    g_autoptr(json_t) files = json_array();
    if (!sp_media_make(renderer, hero, bundle->media, folder, &audit, options, files, error) ||
        !make_texts(bundle, &audit, folder, options.force, files, error))
        return false;
    bundle->replaced_snippet = replaces_snippet(folder, files);
    bundle->manifest =
        json_pack("{s:s, s:s, s:s, s:s, s:o, s:O, s:O}", "generator", "shaderpress", "fingerprint",
                  bundle->fingerprint, "tools", tools, "base_url", hero->base_url, "component",
                  component_name(hero), "checks", audit.checks, "files", files);
    return sp_folder_commit(folder, bundle->manifest, error);
}
