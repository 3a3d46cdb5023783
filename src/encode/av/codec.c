#include "encode/av/codec.h"

const SpCodec *sp_codec_find(const char *name)
{
    static const SpCodec *const codecs[] = {&sp_codec_h264, &sp_codec_vp9, &sp_codec_av1};
    for (size_t i = 0; i < G_N_ELEMENTS(codecs); i++)
        if (g_str_equal(codecs[i]->name, name))
            return codecs[i];
    g_assert_not_reached();
}

const AVCodec *sp_codec_encoder(const SpCodec *codec, GError **error)
{
    const AVCodec *encoder = avcodec_find_encoder_by_name(codec->encoder);
    if (!encoder)
        sp_fail_run(error,
                    "%s needs the %s encoder, which this FFmpeg (%s) lacks; install a build that "
                    "has it, such as Debian's",
                    codec->name, codec->encoder, av_version_info());
    return encoder;
}

bool sp_av_check(int result, const char *doing, GError **error)
{
    return result >= 0 || sp_fail_run(error, "FFmpeg could not %s: %s", doing, av_err2str(result));
}
