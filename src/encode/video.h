// The formats that libavcodec writes. Loading it takes longer than drawing a poster, so the code
// that uses it, in av/, is a module that these functions load when first called.
#pragma once

#include "encode/format.h"

// For the members of an SpFormat, whose name is also FFmpeg's name for the container.
bool sp_video_probe(const char *codec, GError **error);
SpSink *sp_video_open(const SpEncoding *encoding, FILE *file, GError **error);
char *sp_video_versions(const SpFormat *format);

// The RFC 6381 name of the codec, profile and level in a video file.
char *sp_video_codecs_string(const char *path, GError **error);

// `picture` as a lossy encoder should get it: doubled if the encoding says so, without moving
// grain, and with colours bled under transparent pixels. The caller clears it.
SpPicture sp_video_picture(const SpEncoding *encoding, const SpPicture *picture);

// What the module exports, as `sp_video_module`.
typedef struct {
    __typeof__(sp_video_probe) *probe;
    SpSink *(*open)(const char *muxer, const char *codec, const SpEncoding *encoding, FILE *file,
                    GError **error);
    char *(*versions)(const char *const *codecs);
    __typeof__(sp_video_codecs_string) *codecs_string;
} SpVideoModule;

enum { SP_VIDEO_MAX_SIDE_PX = 16384 };

// 4:2:0 video needs even sides, so an odd last row or column is dropped.
static inline SpSize sp_video_size(SpSize size_px)
{
    return (SpSize){size_px.width & ~1, size_px.height & ~1};
}
