// MP4 video: H.264, which plays everywhere, or AV1.
#include "encode/formats.h"
#include "encode/video.h"

// Table A-1 of H.264, in macroblocks. Windows and most phones decode no more.
static bool fits_level_5_1(const SpEncoding *encoding)
{
    const double max_side = 543, max_per_frame = 36864, max_per_second = 983040;
    SpSize size = sp_video_size(encoding->size_px);
    double columns = sp_divide_up(size.width, 16), rows = sp_divide_up(size.height, 16);
    return MAX(columns, rows) <= max_side && columns * rows <= max_per_frame &&
           columns * rows * sp_rate_value(encoding->fps) <= max_per_second;
}

static bool check(const SpEncoding *encoding, GError **error)
{
    if (encoding->codec || fits_level_5_1(encoding))
        return true;
    return sp_fail_input(error,
                         "%dx%d at %.4g fps is beyond H.264 level 5.1, which many devices cannot "
                         "play; lower the size or --fps, or insist with --codec h264",
                         encoding->size_px.width, encoding->size_px.height,
                         sp_rate_value(encoding->fps));
}

const SpFormat sp_format_mp4 = {
    .name = "mp4",
    .alias = "m4v",
    .media_type = "video/mp4",
    .codecs = (const char *const[]){"h264", "av1", NULL},
    .can_animate = true,
    .has_quality = true,
    .trims_odd_sizes = true,
    .max_side_px = SP_VIDEO_MAX_SIDE_PX,
    .check = check,
    .probe = sp_video_probe,
    .open = sp_video_open,
    .versions = sp_video_versions,
};
