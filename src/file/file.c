#include "file/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"
#include "base/text.h"

#define TEMPORARY_NAME(mark) ".shaderpress-" mark ".tmp"

enum { MOST_LINKS = 40 };

struct SpFile {
    char *name;      // for messages
    char *target;    // with links resolved
    char *temporary; // NULL when written directly, and once committed
    int lock;        // a second descriptor, so that the lock outlasts the stream; or -1
    FILE *stream;
};

static GMutex mutex;
static GSList *unfinished; // of SpFile
static GHashTable *swept_folders;
static GHashTable *streams; // descriptors by path

static bool fail_to_write(const SpFile *self, GError **error)
{
    return sp_fail_run(error, "cannot write %s: %s", self->name, g_strerror(errno));
}

static bool names_descriptor(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *real = strstr(folder, "fd") ? realpath(folder, NULL) : NULL;
    return real && g_pattern_match_simple("/proc/*/fd", real);
}

// Where symbolic links lead, whether or not a file is there yet. A descriptor is their end.
static char *follow_links(const char *path, int hops_left)
{
    g_autofree char *link = hops_left > 0 ? g_file_read_link(path, NULL) : NULL;
    if (!link || names_descriptor(path))
        return g_strdup(path);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *next = g_build_filename(g_path_is_absolute(link) ? "/" : folder, link, NULL);
    return follow_links(next, hops_left - 1);
}

bool sp_file_is_stream(const char *path)
{
    struct stat status;
    g_autofree char *target = follow_links(path, MOST_LINKS);
    return g_str_equal(path, "-") || names_descriptor(target) ||
           (stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode));
}

bool sp_file_is_standard_output(const char *path)
{
    struct stat named, standard;
    if (g_str_equal(path, "-"))
        return true;
    if (stat(path, &named) != 0 || fstat(STDOUT_FILENO, &standard) != 0)
        return false;
    // Nothing mixes in /dev/null.
    return named.st_dev == standard.st_dev && named.st_ino == standard.st_ino &&
           (!S_ISCHR(named.st_mode) || isatty(STDOUT_FILENO));
}

GMappedFile *sp_file_map(const char *path)
{
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_mapped_file_new(path, false, NULL) : NULL;
}

bool sp_file_check_path(const char *path, GError **error)
{
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        return sp_fail_input(error, "%s is a folder; name a file to write", path);
    if (sp_was_read(path))
        return sp_fail_input(error, "%s is also an input of this run; choose another output", path);
    return true;
}

static void remove_if_unheld(const char *path)
{
    int descriptor = open(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0)
        return;
    if (flock(descriptor, LOCK_SH | LOCK_NB) == 0)
        unlink(path);
    close(descriptor);
}

void sp_files_sweep(const char *path)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&mutex);
    if (!swept_folders)
        swept_folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    if (!g_hash_table_add(swept_folders, g_strdup(folder)))
        return;
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        if (name[0] == '.' && g_pattern_match_simple(TEMPORARY_NAME("??????"), name)) {
            g_autofree char *left = g_build_filename(folder, name, NULL);
            remove_if_unheld(left);
        }
    }
}

void sp_files_abandon(void)
{
    g_mutex_lock(&mutex);
    for (GSList *link = unfinished; link; link = link->next)
        unlink(((SpFile *)link->data)->temporary);
}

static bool create_temporary(SpFile *self, const char *folder)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&mutex);
    for (;;) {
        g_autofree char *path = g_build_filename(folder, TEMPORARY_NAME("XXXXXX"), NULL);
        self->lock = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0666);
        if (self->lock < 0)
            return false;
        flock(self->lock, LOCK_EX);
        // Another run may have swept it in the moment before the lock.
        if (access(path, F_OK) == 0) {
            self->temporary = g_steal_pointer(&path);
            unfinished = g_slist_prepend(unfinished, self);
            return true;
        }
        close(self->lock);
    }
}

// A stream stays open for the whole run, or its reader would see an end after each still.
static FILE *open_stream(const char *path)
{
    static GMutex opening; // a named pipe waits for its reader, which must not hold up a signal
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&opening);
    if (!streams)
        streams = g_hash_table_new(g_str_hash, g_str_equal);
    int *descriptor = g_hash_table_lookup(streams, path);
    if (!descriptor) {
        int opened = sp_file_is_standard_output(path) ? STDOUT_FILENO
                                                      : open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
        if (opened < 0)
            return NULL;
        // At its usual 64 KiB, a pipe takes longer over a frame than a GPU does.
        fcntl(opened, F_SETPIPE_SZ, 1 << 20);
        descriptor = g_memdup2(&opened, sizeof opened);
        g_hash_table_insert(streams, g_strdup(path), descriptor);
    }
    return fdopen(dup(*descriptor), "wb");
}

static FILE *open_beside(SpFile *self, const char *path)
{
    self->target = follow_links(path, MOST_LINKS);
    sp_files_sweep(self->target);
    g_autofree char *folder = g_path_get_dirname(self->target);
    if (g_mkdir_with_parents(folder, 0777) != 0 || !create_temporary(self, folder))
        return NULL;
    struct stat earlier;
    if (stat(self->target, &earlier) == 0)
        fchmod(self->lock, (earlier.st_mode & 0777) | S_IRUSR);
    return fdopen(dup(self->lock), "w+b");
}

SpFile *sp_file_open(const char *path, GError **error)
{
    bool is_standard = g_str_equal(path, "-");
    g_autoptr(SpFile) self = g_new(SpFile, 1);
    *self = (SpFile){.name = g_strdup(is_standard ? "standard output" : path), .lock = -1};
    self->stream = sp_file_is_stream(path) ? open_stream(path) : open_beside(self, path);
    if (!self->stream) {
        fail_to_write(self, error);
        return NULL;
    }
    return g_steal_pointer(&self);
}

FILE *sp_file_stream(const SpFile *file)
{
    return file->stream;
}

bool sp_file_measure(SpFile *file, size_t *bytes, GError **error)
{
    struct stat status = {0};
    if (fflush(file->stream) != 0 || (file->temporary && fstat(file->lock, &status) != 0))
        return fail_to_write(file, error);
    *bytes = (size_t)status.st_size;
    return true;
}

const char *sp_file_draft_path(const SpFile *file)
{
    return file->temporary;
}

void sp_file_retarget(SpFile *file, const char *path)
{
    g_free(file->name);
    g_free(file->target);
    file->name = g_strdup(path);
    file->target = g_strdup(path);
}

static void forget_temporary(SpFile *self)
{
    unfinished = g_slist_remove(unfinished, self);
    g_clear_pointer(&self->temporary, g_free);
}

bool sp_file_commit(SpFile *file, GError **error)
{
    if (fclose(g_steal_pointer(&file->stream)) != 0)
        return fail_to_write(file, error);
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&mutex);
    if (file->temporary && rename(file->temporary, file->target) != 0)
        return fail_to_write(file, error);
    forget_temporary(file);
    return true;
}

void sp_file_free(SpFile *file)
{
    if (!file)
        return;
    if (file->stream)
        fclose(file->stream);
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&mutex);
    if (file->temporary)
        unlink(file->temporary);
    forget_temporary(file);
    if (file->lock >= 0)
        close(file->lock);
    g_free(file->name);
    g_free(file->target);
    g_free(file);
}

SpFile *sp_file_draft(const char *path, const void *data, size_t size, GError **error)
{
    g_autoptr(SpFile) file = sp_file_open(path, error);
    if (file && (fwrite(data, 1, size, file->stream) != size || fflush(file->stream) != 0)) {
        fail_to_write(file, error);
        return NULL;
    }
    return g_steal_pointer(&file);
}

bool sp_file_write(const char *path, const void *data, size_t size, GError **error)
{
    g_autoptr(SpFile) file = sp_file_draft(path, data, size, error);
    return file && sp_file_commit(file, error);
}
