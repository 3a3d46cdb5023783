#include "encode/av/codec.h"

const SpCodec *const sp_codecs[] = {&sp_codec_h264, &sp_codec_vp9, &sp_codec_av1_svt, &sp_codec_av1,
                                    NULL};

SpContent sp_content_of(const SpEncoding *encoding)
{
    if (encoding->kind == SP_PICTURE_PIXELS)
        return encoding->is_sharp ? SP_CONTENT_TEXTURE : SP_CONTENT_ANY;
    return encoding->kind == SP_PICTURE_INKS ? SP_CONTENT_INKS : SP_CONTENT_GRADIENT;
}

// Estimates how many 8-bit bands a smooth picture would show: its mean slope times its longer side.
static double count_bands(const SpPicture *picture)
{
    SpRect rect = picture->plane->rect;
    double sum = 0;
    for (int y = rect.y + 1; y < rect.y + rect.height; y++) {
        const uint16_t *above = sp_plane_row(picture->plane, y - 1),
                       *row = sp_plane_row(picture->plane, y);
        for (int i = 3; i < 3 * rect.width; i++)
            sum += abs(row[i] - row[i - 3]) + abs(row[i] - above[i]);
    }
    double slope = sum / 257 / (3.0 * (rect.width - 1) * (rect.height - 1)) / picture->step_px;
    return slope * MAX(picture->size_px.width, picture->size_px.height);
}

bool sp_needs_dither(const SpEncoding *encoding, const SpPicture *first)
{
    const double flat = 1, too_narrow_to_see = 200;
    bool is_low_quality =
        encoding->quality != SP_QUALITY_DEFAULT && encoding->quality < SP_QUALITY_USUAL;
    if (sp_content_of(encoding) != SP_CONTENT_GRADIENT || is_low_quality)
        return false;
    double bands = count_bands(first);
    return bands > flat && bands < too_narrow_to_see;
}

static bool is_chosen(const SpCodec *codec, const SpEncoding *encoding)
{
    return !codec->suits ||
           (encoding && codec->suits(encoding) && avcodec_find_encoder_by_name(codec->encoder));
}

const SpCodec *sp_codec_find(const char *name, const SpEncoding *encoding)
{
    for (const SpCodec *const *codec = sp_codecs; *codec; codec++)
        if (g_str_equal((*codec)->name, name) && is_chosen(*codec, encoding))
            return *codec;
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
