// The video codecs, each tuned for every kind of picture. Private to the video module.
#pragma once

#include <libavcodec/avcodec.h>

#include "encode/formats.h"

// Fixed, because the bytes depend on it. More threads than cores cost little.
enum { SP_CODEC_THREADS = 8 };

typedef struct {
    const char *name;    // as for --codec
    const char *encoder; // FFmpeg's name for it
    // Sets up a context that has its size, rate and colour tags, before it is opened.
    void (*tune)(AVCodecContext *context, const SpEncoding *encoding, AVDictionary **options);
    // Adjusts an open context for the frame about to be sent. May be NULL.
    void (*steer)(AVCodecContext *context, const SpEncoding *encoding, AVFrame *frame);
} SpCodec;

extern const SpCodec sp_codec_h264, sp_codec_vp9, sp_codec_av1;

const SpCodec *sp_codec_find(const char *name);

// FFmpeg's encoder for `codec`, or an error that says how to get it.
const AVCodec *sp_codec_encoder(const SpCodec *codec, GError **error);

// Whether an FFmpeg call's `result` is a success. If not, the error says what it was `doing`.
bool sp_av_check(int result, const char *doing, GError **error);

char *sp_codecs_string(const char *path, GError **error);
