// One stream of packets in an MP4, WebM or AVIF file. Private to the video module.
#pragma once

#include <libavcodec/avcodec.h>

#include "encode/format.h"

typedef struct SpContainer SpContainer;

// Writes the header for an open `codec`, which outlives the container, and its `first` packet.
// That packet is still to be written.
SpContainer *sp_container_new(const char *muxer, const AVCodecContext *codec, const AVPacket *first,
                              FILE *file, GError **error);
void sp_container_free(SpContainer *container);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpContainer, sp_container_free)

// Takes the packet's contents. Its times count frames.
bool sp_container_write(SpContainer *container, AVPacket *packet, GError **error);

// Completes the file, with `stamp` as its last bytes.
bool sp_container_finish(SpContainer *container, const char *stamp, GError **error);
