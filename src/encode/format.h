// The output formats, each behind the same few functions. An encoder is used by one thread at a
// time, and its bytes depend on nothing but its SpEncoding, its pictures and library versions.
#pragma once

#include <stdio.h>

#include "finish/finish.h"
#include "frame/sink.h"

enum { SP_QUALITY_DEFAULT = -1, SP_QUALITY_USUAL = 75 /* what the default comes to */ };
enum { SP_MAX_STAMP_TAIL_BYTES = 16 };

typedef struct SpFormat SpFormat;

// All that an encoder knows about its file.
typedef struct {
    const SpFormat *format;
    const SpFinish *finish; // what made its pictures
    SpPictureKind kind;
    SpSize size_px;
    int step_px;          // the pictures' step
    bool is_doubled;      // each pixel is written as 2x2, which the size and step above allow for
    bool has_inks;        // even if a scrim has turned them into pixels
    bool has_steady_inks; // a built-in ink look's, with no melt
    bool has_alpha;
    bool is_sharp;    // the pixels are a built-in look's, such as contour lines
    bool has_specks;  // and they are sprayed
    bool is_animated; // false for one still
    bool is_loop;     // the last frame leads into the first
    int frames;
    SpRate fps;
    const char *codec; // NULL for the format's own choice
    int quality;       // 0..100, or SP_QUALITY_DEFAULT
    bool is_preview;   // of a link, so JPEG lowers its quality as far as messengers need
    const char *stamp; // ASCII to end the file with; see `stamp_tail_bytes` and seal.h
} SpEncoding;

struct SpFormat {
    const char *name;  // for --format, and the usual extension
    const char *alias; // another extension, or NULL
    bool can_be_still, can_animate;
    bool takes_bands; // so that its size is not bounded by memory
    bool can_pipe;    // it never seeks
    bool has_quality; // --quality and --max-size mean something
    bool trims_odd_sizes;
    int max_side_px;
    int usual_fps; // if it cannot time the default rate

    // A file's stamp stands this many bytes from its end, so that reading it needs no decoder and
    // a truncated file has none. Negative for a format that cannot carry one.
    int stamp_tail_bytes;
    // Gives those bytes. NULL if there are none.
    void (*put_stamp_tail)(const char *stamp, uint8_t *tail);

    // Any limits beyond those that the other members state, or NULL. See sp_encoding_check().
    bool (*check)(const SpEncoding *encoding, GError **error);
    // Starts on a checked encoding, which outlives the encoder. Unless `can_pipe`, `file` is an
    // empty regular file, open for reading and writing. The caller flushes it, and names it in
    // errors.
    SpSink *(*open)(const SpEncoding *encoding, FILE *file, GError **error);
    // The versions of the libraries that decide its bytes, or NULL. The caller frees the text.
    char *(*versions)(const SpFormat *format);

    const char *media_type; // without parameters; NULL for raw pixels
    bool can_have_alpha;
    const char *const *codecs; // closed by NULL, its own choice first; NULL without a choice
    // Whether `codec`, or the format if it has none, works on this machine. NULL if it always does.
    bool (*probe)(const char *codec, GError **error);
};

// Closed by NULL.
extern const SpFormat *const sp_formats[];

// Finds a format by its name or alias, in any letter case.
const SpFormat *sp_format_find(const char *name, GError **error);

// Refuses, as an input error, what the format cannot hold. Loads and writes nothing.
bool sp_encoding_check(const SpEncoding *encoding, GError **error);

// The codec that was `asked` for, or else the format's own choice; NULL if it has none.
const char *sp_format_codec(const SpFormat *format, const char *asked);

// The values of --codec, closed by NULL.
extern const char *const sp_codec_names[];

// A written file's type, for a `type` attribute: `image/png`, or with its RFC 6381 codecs string,
// `video/mp4; codecs="avc1.640028"`. The caller frees the text.
char *sp_format_media_type(const SpFormat *format, const char *path, GError **error);
