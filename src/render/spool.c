#include "render/spool.h"

#include <sys/statvfs.h>
#include <unistd.h>

#include "file/file.h"

typedef struct {
    SpFrame frame;
    SpPlaneFormat format;
    SpRect rect;
    off_t offset;
} Entry;

struct SpSpool {
    SpFile *file;
    int descriptor;
    off_t used_bytes, most_bytes;
    GHashTable *entries;
};

static guint hash_frame(const void *frame)
{
    return ((const SpFrame *)frame)->index;
}

static gboolean frames_equal(const void *a, const void *b)
{
    return sp_frames_shade_alike(a, b);
}

SpSpool *sp_spool_new(const char *path, GError **error)
{
    SpFile *file = sp_file_open(path, error);
    if (!file)
        return NULL;
    SpSpool self = {file, fileno(sp_file_stream(file)),
                    .entries = g_hash_table_new_full(hash_frame, frames_equal, g_free, NULL)};
    struct statvfs disk = {0};
    fstatvfs(self.descriptor, &disk);
    self.most_bytes = (off_t)MIN((uint64_t)disk.f_bavail * disk.f_frsize / 4, 4ULL << 30);
    return g_memdup2(&self, sizeof self);
}

void sp_spool_free(SpSpool *spool)
{
    if (!spool)
        return;
    sp_file_free(spool->file);
    g_hash_table_unref(spool->entries);
    g_free(spool);
}

SpPlane *sp_spool_find(const SpSpool *spool, const SpFrame *frame)
{
    const Entry *entry = g_hash_table_lookup(spool->entries, frame);
    g_autoptr(SpPlane) plane = entry ? sp_plane_new(entry->format, entry->rect) : NULL;
    ssize_t size = plane ? (ssize_t)plane->stride * plane->rect.height : 0;
    bool is_read = plane && pread(spool->descriptor, plane->data, size, entry->offset) == size;
    return is_read ? g_steal_pointer(&plane) : NULL;
}

void sp_spool_add(SpSpool *spool, const SpFrame *frame, const SpPlane *shaded)
{
    ssize_t size = (ssize_t)shaded->stride * shaded->rect.height;
    Entry entry = {*frame, shaded->format, shaded->rect, spool->used_bytes};
    if (entry.offset + size > spool->most_bytes ||
        pwrite(spool->descriptor, shaded->data, size, entry.offset) != size)
        return;
    spool->used_bytes += size;
    g_hash_table_add(spool->entries, g_memdup2(&entry, sizeof entry));
}
