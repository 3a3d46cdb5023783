#include "web/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"

struct SpFolder {
    char *path;
    char *manifest_path;
    json_t *manifest;
    int lock;    // or -1
    bool is_new; // this run made it
    GPtrArray *drafts;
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

static bool create_and_lock(SpFolder *self, GError **error)
{
    self->is_new = !g_file_test(self->path, G_FILE_TEST_EXISTS);
    if (!self->is_new && !g_file_test(self->path, G_FILE_TEST_IS_DIR))
        return sp_fail_input(error, "%s is a file; bundle needs a folder", self->path);
    if (g_mkdir_with_parents(self->path, 0777) == 0)
        self->lock = open(self->path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (self->lock < 0)
        return sp_fail_run(error, "cannot write %s: %s", self->path, g_strerror(errno));
    flock(self->lock, LOCK_EX);
    sp_files_sweep(self->manifest_path);
    return true;
}

SpFolder *sp_folder_open(const char *path, bool will_write, GError **error)
{
    g_autoptr(SpFolder) self = g_new(SpFolder, 1);
    *self = (SpFolder){
        .path = g_strdup(path),
        .manifest_path = g_build_filename(path, SP_MANIFEST_NAME, NULL),
        .lock = -1,
        .drafts = g_ptr_array_new_with_free_func((GDestroyNotify)sp_file_free),
    };
    if (will_write && !create_and_lock(self, error))
        return NULL;
    self->manifest = read_manifest(self->manifest_path);
    if (will_write && !sp_folder_claim(self->manifest_path, self->manifest, error))
        return NULL;
    return g_steal_pointer(&self);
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

static json_t *find_entry(const json_t *manifest, const char *key, const char *value)
{
    size_t i;
    json_t *entry;
    json_array_foreach (json_object_get(manifest, "files"), i, entry) {
        if (!g_strcmp0(sp_json_string(entry, key), value))
            return entry;
    }
    return NULL;
}

json_t *sp_folder_find(const SpFolder *folder, const char *key, const char *value)
{
    return find_entry(folder->manifest, key, value);
}

char *sp_folder_path(const SpFolder *folder, const json_t *entry)
{
    return g_build_filename(folder->path, sp_json_string(entry, "name"), NULL);
}

char *sp_checksum_of_file(const char *path)
{
    bool is_file = g_file_test(path, G_FILE_TEST_IS_REGULAR);
    g_autoptr(GMappedFile) file = is_file ? g_mapped_file_new(path, false, NULL) : NULL;
    if (!file)
        return NULL;
    g_autoptr(GBytes) bytes = g_mapped_file_get_bytes(file);
    return g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes);
}

bool sp_folder_holds(const SpFolder *folder, const json_t *entry)
{
    g_autofree char *path = sp_folder_path(folder, entry);
    g_autofree char *checksum = sp_checksum_of_file(path);
    return checksum && !g_strcmp0(checksum, sp_json_string(entry, "sha256"));
}

bool sp_folder_claim(const char *path, bool is_ours, GError **error)
{
    if (!is_ours && lstat(path, &(struct stat){0}) == 0)
        return sp_fail_input(error,
                             "%s is in the way, and no earlier bundle here wrote it; move it, or "
                             "write somewhere else",
                             path);
    if (sp_file_is_stream(path))
        return sp_fail_input(error, "%s is not a regular file; move it", path);
    return sp_file_check_path(path, error);
}

void sp_folder_stage(SpFolder *folder, SpFile *draft)
{
    g_ptr_array_add(folder->drafts, draft);
}

static bool remove_leftovers(const SpFolder *self, const json_t *manifest, GError **error)
{
    size_t i;
    json_t *entry;
    json_array_foreach (json_object_get(self->manifest, "files"), i, entry) {
        g_autofree char *path = sp_folder_path(self, entry);
        // A file that has changed since is no longer ours to delete.
        if (find_entry(manifest, "name", sp_json_string(entry, "name")) ||
            !sp_folder_holds(self, entry) || sp_was_read(path))
            continue;
        if (unlink(path) != 0)
            return sp_fail_run(error, "cannot remove %s, left from the earlier bundle: %s", path,
                               g_strerror(errno));
    }
    return true;
}

bool sp_folder_commit(SpFolder *folder, const json_t *manifest, GError **error)
{
    g_autofree char *json = json_dumps(manifest, JSON_INDENT(2) | JSON_REAL_PRECISION(9));
    g_autofree char *text = g_strconcat(json, "\n", NULL);
    g_autofree char *earlier = NULL;
    g_file_get_contents(folder->manifest_path, &earlier, NULL, NULL);
    if (g_strcmp0(text, earlier) != 0) {
        SpFile *draft = sp_file_draft(folder->manifest_path, text, strlen(text), error);
        if (!draft)
            return false;
        sp_folder_stage(folder, draft);
    }
    for (guint i = 0; i < folder->drafts->len; i++)
        if (!sp_file_commit(folder->drafts->pdata[i], error))
            return false;
    return remove_leftovers(folder, manifest, error);
}
