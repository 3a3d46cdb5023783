// The video codecs, each tuned for every kind of picture. Private to the video module.
#pragma once

#include <libavcodec/avcodec.h>

#include "encode/formats.h"

// The output's bytes depend on the number of threads, so it is the same on every machine.
enum { SP_CODEC_THREADS = 6 };

// Below this sp_picture_detail, a shader's picture is all gradients.
enum { SP_SMOOTH_DETAIL = 2 };

// What decides the tuning.
typedef enum {
    SP_CONTENT_INKS,
    SP_CONTENT_GRADIENT,
    SP_CONTENT_TEXTURE, // a built-in look with lines or specks, which hide coarser coding
    SP_CONTENT_ANY,     // a user's shader
} SpContent;

SpContent sp_content_of(const SpEncoding *encoding);

// Whether a gradient is so faint that 8 bits would show it as wide bands, and the quality asked
// for is high enough to keep a dither.
bool sp_needs_dither(const SpEncoding *encoding, const SpPicture *first);

typedef struct {
    const char *name;    // as for --codec
    const char *encoder; // FFmpeg's name for it
    // Whether to prefer it to the next codec of the same name. NULL for the last, which takes any
    // job.
    bool (*suits)(const SpEncoding *encoding);
    // The size of its groups of frames, or 0. A loop is padded with copies of its first frame to
    // fill the last group, so that its last frames are predicted from that picture and the loop
    // closes smoothly. The copies are not written.
    int group_frames;
    // The weakest dither that its tuning keeps, peak to peak. 0 if it has 10 bits and needs none.
    float dither_levels;
    // The name of its library's function that returns the version. NULL for x264, which has none.
    const char *version_function;
    // Sets up a context that has its size, rate and colour tags, before it is opened.
    void (*tune)(AVCodecContext *context, const SpEncoding *encoding, const SpPicture *first,
                 AVDictionary **options);
    // Adjusts an open context for the frame about to be sent. May be NULL.
    void (*tune_frame)(AVCodecContext *context, const SpEncoding *encoding, AVFrame *frame);
} SpCodec;

extern const SpCodec sp_codec_h264, sp_codec_vp9, sp_codec_av1, sp_codec_av1_svt;

// Closed by NULL. Of those with one name, the one for special jobs comes first.
extern const SpCodec *const sp_codecs[];

// Without an `encoding`, the codec of that name that can do every job.
const SpCodec *sp_codec_find(const char *name, const SpEncoding *encoding);

// FFmpeg's encoder for `codec`, or an error that says how to get it.
const AVCodec *sp_codec_encoder(const SpCodec *codec, GError **error);

// Opens a context, and frees the `options`. One that the encoder does not take is an error.
bool sp_codec_open(AVCodecContext *context, AVDictionary **options, GError **error);

// The versions of FFmpeg and of each encoder library for the named codecs, closed by NULL.
char *sp_codec_versions(const char *const *names);

// Whether an FFmpeg call's `result` is a success. If not, the error says what it was `doing`.
bool sp_av_check(int result, const char *doing, GError **error);

char *sp_codecs_string(const char *path, GError **error);
