#include "web/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/error.h"
#include "run/stamp.h"
#include "web/document.h"

struct SpFolder {
    char *path;
    char *manifest_path;
    json_t *manifest;
    int lock;    // or -1
    bool is_new; // this run made it
    bool is_rehearsal;
    GPtrArray *drafts;
    SpClaims *claims; // borrowed
};

// A manifest may have been edited. It must not lead out of its folder, nor lack what markup needs.
static bool lists_sound_entries(const json_t *files)
{
    for (size_t i = 0; i < json_array_size(files); i++) {
        const json_t *entry = json_array_get(files, i);
        const char *name = sp_json_string(entry, "name");
        if (!name || !g_ascii_isalpha(*name) || strchr(name, '/') || !sp_json_string(entry, "type"))
            return false;
    }
    return json_is_array(files);
}

static json_t *read_manifest(const char *path)
{
    bool is_file = g_file_test(path, G_FILE_TEST_IS_REGULAR);
    g_autoptr(json_t) manifest = is_file ? json_load_file(path, 0, NULL) : NULL;
    bool is_ours = !g_strcmp0(sp_json_string(manifest, "generator"), "shaderpress") &&
                   lists_sound_entries(json_object_get(manifest, "files"));
    return is_ours ? g_steal_pointer(&manifest) : NULL;
}

static bool check_is_no_file(const char *path, GError **error)
{
    return !g_file_test(path, G_FILE_TEST_EXISTS) || g_file_test(path, G_FILE_TEST_IS_DIR) ||
           sp_fail_input(error, "%s is a file; bundle needs a folder", path);
}

static bool create_and_lock(SpFolder *self, GError **error)
{
    self->is_new = !g_file_test(self->path, G_FILE_TEST_EXISTS);
    if (!check_is_no_file(self->path, error))
        return false;
    if (g_mkdir_with_parents(self->path, 0777) == 0)
        self->lock = open(self->path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (self->lock < 0)
        return sp_fail_run(error, "cannot write %s: %s", self->path, g_strerror(errno));
    flock(self->lock, LOCK_EX);
    sp_files_sweep(self->manifest_path);
    return true;
}

SpFolder *sp_folder_open(const char *path, SpClaims *claims, GError **error)
{
    g_autoptr(SpFolder) self = g_new(SpFolder, 1);
    *self = (SpFolder){
        .path = g_strdup(path),
        .manifest_path = g_build_filename(path, SP_MANIFEST_NAME, NULL),
        .lock = -1,
        .claims = claims,
        .drafts = g_ptr_array_new_with_free_func((GDestroyNotify)sp_file_free),
    };
    if (claims && !create_and_lock(self, error))
        return NULL;
    self->manifest = read_manifest(self->manifest_path);
    return g_steal_pointer(&self);
}

SpFolder *sp_folder_rehearse(const char *path, SpClaims *claims, GError **error)
{
    if (!check_is_no_file(path, error))
        return NULL;
    SpFolder *self = sp_folder_open(path, NULL, NULL);
    self->claims = claims;
    self->is_rehearsal = true;
    return self;
}

void sp_folder_free(SpFolder *folder)
{
    if (!folder)
        return;
    g_ptr_array_unref(folder->drafts);
    // This succeeds only if the run failed, and left it empty.
    if (folder->is_new)
        rmdir(folder->path);
    if (folder->lock >= 0)
        close(folder->lock);
    json_decref(folder->manifest);
    g_free(folder->manifest_path);
    g_free(folder->path);
    g_free(folder);
}

const json_t *sp_folder_manifest(const SpFolder *folder)
{
    return folder->manifest;
}

json_t *sp_entries_find(const json_t *files, const char *key, const char *value)
{
    size_t i;
    json_t *entry;
    json_array_foreach (files, i, entry) {
        if (!g_strcmp0(sp_json_string(entry, key), value))
            return entry;
    }
    return NULL;
}

json_t *sp_folder_find(const SpFolder *folder, const char *key, const char *value)
{
    return sp_entries_find(json_object_get(folder->manifest, "files"), key, value);
}

char *sp_folder_path(const SpFolder *folder, const json_t *entry)
{
    return g_build_filename(folder->path, sp_json_string(entry, "name"), NULL);
}

char *sp_short_checksum(const char *text)
{
    g_autofree char *checksum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    return g_strndup(checksum, SP_REQUEST_DIGITS);
}

char *sp_entries_checksum(const json_t *files)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(files); i++)
        g_string_append_printf(names, "%s/", sp_json_string(json_array_get(files, i), "name"));
    return sp_short_checksum(names->str);
}

char *sp_checksum_of_file(const char *path)
{
    g_autoptr(GMappedFile) file = sp_file_map(path);
    if (!file)
        return NULL;
    g_autoptr(GBytes) bytes = g_mapped_file_get_bytes(file);
    return g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes);
}

bool sp_folder_holds(const SpFolder *folder, const json_t *entry)
{
    g_autofree char *path = sp_folder_path(folder, entry);
    g_autofree char *checksum = sp_checksum_of_file(path);
    const char *written = sp_json_string(entry, "sha256");
    if (!checksum || !g_strcmp0(checksum, written))
        return checksum != NULL;
    // On Windows, git checks texts out with CRLF.
    bool is_text = g_str_has_prefix(sp_json_string(entry, "type"), "text/");
    g_autofree char *text = is_text ? sp_document_read(path) : NULL;
    g_autofree char *plain =
        text ? g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1) : NULL;
    return plain && !g_strcmp0(plain, written);
}

SpOrigin sp_folder_origin(const SpFolder *folder, const char *name)
{
    if (folder->manifest && g_str_equal(name, SP_MANIFEST_NAME))
        return SP_ORIGIN_OURS;
    const json_t *entry = sp_folder_find(folder, "name", name);
    if (!entry)
        return SP_ORIGIN_STRANGER;
    return sp_folder_holds(folder, entry) ? SP_ORIGIN_OURS : SP_ORIGIN_EDITED;
}

bool sp_folder_claim(const SpFolder *folder, const char *path, SpOrigin origin, GError **error)
{
    sp_claim(folder->claims, path, origin);
    if (sp_file_is_stream(path))
        return sp_fail_input(error, "%s is not a regular file; move it", path);
    return sp_file_check_path(path, error);
}

bool sp_folder_claim_name(const SpFolder *folder, const char *name, GError **error)
{
    g_autofree char *path = g_build_filename(folder->path, name, NULL);
    return sp_folder_claim(folder, path, sp_folder_origin(folder, name), error);
}

void sp_folder_stage(SpFolder *folder, SpFile *draft)
{
    g_ptr_array_add(folder->drafts, draft);
}

bool sp_folder_stage_text(SpFolder *folder, const char *path, SpOrigin origin, const char *text,
                          GError **error)
{
    // A file that would not change is left alone, so that it wakes no watcher.
    g_autofree char *earlier = sp_document_read(path);
    if (!g_strcmp0(earlier, text))
        return true;
    if (!sp_folder_claim(folder, path, origin, error))
        return false;
    if (folder->is_rehearsal)
        return true;
    SpFile *draft = sp_file_draft(path, text, strlen(text), error);
    if (draft)
        sp_folder_stage(folder, draft);
    return draft != NULL;
}

static bool remove_leftovers(const SpFolder *self, const json_t *manifest, GError **error)
{
    size_t i;
    json_t *entry;
    json_array_foreach (json_object_get(self->manifest, "files"), i, entry) {
        g_autofree char *path = sp_folder_path(self, entry);
        const char *name = sp_json_string(entry, "name");
        if (sp_entries_find(json_object_get(manifest, "files"), "name", name) ||
            !sp_may_remove(path, sp_folder_origin(self, name)))
            continue;
        if (unlink(path) != 0 && errno != ENOENT)
            return sp_fail_run(error, "cannot remove %s, left from the earlier bundle: %s", path,
                               g_strerror(errno));
    }
    return true;
}

bool sp_folder_commit(SpFolder *folder, const json_t *manifest, GError **error)
{
    g_autofree char *json = json_dumps(manifest, JSON_INDENT(2) | JSON_REAL_PRECISION(9));
    g_autofree char *text = g_strconcat(json, "\n", NULL);
    SpOrigin origin = sp_folder_origin(folder, SP_MANIFEST_NAME);
    if (!sp_folder_stage_text(folder, folder->manifest_path, origin, text, error) ||
        !sp_claims_settle(folder->claims, error))
        return false;
    for (guint i = 0; i < folder->drafts->len; i++)
        if (!sp_file_commit(folder->drafts->pdata[i], error))
            return false;
    return remove_leftovers(folder, manifest, error);
}
