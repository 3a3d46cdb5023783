// AVIF stills: one AV1 key frame.
#include "encode/formats.h"
#include "encode/video.h"

const SpFormat sp_format_avif = {
    .name = "avif",
    .media_type = "image/avif",
    .can_be_still = true,
    .has_quality = true,
    .max_side_px = SP_VIDEO_MAX_SIDE_PX,
    .probe = sp_video_probe,
    .open = sp_video_open,
    .versions = sp_video_versions,
};
