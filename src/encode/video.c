#include "encode/video.h"

#include <dlfcn.h>

#include "base/error.h"
#include "encode/bleed.h"

// SVT-AV1 prints unless this is set, and setting it is safe only before there are threads.
__attribute__((constructor)) static void silence_svt_av1(void)
{
    g_setenv("SVT_LOG", "0", false);
}

typedef struct {
    const SpVideoModule *module;
    char *problem;
} Loaded;

static void *load_once(void *data)
{
    Loaded *loaded = data;
    // Never closed: codec libraries leave threads and exit handlers behind.
    void *library = dlopen("shaderpress-video.so", RTLD_LAZY | RTLD_LOCAL);
    loaded->module = library ? dlsym(library, "sp_video_module") : NULL;
    if (!loaded->module)
        loaded->problem = g_strdup(dlerror());
    return loaded;
}

static const SpVideoModule *load(GError **error)
{
    static GOnce once = G_ONCE_INIT;
    static Loaded loaded;
    g_once(&once, load_once, &loaded);
    if (!loaded.module)
        sp_fail_run(error,
                    "mp4, webm and avif need the video module (%s); install FFmpeg's libraries "
                    "(Debian: libavformat-dev) and build with -Dvideo=enabled",
                    loaded.problem);
    return loaded.module;
}

bool sp_video_probe(const char *codec, GError **error)
{
    const SpVideoModule *module = load(error);
    return module && module->probe(codec, error);
}

SpSink *sp_video_open(const char *muxer, const char *codec, const SpEncoding *encoding, FILE *file,
                      GError **error)
{
    const SpVideoModule *module = load(error);
    return module ? module->open(muxer, codec, encoding, file, error) : NULL;
}

char *sp_video_versions(const char *const *codecs)
{
    const SpVideoModule *module = load(NULL);
    return module ? module->versions(codecs) : g_strdup("no FFmpeg");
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
    if (!held.grain.is_still)
        held.grain.strength = 0; // a lossy encoder would throw it away, slowly
    if (encoding->has_alpha)
        return sp_bleed(&held);
    sp_plane_ref(held.plane);
    return held;
}
