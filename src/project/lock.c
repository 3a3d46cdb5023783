#include "project/lock.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"
#include "run/stamp.h"
#include "web/document.h"
#include "web/folder.h"

// The lock file's "files" is an object. Under each path is a list of marks, each a kind with any
// fingerprint, such as "file 3fa9...". A path has several only after a build that did not finish.
struct SpLock {
    char *path;
    json_t *earlier; // NULL if there is no lock file, or a stranger in its place
    json_t *wanted;
    json_t *stored;
};

SpLock *sp_lock_open(const char *project_path)
{
    int stem = (int)(strlen(project_path) - (g_str_has_suffix(project_path, ".json") ? 5 : 0));
    SpLock *self = g_new0(SpLock, 1);
    self->path = g_strdup_printf("%.*s-lock.json", stem, project_path);
    g_autofree char *text =
        g_file_test(self->path, G_FILE_TEST_IS_REGULAR) ? sp_read_text(self->path, NULL) : NULL;
    g_autoptr(json_t) lock = text ? json_loads(text, 0, NULL) : NULL;
    if (!g_strcmp0(sp_json_string(lock, "generator"), "shaderpress") &&
        json_is_object(json_object_get(lock, "files")))
        self->earlier = json_incref(json_object_get(lock, "files"));
    self->stored = json_incref(self->earlier);
    self->wanted = json_object();
    return self;
}

void sp_lock_free(SpLock *lock)
{
    if (!lock)
        return;
    json_decref(lock->earlier);
    json_decref(lock->wanted);
    json_decref(lock->stored);
    g_free(lock->path);
    g_free(lock);
}

static json_t *mark_new(const char *kind, const char *fingerprint)
{
    return json_sprintf("%s %s", kind, fingerprint);
}

static bool has_mark(const json_t *marks, const json_t *mark)
{
    for (size_t i = 0; i < json_array_size(marks); i++)
        if (json_equal(json_array_get(marks, i), mark))
            return true;
    return false;
}

static bool has_fingerprint(const json_t *marks, const char *kind, const char *fingerprint)
{
    g_autoptr(json_t) mark = fingerprint ? mark_new(kind, fingerprint) : NULL;
    return has_mark(marks, mark);
}

static bool has_kind(const json_t *marks, const char *kind)
{
    for (size_t i = 0; i < json_array_size(marks); i++) {
        const char *mark = json_string_value(json_array_get(marks, i));
        if (mark && g_str_has_prefix(mark, kind))
            return true;
    }
    return false;
}

static void add(SpLock *self, const char *path, json_t *mark)
{
    json_object_set_new(self->wanted, path, json_pack("[o]", mark));
}

void sp_lock_add_output(SpLock *lock, const SpOutput *output)
{
    add(lock, output->path, mark_new("file", sp_stamp_of(output, 0).request));
}

void sp_lock_add_bundle(SpLock *lock, const SpBundle *bundle)
{
    add(lock, bundle->hero.folder, mark_new("bundle", bundle->fingerprint));
}

void sp_lock_add_page(SpLock *lock, const char *path)
{
    add(lock, path, json_string("page"));
}

void sp_lock_claim(const SpLock *lock, SpClaims *claims)
{
    if (!json_equal(lock->stored, lock->wanted))
        sp_claim(claims, lock->path, lock->earlier ? SP_ORIGIN_OURS : SP_ORIGIN_STRANGER);
}

static bool store(SpLock *self, json_t *files, GError **error)
{
    if (json_equal(self->stored, files))
        return true;
    json_decref(self->stored);
    self->stored = json_incref(files);
    g_autoptr(json_t) lock = json_pack("{s:s, s:O}", "generator", "shaderpress", "files", files);
    g_autofree char *json = json_dumps(lock, JSON_INDENT(2) | JSON_SORT_KEYS);
    g_autofree char *text = g_strconcat(json, "\n", NULL);
    return sp_file_write(self->path, text, strlen(text), error);
}

bool sp_lock_begin(SpLock *lock, GError **error)
{
    g_autoptr(json_t) both = lock->earlier ? json_deep_copy(lock->earlier) : json_object();
    const char *path;
    json_t *marks;
    json_object_foreach (lock->wanted, path, marks) {
        json_t *known = json_object_get(both, path);
        if (!json_is_array(known))
            json_object_set(both, path, marks);
        else if (!has_mark(known, json_array_get(marks, 0)))
            json_array_extend(known, marks);
    }
    return store(lock, both, error);
}

static void orphan_clear(void *orphan)
{
    g_free(((SpOrphan *)orphan)->path);
}

static GArray *files_new(void)
{
    GArray *files = g_array_new(false, false, sizeof(SpOrphan));
    g_array_set_clear_func(files, orphan_clear);
    return files;
}

// Another command may have put a file of its own there since, which `is_recorded` tells.
static void list_file(GArray *files, const char *path, SpOrigin origin, bool is_recorded)
{
    bool is_users_link = g_file_test(path, G_FILE_TEST_IS_SYMLINK);
    SpOrphan file = {g_strdup(path), is_recorded && !is_users_link && sp_may_remove(path, origin)};
    g_array_append_val(files, file);
}

// A sequence's first frame speaks for the others.
static void list_output(GArray *files, const char *pattern, const json_t *marks)
{
    const char *dot = strrchr(pattern, '.');
    const SpFormat *format = dot ? sp_format_find(dot + 1, NULL) : NULL;
    SpSequenceName name;
    if (!format || !sp_sequence_name_parse(pattern, &name, NULL))
        return;
    g_autofree char *first = sp_sequence_name_at(&name, 0), *folder = g_path_get_dirname(pattern);
    SpStamped found = sp_stamp_read(first, format);
    bool is_recorded = has_fingerprint(marks, "file", found.stamp.request);
    list_file(files, first, found.origin, is_recorded);

    is_recorded |= found.origin == SP_ORIGIN_STRANGER;
    g_autoptr(GDir) dir = name.end > 0 ? g_dir_open(folder, 0, NULL) : NULL;
    for (const char *base_name; dir && (base_name = g_dir_read_name(dir));) {
        int index = sp_sequence_name_match(&name, base_name);
        g_autofree char *path = index > 0 ? sp_sequence_name_at(&name, index) : NULL;
        found = path ? sp_stamp_read(path, format) : found;
        if (path && sp_stamp_is_frame(&found.stamp, index))
            list_file(files, path, found.origin, is_recorded);
    }
}

// The manifest comes last, so that a removal that is cut short can be taken up again.
static void list_bundle(GArray *files, const char *path, const json_t *marks)
{
    g_autoptr(SpFolder) folder = sp_folder_open(path, NULL, NULL);
    const json_t *manifest = sp_folder_manifest(folder);
    const json_t *entries = json_object_get(manifest, "files");
    bool is_recorded = has_fingerprint(marks, "bundle", sp_json_string(manifest, "fingerprint"));
    for (size_t i = 0; manifest && i <= json_array_size(entries); i++) {
        const json_t *entry = json_array_get(entries, i);
        const char *name = entry ? sp_json_string(entry, "name") : SP_MANIFEST_NAME;
        g_autofree char *file = g_build_filename(path, name, NULL);
        list_file(files, file, sp_folder_origin(folder, name), is_recorded);
    }
}

static void list_files(GArray *files, const char *path, const json_t *marks)
{
    if (has_kind(marks, "file"))
        list_output(files, path, marks);
    if (has_kind(marks, "bundle"))
        list_bundle(files, path, marks);
    g_autofree char *page = has_kind(marks, "page") ? sp_document_read(path) : NULL;
    if (page)
        list_file(files, path, sp_document_origin(page), true);
}

// False if there is no such file, or it is in the set already. A file can have several names: by a
// link, or where a file system ignores letter case.
static bool add_identity(GHashTable *set, const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
           g_hash_table_add(
               set, g_strdup_printf("%ju %ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino));
}

GArray *sp_lock_find_orphans(const SpLock *lock)
{
    g_autoptr(GArray) dropped = files_new();
    g_autoptr(GArray) named = files_new();
    const char *path;
    json_t *marks;
    json_object_foreach (lock->earlier, path, marks)
        if (!json_object_get(lock->wanted, path))
            list_files(dropped, path, marks);
    json_object_foreach (dropped->len > 0 ? lock->wanted : NULL, path, marks)
        list_files(named, path, marks);

    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < named->len; i++)
        add_identity(seen, g_array_index(named, SpOrphan, i).path);
    GArray *orphans = files_new();
    for (guint i = 0; i < dropped->len; i++) {
        SpOrphan *file = &g_array_index(dropped, SpOrphan, i);
        if (add_identity(seen, file->path))
            g_array_append_val(orphans,
                               ((SpOrphan){g_steal_pointer(&file->path), file->is_removable}));
    }
    return orphans;
}

bool sp_lock_finish(SpLock *lock, const GArray *orphans, GError **error)
{
    for (guint i = 0; i < orphans->len; i++) {
        const SpOrphan *orphan = &g_array_index(orphans, SpOrphan, i);
        if (orphan->is_removable && unlink(orphan->path) != 0 && errno != ENOENT)
            return sp_fail_run(error, "cannot remove %s, which no asset names any more: %s",
                               orphan->path, g_strerror(errno));
    }
    const char *path;
    json_t *marks;
    // This succeeds only for a bundle's folder that is now empty.
    json_object_foreach (orphans->len > 0 ? lock->earlier : NULL, path, marks)
        if (has_kind(marks, "bundle"))
            rmdir(path);
    return store(lock, lock->wanted, error);
}
