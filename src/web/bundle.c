#include "web/bundle.h"

#include "base/assets.h"
#include "base/pool.h"
#include "job/options.h"
#include "run/stamp.h"
#include "web/check.h"
#include "web/texts.h"

static char *fingerprint_of(const SpRequest *request, const SpHero *hero, const GArray *media)
{
    g_autoptr(GString) text = g_string_new(hero->base_url);
    sp_options_describe(request, NULL, SP_AFFECTS_PAGE, text);
    for (guint i = 0; i < media->len; i++)
        g_string_append(text, sp_stamp_of(sp_output_at(media, i), 0).request);
    for (const SpAsset *asset = sp_asset_table; asset->path; asset++)
        if (g_str_has_prefix(asset->path, "templates/bundle/"))
            g_string_append(text, asset->text);
    return sp_short_checksum(text->str);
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
    return sp_short_checksum(text->str);
}

typedef struct {
    SpBundle *bundle;
    const SpFolder *folder;
} Inspection;

static void *find_faults(void *data)
{
    const Inspection *inspection = data;
    GPtrArray *faults = g_ptr_array_new_with_free_func(g_free);
    sp_bundle_check_folder(inspection->bundle, inspection->folder, faults);
    return faults;
}

// Finds whether the folder is up to date, and returns tools_of(). Reading its files takes about as
// long as loading the tools, so both go on at once.
static char *inspect(SpBundle *self, const SpFolder *folder, SpRenderer *renderer, bool force,
                     GError **error)
{
    if (force)
        return tools_of(self, renderer, error);
    Inspection inspection = {self, folder};
    SpTask *task = sp_task_start(find_faults, &inspection);
    char *tools = tools_of(self, renderer, error);
    g_autoptr(GPtrArray) faults = sp_task_wait(task);
    const json_t *manifest = sp_folder_manifest(folder);
    g_autoptr(json_t) component = sp_component_name(&self->hero);
    // Other tools alone are no reason to make media with new names, which an edited text would
    // lack.
    self->was_up_to_date =
        faults->len == 0 && json_equal(component, json_object_get(manifest, "component")) &&
        (self->edited->len > 0 || !g_strcmp0(sp_json_string(manifest, "tools"), tools));
    if (self->was_up_to_date)
        self->manifest = json_deep_copy(manifest);
    return tools;
}

// Claims the other files that are sure to change, so that a refusal need not wait for the loops.
static bool claim_early(const SpBundle *self, const SpFolder *folder, GError **error)
{
    if (!sp_bundle_is_listed(self, folder) &&
        (!sp_folder_claim_name(folder, SP_MANIFEST_NAME, error) ||
         !sp_folder_claim_name(folder, SP_STYLE_NAME, error)))
        return false;
    size_t i;
    json_t *entry;
    json_array_foreach (json_object_get(sp_folder_manifest(folder), "files"), i, entry) {
        if (sp_json_string(entry, "fingerprint") && sp_media_include(self->media, entry) &&
            !sp_folder_holds(folder, entry) &&
            !sp_folder_claim_name(folder, sp_json_string(entry, "name"), error))
            return false;
    }
    return true;
}

static bool write_all(SpBundle *self, SpFolder *folder, const char *tools, SpRenderer *renderer,
                      SpRunOptions options, GError **error)
{
    const SpHero *hero = &self->hero;
    g_autoptr(json_t) texts = json_array();
    g_auto(SpAudit) audit = sp_audit_start();
    g_auto(SpMedia) media = {0};
    if (!sp_texts_stage_early(hero, self->fingerprint, folder, options.force, texts, error) ||
        !claim_early(self, folder, error) || !sp_claims_settle(options.claims, error) ||
        !sp_media_make(renderer, hero, self->media, folder, &audit, options, &media, error) ||
        !sp_texts_stage_late(hero, self->fingerprint, &audit, &media, folder, options.force, texts,
                             error))
        return false;

    const json_t *snippet = sp_folder_find(folder, "name", SP_SNIPPET_NAME);
    self->replaced_snippet =
        snippet && !json_equal(snippet, sp_entries_find(texts, "name", SP_SNIPPET_NAME));
    json_array_extend(media.files, texts);
    g_autofree char *listing = sp_entries_checksum(media.files);
    self->manifest = json_pack(
        "{s:s, s:s, s:s, s:s, s:s, s:o, s:O, s:O}", "generator", "shaderpress", "fingerprint",
        self->fingerprint, "tools", tools, "listing", listing, "base_url", hero->base_url,
        "component", sp_component_name(hero), "checks", audit.checks, "files", media.files);
    return sp_folder_commit(folder, self->manifest, error);
}

bool sp_bundle_make(SpBundle *bundle, SpRenderer *renderer, SpRunOptions options, GError **error)
{
    if (bundle->was_up_to_date) // as a rehearsal found
        return true;
    g_autoptr(SpFolder) folder = sp_folder_open(bundle->hero.folder, options.claims, error);
    g_autofree char *tools =
        folder ? inspect(bundle, folder, renderer, options.force, error) : NULL;
    if (!tools)
        return false;
    if (bundle->was_up_to_date)
        return true;
    if (!write_all(bundle, folder, tools, renderer, options, error))
        return false;
    // This finds the edits that have stayed.
    g_autoptr(GPtrArray) faults = g_ptr_array_new_with_free_func(g_free);
    sp_bundle_check(bundle, faults);
    return true;
}

bool sp_bundle_rehearse(SpBundle *bundle, SpRenderer *renderer, SpRunOptions options,
                        GError **error)
{
    g_autoptr(SpFolder) folder = sp_folder_rehearse(bundle->hero.folder, options.claims, error);
    g_autofree char *tools =
        folder ? inspect(bundle, folder, renderer, options.force, error) : NULL;
    if (!tools)
        return false;
    if (bundle->was_up_to_date)
        return true;
    for (guint i = 0; i < bundle->media->len; i++)
        if (!sp_renderer_try(renderer, &sp_output_at(bundle->media, i)->job, error))
            return false;
    g_autoptr(json_t) texts = json_array();
    return sp_texts_stage_early(&bundle->hero, bundle->fingerprint, folder, options.force, texts,
                                error) &&
           claim_early(bundle, folder, error);
}
