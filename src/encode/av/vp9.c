// VP9 through libvpx: profile 0, with alpha as a second stream.
#include "encode/av/codec.h"

static void tune(AVCodecContext *context, const SpEncoding *encoding, AVDictionary **options)
{
    bool is_inks = encoding->kind == SP_PICTURE_INKS;
    context->bit_rate = 0;
    av_dict_set_int(options, "crf", (int)sp_quality_scale(encoding, 63, is_inks ? 31 : 20, 2), 0);
    av_dict_set(options, "deadline", "realtime", 0);
    av_dict_set(options, "cpu-used", "6", 0);
    av_dict_set(options, "row-mt", "1", 0);
    av_dict_set(options, "tune-content", is_inks ? "screen" : "default", 0);
}

const SpCodec sp_codec_vp9 = {.name = "vp9", .encoder = "libvpx-vp9", .tune = tune};
