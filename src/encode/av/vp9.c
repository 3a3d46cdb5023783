// VP9 through libvpx: profile 0, with alpha as a second stream.
//
// The key frame is coded finely and kept as the golden reference. As a loop closes, its blocks are
// copied from there again, so the last frame has the first one's coding errors and nothing pops.
#include "encode/av/codec.h"
#include "frame/measure.h"

// From libvpx's vp8cx.h. FFmpeg passes them on from a frame's metadata.
enum { NO_REFERENCE_ALTREF = 1 << 21, NO_UPDATE_GOLDEN = 1 << 22, NO_UPDATE_ALTREF = 1 << 23 };

enum { COARSEST = 63 };

static int quantizer(const SpEncoding *encoding, bool is_key)
{
    static const struct {
        int key, inter;
    } usual[] = {
        [SP_CONTENT_INKS] = {12, 22},
        [SP_CONTENT_GRADIENT] = {7, 18},
        [SP_CONTENT_TEXTURE] = {18, 36},
        [SP_CONTENT_ANY] = {12, 27},
    };
    int value = is_key ? usual[sp_content_of(encoding)].key : usual[sp_content_of(encoding)].inter;
    return (int)sp_quality_scale(encoding, COARSEST, value, 1);
}

// The value of cpu-used. At 7 the motion search misses dither patterns, and files double in size. 4
// takes twice as long as 6, and improves only shaders with sharp detail.
static int speed(const SpEncoding *encoding, const SpPicture *first)
{
    bool is_any = sp_content_of(encoding) == SP_CONTENT_ANY;
    return is_any && sp_picture_detail(first) >= SP_SMOOTH_DETAIL ? 4 : 6;
}

static void tune(AVCodecContext *context, const SpEncoding *encoding, const SpPicture *first,
                 AVDictionary **options)
{
    // The CRF asks for the coarsest quantizer, and `tune_frame` then sets each frame's own through
    // qmax. qmax does not reach the alpha stream, so with alpha the CRF has to be the real value.
    context->bit_rate = 0;
    context->qmin = 0;
    context->qmax = COARSEST;
    av_dict_set_int(options, "crf", encoding->has_alpha ? quantizer(encoding, false) : COARSEST, 0);
    av_dict_set(options, "aq-mode", "0", 0);
    av_dict_set(options, "lag-in-frames", "0", 0); // else qmax would apply to another frame
    av_dict_set(options, "auto-alt-ref", "0", 0);
    av_dict_set(options, "deadline", "realtime", 0);
    av_dict_set_int(options, "cpu-used", speed(encoding, first), 0);
    av_dict_set(options, "row-mt", "1", 0);
    if (encoding->kind == SP_PICTURE_INKS) {
        av_dict_set(options, "tune-content", "screen", 0);
        av_dict_set(options, "sharpness", "7", 0); // the least smoothing of the cells' edges
    }
}

static void tune_frame(AVCodecContext *context, const SpEncoding *encoding, AVFrame *frame)
{
    bool is_key = frame->pts % context->gop_size == 0;
    int flags = is_key ? 0 : NO_REFERENCE_ALTREF | NO_UPDATE_GOLDEN | NO_UPDATE_ALTREF;
    context->qmax = quantizer(encoding, is_key);
    frame->pict_type = is_key ? AV_PICTURE_TYPE_I : AV_PICTURE_TYPE_NONE;
    av_dict_set_int(&frame->metadata, "vp8-flags", flags, 0);
}

const SpCodec sp_codec_vp9 = {
    .name = "vp9",
    .encoder = "libvpx-vp9",
    .dither_levels = 3,
    .version_function = "vpx_codec_version_str",
    .tune = tune,
    .tune_frame = tune_frame,
};
