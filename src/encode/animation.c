#include "encode/animation.h"

#include "base/pool.h"
#include "encode/formats.h"
#include "encode/video.h"

typedef struct {
    SpSink base;
    SpAnimationWriter writer;
    const SpEncoding *encoding;
    FILE *file;
    SpPicture last; // the picture taken last
    int taken;      // how many pictures
    GQueue tasks;   // one for each frame being compressed, oldest first
    guint max_tasks;
    SpShownPatch held; // not yet written, since the next frame may lengthen it
} Animation;

typedef struct {
    const Animation *animation;
    SpPicture before, after;
    SpShownPatch result; // without bytes if nothing changed
    GError *error;
} Compression;

static void free_compression(Compression *frame)
{
    sp_picture_clear(&frame->before);
    sp_picture_clear(&frame->after);
    g_bytes_unref(frame->result.bytes);
    g_clear_error(&frame->error);
    g_free(frame);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Compression, free_compression)

static void *compress(void *data)
{
    Compression *frame = data;
    const SpAnimationWriter *writer = &frame->animation->writer;
    const SpPicture *before = frame->before.plane ? &frame->before : NULL;
    g_autoptr(SpPatch) patch = sp_patch_new(before, &frame->after, writer->style);
    if (patch) {
        frame->result.rect_px = patch->rect_px;
        frame->result.bytes = writer->compress(frame->animation->encoding, patch, &frame->error);
    }
    return frame;
}

static bool write_held(Animation *self, GError **error)
{
    return !self->held.bytes || self->writer.write(self->encoding, &self->held, self->file, error);
}

static bool collect_oldest(Animation *self, GError **error)
{
    g_autoptr(Compression) frame = sp_task_wait(g_queue_pop_head(&self->tasks));
    if (frame->error) {
        g_propagate_error(error, g_steal_pointer(&frame->error));
        return false;
    }
    if (!frame->result.bytes) {
        self->held.end++;
        return true;
    }
    if (!write_held(self, error))
        return false;
    g_bytes_unref(self->held.bytes);
    self->held = frame->result;
    frame->result.bytes = NULL;
    return true;
}

// The picture as the format is to store it. The caller clears it.
static SpPicture prepare(const Animation *self, const SpPicture *picture)
{
    if (self->writer.is_lossy)
        return sp_video_picture(self->encoding, picture);
    sp_plane_ref(picture->plane);
    return *picture;
}

static bool write_frame(SpSink *encoder, const SpPicture *picture, GError **error)
{
    Animation *self = (Animation *)encoder;
    if (self->tasks.length == self->max_tasks && !collect_oldest(self, error))
        return false;
    // Starting afresh now and then keeps a frame that never changes within the longest delay.
    if (self->taken % self->writer.max_frames == 0)
        sp_picture_clear(&self->last);

    Compression *frame = g_new(Compression, 1);
    *frame = (Compression){.animation = self,
                           .before = self->last,
                           .after = prepare(self, picture),
                           .result = {.first = self->taken, .end = self->taken + 1}};
    self->taken++;
    self->last = frame->after;
    sp_plane_ref(self->last.plane);
    g_queue_push_tail(&self->tasks, sp_task_start(compress, frame));
    return true;
}

static bool finish(SpSink *encoder, GError **error)
{
    Animation *self = (Animation *)encoder;
    while (self->tasks.length > 0)
        if (!collect_oldest(self, error))
            return false;
    return write_held(self, error) && self->writer.finish(self->encoding, self->file, error);
}

static void free_animation(SpSink *encoder)
{
    Animation *self = (Animation *)encoder;
    while (self->tasks.length > 0)
        free_compression(sp_task_wait(g_queue_pop_head(&self->tasks)));
    sp_picture_clear(&self->last);
    g_bytes_unref(self->held.bytes);
    g_free(self);
}

static guint count_tasks(SpSize size_px)
{
    const double max_pixels = 16e6; // in all; each takes some 25 bytes while it is compressed
    double affordable = MAX(2, max_pixels / size_px.width / size_px.height);
    return (guint)MIN(sp_pool_size(), affordable);
}

SpSink *sp_animation_new(SpAnimationWriter writer, const SpEncoding *encoding, FILE *file)
{
    Animation *self = g_new(Animation, 1);
    *self = (Animation){.base = {write_frame, finish, free_animation},
                        .writer = writer,
                        .encoding = encoding,
                        .file = file,
                        .max_tasks = count_tasks(encoding->size_px)};
    return &self->base;
}
