// Where finished pictures go: an encoder, or a meter that measures them. A sink is used by one
// thread at a time.
#pragma once

#include "frame/picture.h"

typedef struct SpSink SpSink;
struct SpSink {
    // Takes the next frame, or for a sink that takes bands, the next band of a frame.
    bool (*write)(SpSink *sink, const SpPicture *picture, GError **error);
    bool (*finish)(SpSink *sink, GError **error); // an encoder's may be NULL
    void (*free)(SpSink *sink);
};

static inline void sp_sink_free(SpSink *sink)
{
    if (sink)
        sink->free(sink);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpSink, sp_sink_free)
