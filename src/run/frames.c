#include "run/frames.h"

static int height_of(const SpTrack *track)
{
    return track->job->finish.blank.size_px.height;
}

static bool wants(const SpTrack *track, int index)
{
    return index >= track->first && index < track->end &&
           !(track->is_skipped && track->is_skipped[index - track->first]);
}

static SpFrame frame_of(const SpFrameLoop *self, const SpTrack *track, int index, int top_px)
{
    int rows = self->band_rows > 0 ? self->band_rows : height_of(track);
    return (SpFrame){
        track->job,     track->loop, index, top_px, MIN(top_px + rows, height_of(track)),
        track->is_lossy};
}

static SpPlane *shade(SpFrameLoop *self, SpTrack *track, const SpFrame *frame, const SpFrame *next,
                      GError **error)
{
    SpPlane *shaded = self->spool ? sp_spool_find(self->spool, frame) : NULL;
    if (shaded)
        return shaded;
    shaded = sp_frame_shade_next(self->renderer, frame, &track->memory, error);
    if (shaded && next)
        sp_frame_prepare(self->renderer, next);
    if (shaded && self->spool)
        sp_spool_add(self->spool, frame, shaded);
    return shaded;
}

static SpQueueItem item_for(SpTrack *track, bool is_last)
{
    SpQueueItem item = {.lane = track->is_ordered ? track->data : track->sink,
                        .sink = track->sink,
                        .is_last = is_last};
    if (is_last)
        track->sink = NULL;
    return item;
}

static bool feed(SpFrameLoop *self, SpTrack *track, SpFrame frame, SpPlane *shaded, GError **error)
{
    if (!track->sink)
        track->sink = track->open(track->data, frame.index);
    bool is_whole = frame.bottom_px == height_of(track);
    SpQueueItem item = item_for(track, is_whole && (track->open || frame.index == track->end - 1));
    item.frame = frame;
    item.shaded = shaded;
    self->done += (double)(frame.bottom_px - frame.top_px) / height_of(track);
    if (self->on_progress)
        self->on_progress(self->done, self->total);
    return sp_queue_push(self->queue, item, error);
}

// The next frame, if it is all that will be shaded next, so that the device can start on it.
static bool find_next(const SpFrameLoop *self, const SpTrack *tracks, size_t count, SpFrame *frame)
{
    for (size_t i = 1; i < count; i++) {
        SpFrame other = frame_of(self, &tracks[i], frame->index, frame->top_px);
        if (!sp_frames_shade_alike(frame, &other))
            return false;
    }
    bool is_whole = frame->bottom_px == height_of(tracks);
    *frame = frame_of(self, tracks, frame->index + 1, 0);
    return is_whole && wants(tracks, frame->index);
}

typedef struct {
    SpFrame frame;
    SpPlane *plane;
} Shaded;

static void shaded_clear(Shaded *shaded)
{
    g_clear_pointer(&shaded->plane, sp_plane_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Shaded, shaded_clear)

static bool serves(const Shaded *shaded, const SpFrame *frame)
{
    return shaded->plane && sp_frames_shade_alike(&shaded->frame, frame);
}

static bool run_band(SpFrameLoop *self, SpTrack *tracks, size_t count, int index, int top_px,
                     GError **error)
{
    // The latest of each kind is kept, since tracks of lossy video take turns with others.
    g_auto(Shaded) exact = {0}, lossy = {0};
    for (size_t i = 0; i < count; i++) {
        if (!wants(&tracks[i], index))
            continue;
        SpFrame frame = frame_of(self, &tracks[i], index, top_px), next = frame;
        Shaded *shaded = serves(&exact, &frame) ? &exact : &lossy;
        if (!serves(shaded, &frame)) {
            bool has_next = i == 0 && find_next(self, tracks, count, &next);
            shaded = frame.is_lossy ? &lossy : &exact;
            shaded_clear(shaded);
            *shaded =
                (Shaded){frame, shade(self, &tracks[i], &frame, has_next ? &next : NULL, error)};
        }
        if (!shaded->plane || !feed(self, &tracks[i], frame, shaded->plane, error))
            return false;
    }
    return true;
}

bool sp_frames_run(SpFrameLoop *loop, SpTrack *tracks, size_t count, GError **error)
{
    int first = G_MAXINT, end = 0;
    for (size_t i = 0; i < count; i++) {
        first = MIN(first, tracks[i].first);
        end = MAX(end, tracks[i].end);
    }
    bool ok = true;
    for (int index = first; ok && index < end; index++)
        for (int top_px = 0; ok && top_px < height_of(tracks);
             top_px = frame_of(loop, tracks, index, top_px).bottom_px)
            ok = run_band(loop, tracks, count, index, top_px, error);
    for (size_t i = 0; i < count; i++)
        sp_frame_memory_clear(&tracks[i].memory);
    // After a failure, a sink that is still open is freed behind the frames that wait for it.
    for (size_t i = 0; i < count; i++)
        if (tracks[i].sink)
            sp_queue_push(loop->queue, item_for(&tracks[i], true), NULL);
    return ok;
}
