// AV1 through libaom: Main profile.
#include "encode/av/codec.h"

static void tune(AVCodecContext *context, const SpEncoding *encoding, AVDictionary **options)
{
    bool is_inks = encoding->kind == SP_PICTURE_INKS;
    context->bit_rate = 0;
    if (!is_inks)
        context->pix_fmt = AV_PIX_FMT_YUV420P10;
    av_dict_set_int(options, "crf", (int)sp_quality_scale(encoding, 63, is_inks ? 50 : 24, 2), 0);
    av_dict_set(options, "usage", "realtime", 0);
    av_dict_set(options, "cpu-used", "7", 0);
    av_dict_set(options, "row-mt", "1", 0);
    if (is_inks)
        av_dict_set(options, "aom-params", "tune-content=screen:enable-cdef=0", 0);
}

const SpCodec sp_codec_av1 = {.name = "av1", .encoder = "libaom-av1", .tune = tune};
