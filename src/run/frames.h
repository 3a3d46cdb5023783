// The frame loop, which every command uses. It goes through a scene's frames once, shades each for
// all the tracks that want it, and queues it for their sinks.
#pragma once

#include "render/spool.h"
#include "run/queue.h"

// A range of a job's frames, and where they go.
typedef struct {
    const SpJob *job;
    const SpLoop *loop;
    int first, end;
    const guint8 *is_skipped; // for each frame from `first` on; NULL if none is

    SpSink *sink; // takes all of the frames; the loop frees it
    // Without that, this opens a sink for each frame. They run side by side unless `is_ordered`.
    SpSink *(*open)(void *data, int index);
    void *data;
    bool is_ordered;

    bool is_lossy;        // see SpFrame
    SpFrameMemory memory; // the loop's own
} SpTrack;

typedef struct {
    SpRenderer *renderer;
    SpQueue *queue;
    SpSpool *spool; // or NULL
    int band_rows;  // 0 for whole frames

    double done, total;                             // frames, once for each track
    void (*on_progress)(double done, double total); // or NULL
} SpFrameLoop;

// The tracks must have one scene and one timing. Returns once all is queued, so their jobs, loops
// and data must last until the queue has drained.
bool sp_frames_run(SpFrameLoop *loop, SpTrack *tracks, size_t count, GError **error);
