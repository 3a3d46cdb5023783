// AVIF stills: one AV1 key frame.
#include "encode/formats.h"
#include "encode/video.h"

static bool check(const SpEncoding *encoding, GError **error)
{
    return sp_format_check_basics(&sp_format_avif, encoding, SP_VIDEO_MAX_SIDE_PX, error);
}

static bool probe(const char *codec G_GNUC_UNUSED, GError **error)
{
    return sp_video_probe("av1", error);
}

static SpSink *open_avif(const SpEncoding *encoding, FILE *file, GError **error)
{
    return sp_video_open("avif", "av1", encoding, file, error);
}

static char *versions(void)
{
    return sp_video_versions((const char *const[]){"av1", NULL});
}

const SpFormat sp_format_avif = {
    .name = "avif",
    .media_type = "image/avif",
    .can_be_still = true,
    .has_quality = true,
    .check = check,
    .probe = probe,
    .open = open_avif,
    .versions = versions,
};
