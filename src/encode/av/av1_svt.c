// AV1 through SVT-AV1, which on moving tones is several times faster than libaom, and better.
#include "encode/av/codec.h"

static bool suits(const SpEncoding *encoding)
{
    SpSize size = encoding->size_px;
    bool fits = MIN(size.width, size.height) >= 64 && size.height <= 8704; // its own limits
    return fits && encoding->is_animated && encoding->kind != SP_PICTURE_INKS;
}

static void tune(AVCodecContext *context, const SpEncoding *encoding,
                 const SpPicture *first G_GNUC_UNUSED, AVDictionary **options)
{
    context->bit_rate = 0;
    context->pix_fmt = AV_PIX_FMT_YUV420P10; // against banding; the files are no larger
    int usual = sp_content_of(encoding) == SP_CONTENT_GRADIENT ? 20 : 30;
    av_dict_set_int(options, "crf", (int)sp_quality_scale(encoding, 63, usual, 2), 0);
    av_dict_set(options, "preset", "12", 0); // 10 takes twice as long for 0.5 dB
    av_dict_set(options, "svtav1-params",
                "lp=2:lookahead=0:"      // more of either takes over 500 MB at 1080p
                "hierarchical-levels=3:" // groups of 8 frames move more evenly than 16
                "enable-tf=0",           // there is no noise to filter out
                0);
}

const SpCodec sp_codec_av1_svt = {
    .name = "av1",
    .encoder = "libsvtav1",
    .suits = suits,
    .group_frames = 8,
    .version_function = "svt_av1_get_version",
    .tune = tune,
};
