#include "encode/av/h264_copier.h"

#include "base/pool.h"
#include "encode/av/h264_copy.h"

typedef struct {
    SpCopyFrames frames;
    SpTask *task; // NULL for a key frame
} Pending;

struct SpCopier {
    GArray *places;
    int key_interval;
    SpCopyFrames latest; // of the picture that was pushed last
    GQueue pending;
};

bool sp_copier_suits(const SpEncoding *encoding)
{
    return encoding->kind == SP_PICTURE_INKS && encoding->has_steady_inks &&
           encoding->step_px % 2 == 0;
}

static SpCopyFrames hold(SpCopyFrames frames)
{
    sp_plane_ref(frames.key.plane);
    sp_plane_ref(frames.previous.plane);
    sp_plane_ref(frames.wanted.plane);
    return frames;
}

static void release(SpCopyFrames *frames)
{
    sp_picture_clear(&frames->key);
    sp_picture_clear(&frames->previous);
    sp_picture_clear(&frames->wanted);
}

static void set_latest(SpCopier *self, SpCopyFrames frames)
{
    hold(frames);
    release(&self->latest);
    self->latest = frames;
}

static void set_key(SpCopier *self, const SpPicture *key, int number)
{
    set_latest(self, (SpCopyFrames){self->places, *key, *key, *key, number});
}

SpCopier *sp_copier_new(const SpPicture *first, int key_interval)
{
    SpCopier *self = g_new(SpCopier, 1);
    *self = (SpCopier){.places = sp_copy_list_places(first), .key_interval = key_interval};
    set_key(self, first, -1);
    return self;
}

// Frees a pending frame, and returns what came of it.
static GByteArray *collect(Pending *pending, SpPicture *picture)
{
    GByteArray *bytes = pending->task ? sp_task_wait(pending->task) : NULL;
    *picture = pending->frames.wanted;
    sp_plane_ref(picture->plane);
    release(&pending->frames);
    g_free(pending);
    return bytes;
}

// Throws away the work on the pending frames, and starts on them again if `are_wanted`.
static void abandon(SpCopier *self, bool are_wanted)
{
    for (guint left = self->pending.length; left > 0; left--) {
        g_auto(SpPicture) picture = {0};
        GByteArray *bytes = collect(g_queue_pop_head(&self->pending), &picture);
        g_clear_pointer(&bytes, g_byte_array_unref);
        if (are_wanted)
            sp_copier_push(self, &picture);
    }
}

void sp_copier_free(SpCopier *copier)
{
    if (!copier)
        return;
    abandon(copier, false);
    release(&copier->latest);
    g_array_unref(copier->places);
    g_free(copier);
}

static void *encode(void *frames)
{
    return sp_copy_encode(frames);
}

void sp_copier_push(SpCopier *copier, const SpPicture *picture)
{
    const SpCopyFrames *latest = &copier->latest;
    int number = (latest->number + 1) % copier->key_interval;
    if (number == 0)
        set_key(copier, picture, 0);
    else
        set_latest(copier,
                   (SpCopyFrames){copier->places, latest->key, latest->wanted, *picture, number});
    Pending *pending = g_new(Pending, 1);
    pending->frames = hold(*latest);
    pending->task = number > 0 ? sp_task_start(encode, &pending->frames) : NULL;
    g_queue_push_tail(&copier->pending, pending);
}

bool sp_copier_is_due(const SpCopier *copier, bool is_ending)
{
    return copier->pending.length > (is_ending ? 0 : (guint)sp_pool_size());
}

GByteArray *sp_copier_pop(SpCopier *copier, SpPicture *picture)
{
    Pending *oldest = g_queue_pop_head(&copier->pending);
    bool was_tried = oldest->task != NULL;
    GByteArray *bytes = collect(oldest, picture);
    if (was_tried && !bytes) {
        set_key(copier, picture, 0);
        abandon(copier, true);
    }
    return bytes;
}
