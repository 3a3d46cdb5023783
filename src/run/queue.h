// Hands shaded frames to the pool, whose workers finish them and write them to sinks while the main
// thread shades the next ones. It holds only a few frames at a time.
#pragma once

#include "frame/sink.h"
#include "render/frame.h"

typedef struct SpQueue SpQueue;

SpQueue *sp_queue_new(void);

// Drops the frames that are waiting, and lets those that are being written end.
void sp_queue_free(SpQueue *queue);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpQueue, sp_queue_free)

typedef struct {
    const void *lane; // items of one lane are written one at a time, in order
    SpSink *sink;
    SpFrame frame;
    SpPlane *shaded; // NULL to write nothing
    bool is_last;    // the sink is then finished, if there was a frame, and freed
} SpQueueItem;

// Waits for room, and adds the item. Fails once any sink has failed.
bool sp_queue_push(SpQueue *queue, SpQueueItem item, GError **error);

// Waits until all items are written.
bool sp_queue_drain(SpQueue *queue, GError **error);
