#include "encode/av/codec.h"

SpContent sp_content_of(const SpEncoding *encoding)
{
    if (encoding->kind != SP_PICTURE_SMOOTH)
        return encoding->kind == SP_PICTURE_INKS ? SP_CONTENT_INKS : SP_CONTENT_ANY;
    return encoding->is_sharp || encoding->has_still_grain ? SP_CONTENT_TEXTURE
                                                           : SP_CONTENT_GRADIENT;
}

static bool is_chosen(const SpCodec *codec, const SpEncoding *encoding)
{
    return !codec->suits ||
           (encoding && codec->suits(encoding) && avcodec_find_encoder_by_name(codec->encoder));
}

const SpCodec *sp_codec_find(const char *name, const SpEncoding *encoding)
{
    static const SpCodec *const codecs[] = {&sp_codec_h264, &sp_codec_vp9, &sp_codec_av1_svt,
                                            &sp_codec_av1};
    for (size_t i = 0; i < G_N_ELEMENTS(codecs); i++)
        if (g_str_equal(codecs[i]->name, name) && is_chosen(codecs[i], encoding))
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
