#include "encode/animation.h"

#include "base/cores.h"
#include "encode/bleed.h"
#include "encode/formats.h"

typedef struct {
    SpEncoder base;
    SpAnimationWriter writer;
    const SpEncoding *encoding;
    FILE *file;
    SpPicture last; // the picture taken last
    int taken;      // how many pictures
    GQueue threads; // one for each frame being compressed, oldest first
    guint max_threads;
    SpShownPatch held; // not yet written, since the next frame may lengthen it
} Animation;

typedef struct {
    const Animation *animation;
    SpPicture before, after;
    SpShownPatch result; // without bytes if nothing changed
    GError *error;
} Task;

static void free_task(Task *task)
{
    sp_picture_clear(&task->before);
    sp_picture_clear(&task->after);
    g_bytes_unref(task->result.bytes);
    g_clear_error(&task->error);
    g_free(task);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Task, free_task)

static void *run_task(void *data)
{
    Task *task = data;
    const SpAnimationWriter *writer = &task->animation->writer;
    const SpPicture *before = task->before.plane ? &task->before : NULL;
    g_autoptr(SpPatch) patch = sp_patch_new(before, &task->after, writer->style);
    if (patch) {
        task->result.rect_px = patch->rect_px;
        task->result.bytes = writer->compress(task->animation->encoding, patch, &task->error);
    }
    return task;
}

static bool write_held(Animation *self, GError **error)
{
    return !self->held.bytes || self->writer.write(self->encoding, &self->held, self->file, error);
}

static bool collect_oldest(Animation *self, GError **error)
{
    g_autoptr(Task) task = g_thread_join(g_queue_pop_head(&self->threads));
    if (task->error) {
        g_propagate_error(error, g_steal_pointer(&task->error));
        return false;
    }
    if (!task->result.bytes) {
        self->held.end++;
        return true;
    }
    if (!write_held(self, error))
        return false;
    g_bytes_unref(self->held.bytes);
    self->held = task->result;
    task->result.bytes = NULL;
    return true;
}

// The picture as the format is to store it. The caller clears it.
static SpPicture prepare(const Animation *self, const SpPicture *picture)
{
    SpPicture prepared = *picture;
    if (self->writer.is_lossy && !prepared.grain.is_still)
        prepared.grain.strength = 0; // it would make every pixel of every frame new
    if (self->writer.is_lossy && self->encoding->has_alpha)
        return sp_bleed(&prepared);
    sp_plane_ref(prepared.plane);
    return prepared;
}

static bool write_frame(SpEncoder *encoder, const SpPicture *picture, GError **error)
{
    Animation *self = (Animation *)encoder;
    if (self->threads.length == self->max_threads && !collect_oldest(self, error))
        return false;
    // Starting afresh now and then keeps a frame that never changes within the longest delay.
    if (self->taken % self->writer.max_frames == 0)
        sp_picture_clear(&self->last);

    Task *task = g_new(Task, 1);
    *task = (Task){.animation = self,
                   .before = self->last,
                   .after = prepare(self, picture),
                   .result = {.first = self->taken, .end = self->taken + 1}};
    self->taken++;
    self->last = task->after;
    sp_plane_ref(self->last.plane);
    g_queue_push_tail(&self->threads, g_thread_new("compress", run_task, task));
    return true;
}

static bool finish(SpEncoder *encoder, GError **error)
{
    Animation *self = (Animation *)encoder;
    while (self->threads.length > 0)
        if (!collect_oldest(self, error))
            return false;
    return write_held(self, error) && self->writer.finish(self->encoding, self->file, error) &&
           sp_flush(self->file, error);
}

static void free_animation(SpEncoder *encoder)
{
    Animation *self = (Animation *)encoder;
    while (self->threads.length > 0)
        free_task(g_thread_join(g_queue_pop_head(&self->threads)));
    sp_picture_clear(&self->last);
    g_bytes_unref(self->held.bytes);
    g_free(self);
}

// One more than the cores, so that none idles while the oldest frame is awaited.
static guint count_threads(SpSize size_px)
{
    const double max_pixels = 16e6; // in all; each takes some 25 bytes while it is compressed
    double affordable = MAX(2, max_pixels / size_px.width / size_px.height);
    return (guint)MIN(sp_core_count() + 1, affordable);
}

SpEncoder *sp_animation_new(SpAnimationWriter writer, const SpEncoding *encoding, FILE *file)
{
    Animation *self = g_new(Animation, 1);
    *self = (Animation){.base = {write_frame, finish, free_animation},
                        .writer = writer,
                        .encoding = encoding,
                        .file = file,
                        .max_threads = count_threads(encoding->size_px)};
    return &self->base;
}
