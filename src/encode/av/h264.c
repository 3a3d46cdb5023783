// H.264 through x264: High profile, 8-bit 4:2:0.
#include "encode/av/codec.h"

static void tune(AVCodecContext *context G_GNUC_UNUSED, const SpEncoding *encoding,
                 AVDictionary **options)
{
    bool is_inks = encoding->kind == SP_PICTURE_INKS;
    g_autofree char *settings = g_strdup_printf(
        "cpu-independent=1:scenecut=0:crf=%d:%s",
        (int)sp_quality_scale(encoding, 51, is_inks ? 27 : 20, 8),
        is_inks ? "8x8dct=0:no-deblock=1:psy=0:aq-mode=0:subme=7:ref=2:me=umh:partitions=all" : "");
    av_dict_set(options, "preset", is_inks ? "faster" : "veryfast", 0);
    av_dict_set(options, "x264-params", settings, 0);
}

const SpCodec sp_codec_h264 = {.name = "h264", .encoder = "libx264", .tune = tune};
