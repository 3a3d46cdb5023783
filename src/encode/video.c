#include "encode/video.h"

#include "base/module.h"
#include "encode/bleed.h"

// SVT-AV1 prints unless this is set, and setting it is safe only before there are threads.
__attribute__((constructor)) static void silence_svt_av1(void)
{
    g_setenv("SVT_LOG", "0", false);
}

static const SpVideoModule *load(GError **error)
{
    static SpModule module = {
        .file = "shaderpress-video.so",
        .symbol = "sp_video_module",
        .needed_for = "mp4, webm and avif need the video module",
        .remedy = "install FFmpeg's libraries (Debian: libavformat-dev) and build with "
                  "-Dvideo=enabled",
    };
    return sp_module_load(&module, error);
}

// A format with no choice of codec is AVIF.
static const char *const ONLY_AV1[] = {"av1", NULL};

bool sp_video_probe(const char *codec, GError **error)
{
    const SpVideoModule *module = load(error);
    return module && module->probe(codec ? codec : ONLY_AV1[0], error);
}

SpSink *sp_video_open(const SpEncoding *encoding, FILE *file, GError **error)
{
    const SpVideoModule *module = load(error);
    const SpFormat *format = encoding->format;
    const char *codec = format->codecs ? sp_format_codec(format, encoding->codec) : ONLY_AV1[0];
    return module ? module->open(format->name, codec, encoding, file, error) : NULL;
}

char *sp_video_versions(const SpFormat *format)
{
    const SpVideoModule *module = load(NULL);
    return module ? module->versions(format->codecs ? format->codecs : ONLY_AV1) : NULL;
}

char *sp_video_codecs_string(const char *path, GError **error)
{
    const SpVideoModule *module = load(error);
    return module ? module->codecs_string(path, error) : NULL;
}

SpPicture sp_video_picture(const SpEncoding *encoding, const SpPicture *picture)
{
    g_auto(SpPicture) doubled = encoding->is_doubled ? sp_picture_double(picture) : (SpPicture){0};
    SpPicture held = encoding->is_doubled ? doubled : *picture;
    held.grain.strength = 0; // grain is slow to encode, and is lost anyway
    if (encoding->has_alpha)
        return sp_bleed(&held);
    sp_plane_ref(held.plane);
    return held;
}
