// AV1 through libaom, which has the tools for inks, and takes stills and any size.
#include "encode/av/codec.h"

// Palette mode codes a block's inks as they are, and block copy reuses the dither's patterns.
static void tune_inks(const SpEncoding *encoding, AVDictionary **options)
{
    // A CRF above 40 saves little, and lets newer versions of libaom skip cells that changed.
    av_dict_set_int(options, "crf", (int)sp_quality_scale(encoding, 63, 40, 4), 0);
    av_dict_set(options, "lag-in-frames", "0", 0); // look-ahead blends frames, blurring cells
    av_dict_set(options, "aom-params",
                "tune-content=screen:enable-palette=1:enable-intrabc=1:"
                // These filters would blur the edges of cells.
                "enable-cdef=0:enable-restoration=0:loopfilter-control=0:"
                // These are hardly ever chosen, and trying them takes time.
                "enable-directional-intra=0:enable-smooth-intra=0:enable-paeth-intra=0:"
                "enable-filter-intra=0:enable-cfl-intra=0:disable-trellis-quant=1",
                0);
    if (encoding->step_px % 2 == 0) // with more transforms, libaom picks them over exact palettes
        av_dict_set(options, "aom-params", ":use-inter-dct-only=1", AV_DICT_APPEND);
    if (encoding->step_px % 4 == 0) // trying 4x4 blocks takes a fifth longer and saves nothing
        av_dict_set(options, "aom-params", ":min-partition-size=8", AV_DICT_APPEND);
}

static void tune_tones(AVCodecContext *context, const SpEncoding *encoding, AVDictionary **options)
{
    context->pix_fmt = AV_PIX_FMT_YUV420P10; // against banding; the files are no larger
    int usual = sp_content_of(encoding) == SP_CONTENT_GRADIENT ? 7 : 16;
    av_dict_set_int(options, "crf", (int)sp_quality_scale(encoding, 63, usual, 1), 0);
    av_dict_set(options, "lag-in-frames", encoding->is_animated ? "17" : "0", 0);
    // Searching for these takes much of the time, and tones gain nothing from them.
    av_dict_set(options, "aom-params", "enable-palette=0:enable-intrabc=0:enable-restoration=0", 0);
}

static void tune(AVCodecContext *context, const SpEncoding *encoding,
                 const SpPicture *first G_GNUC_UNUSED, AVDictionary **options)
{
    context->bit_rate = 0;
    av_dict_set(options, "cpu-used", "6", 0); // the real-time mode is 7 dB worse, or more
    av_dict_set(options, "row-mt", "1", 0);
    av_dict_set_int(options, "still-picture", !encoding->is_animated, 0);
    if (encoding->kind == SP_PICTURE_INKS)
        tune_inks(encoding, options);
    else
        tune_tones(context, encoding, options);
    // Browsers show stills in full-size RGB too, and then the inks are not converted at all.
    if (encoding->has_inks && !encoding->is_animated) {
        context->pix_fmt = AV_PIX_FMT_GBRP;
        context->colorspace = AVCOL_SPC_RGB;
    }
}

const SpCodec sp_codec_av1 = {
    .name = "av1",
    .encoder = "libaom-av1",
    .version_function = "aom_codec_version_str",
    .tune = tune,
};
