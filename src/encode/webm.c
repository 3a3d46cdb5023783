// WebM video: VP9, with or without alpha, or AV1.
#include "encode/formats.h"
#include "encode/video.h"

static bool check(const SpEncoding *encoding, GError **error)
{
    if (encoding->has_alpha && g_strcmp0(encoding->codec, "av1") == 0)
        return sp_fail_input(error, "av1 video cannot carry alpha; use --codec vp9");
    return true;
}

const SpFormat sp_format_webm = {
    .name = "webm",
    .media_type = "video/webm",
    .codecs = (const char *const[]){"vp9", "av1", NULL},
    .can_animate = true,
    .can_have_alpha = true,
    .has_quality = true,
    .trims_odd_sizes = true,
    .max_side_px = SP_VIDEO_MAX_SIDE_PX,
    .check = check,
    .probe = sp_video_probe,
    .open = sp_video_open,
    .versions = sp_video_versions,
};
