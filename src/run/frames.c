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
    return (SpFrame){track->job, track->loop, index, top_px, MIN(top_px + rows, height_of(track))};
}

static SpPlane *shade(SpFrameLoop *self, const SpFrame *frame, const SpFrame *next, GError **error)
{
    SpPlane *shaded = self->spool ? sp_spool_find(self->spool, frame) : NULL;
    if (shaded)
        return shaded;
    shaded = sp_frame_shade(self->renderer, frame, error);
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

static bool run_band(SpFrameLoop *self, SpTrack *tracks, size_t count, int index, int top_px,
                     GError **error)
{
    g_autoptr(SpPlane) shaded = NULL;
    SpFrame latest = {0};
    for (size_t i = 0; i < count; i++) {
        if (!wants(&tracks[i], index))
            continue;
        SpFrame frame = frame_of(self, &tracks[i], index, top_px), next = frame;
        if (!shaded || !sp_frames_shade_alike(&latest, &frame)) {
            bool has_next = i == 0 && find_next(self, tracks, count, &next);
            sp_plane_unref(shaded);
            shaded = shade(self, &frame, has_next ? &next : NULL, error);
            latest = frame;
        }
        if (!shaded || !feed(self, &tracks[i], frame, shaded, error))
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
    // After a failure, a sink that is still open is freed behind the frames that wait for it.
    for (size_t i = 0; i < count; i++)
        if (tracks[i].sink)
            sp_queue_push(loop->queue, item_for(&tracks[i], true), NULL);
    return ok;
}
