#include "web/check.h"

#include "web/document.h"
#include "web/markup.h"
#include "web/texts.h"

static const char OTHER_REQUEST[] = "made from other options or inputs";

static void add_fault(GPtrArray *faults, const char *path, const char *why_stale)
{
    g_ptr_array_add(faults, g_file_test(path, G_FILE_TEST_EXISTS)
                                ? g_strdup_printf("%s: stale: %s", path, why_stale)
                                : g_strdup_printf("%s: missing", path));
}

bool sp_bundle_is_listed(const SpBundle *bundle, const SpFolder *folder)
{
    const json_t *manifest = sp_folder_manifest(folder);
    return !g_strcmp0(sp_json_string(manifest, "fingerprint"), bundle->fingerprint);
}

// A medium can still be current when the rest is not.
static void check_file(SpBundle *self, const SpFolder *folder, const json_t *entry,
                       GPtrArray *faults)
{
    g_autofree char *path = sp_folder_path(folder, entry);
    bool holds = sp_folder_holds(folder, entry), is_text = !sp_json_string(entry, "fingerprint");
    g_autofree char *edit = !holds && is_text ? sp_document_read(path) : NULL;
    if (is_text ? !sp_bundle_is_listed(self, folder) : !sp_media_include(self->media, entry))
        add_fault(faults, path, OTHER_REQUEST);
    else if (sp_text_still_fits(&self->hero, self->fingerprint, sp_json_string(entry, "name"),
                                edit))
        g_ptr_array_add(self->edited, g_steal_pointer(&path));
    else if (!holds)
        add_fault(faults, path, "changed since it was written; --force restores it");
}

static void check_component(SpBundle *self, GPtrArray *faults)
{
    const char *path = self->hero.options->component;
    g_autofree char *earlier = sp_document_read(path), *text = sp_markup_component(&self->hero);
    if (!sp_document_began_as(earlier, text))
        add_fault(faults, path, OTHER_REQUEST);
    else if (sp_document_origin(earlier) != SP_ORIGIN_OURS)
        g_ptr_array_add(self->edited, g_strdup(path));
}

void sp_bundle_check_folder(SpBundle *bundle, const SpFolder *folder, GPtrArray *faults)
{
    const json_t *manifest = sp_folder_manifest(folder);
    g_autofree char *path = g_build_filename(bundle->hero.folder, SP_MANIFEST_NAME, NULL);
    json_t *files = json_object_get(manifest, "files"), *entry;
    g_autofree char *listing = sp_entries_checksum(files);
    if (!sp_bundle_is_listed(bundle, folder))
        add_fault(faults, path, manifest ? OTHER_REQUEST : "not a bundle's manifest");
    else if (g_strcmp0(sp_json_string(manifest, "listing"), listing))
        add_fault(faults, path, "its list of files was changed");

    g_ptr_array_set_size(bundle->edited, 0);
    size_t i;
    json_array_foreach (files, i, entry)
        check_file(bundle, folder, entry, faults);
    if (bundle->hero.options->component)
        check_component(bundle, faults);
}

void sp_bundle_check(SpBundle *bundle, GPtrArray *faults)
{
    g_autoptr(SpFolder) folder = sp_folder_open(bundle->hero.folder, NULL, NULL);
    sp_bundle_check_folder(bundle, folder, faults);
}
