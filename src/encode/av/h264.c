// H.264 through x264: High profile, 8-bit 4:2:0.
#include <math.h>

#include "encode/av/codec.h"
#include "encode/av/h264_copier.h"
#include "encode/av/h264_matrix.h"
#include "encode/av/h264_slice.h"
#include "frame/measure.h"

enum { CLOSING_FRAMES = 4 };

static void G_GNUC_PRINTF(2, 3) set(GString *settings, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(settings, format, arguments);
    va_end(arguments);
    g_string_append_c(settings, ':');
}

// Whether the last frames get more bits. Without them, quality jumps visibly when a loop returns to
// its key frame.
static bool refines_closing_frames(const SpEncoding *encoding)
{
    return encoding->is_loop && encoding->frames > CLOSING_FRAMES;
}

// Sets an exhaustive motion search. A block of cells that changed nearly always has an exact match
// nearby in the frame before, and copying that costs a few bytes instead of dozens. The faster
// searches follow a gradient, which dither lacks, so they miss the match.
static void set_exhaustive_search(GString *settings, int cell_px)
{
    int reach_px = cell_px == 1 ? 24 : CLAMP(5 * cell_px, 20, 48); // 1 is for round dots
    set(settings, "me=esa:merange=%d:partitions=p8x8,i4x4", reach_px);
    // subme=5 compares chroma too. That is worth its time only where the matrices fit the cells.
    set(settings, "subme=%d", cell_px % 4 == 0 ? 5 : 2);
}

// Sets a constant QP and matrices fitted to the inks. The matrices fix the precision, so the QP
// only tells x264 how hard to save bits. The key frame gets a QP 10 lower, because its blocks are
// copied all through the loop, and any error in them would be too.
static void set_fitted_matrices(GString *settings, const SpEncoding *encoding,
                                const SpPicture *first, int qp)
{
    double lambda = exp2((qp - 22) / 3.0);
    set(settings, "qp=%d:ipratio=3.175", qp); // 2^(10/6), which lowers the key frame's QP by 10
    for (int i = 0; i < 4; i++) {
        bool is_key = i < 2, is_chroma = i % 2;
        g_autofree char *matrix =
            sp_h264_fit_matrix(first, (SpMatrixGoal){is_chroma, is_key, is_key ? qp - 10 : qp,
                                                     lambda, sp_copier_suits(encoding)});
        set(settings, "cqm4%c%c=%s", is_key ? 'i' : 'p', is_chroma ? 'c' : 'y', matrix);
    }
}

// For low qualities, sets a CRF instead. Coarser fitted matrices would not shrink the file, because
// later frames would spend the saved bits on correcting the errors.
static void set_low_quality_crf(GString *settings, const SpEncoding *encoding)
{
    // With these values, files keep shrinking where the CRF takes over from the fitted matrices.
    double usual = encoding->step_px % 4 ? 27 : 32;
    set(settings, "crf=%.2f", sp_quality_scale(encoding, 51, usual, 6));
    // A block's mean colour is coded twice as finely, or it jumps when the loop restarts.
    set(settings, "cqm4=8,16,16,16,16,16,16,16,16,16,16,16,16,16,16,16");
}

static void tune_inks(GString *settings, const SpEncoding *encoding, const SpPicture *first)
{
    set(settings, "8x8dct=0:no-deblock=1"); // both would smear the cells' edges
    set(settings, "bframes=0");             // a cell is one ink or another, never a blend
    set(settings, "aq-mode=0");             // flat inks cannot band
    set_exhaustive_search(settings, encoding->step_px);
    int qp = (int)sp_quality_scale(encoding, 51, 30, 16);
    if (qp > 33) {
        set_low_quality_crf(settings, encoding);
        return;
    }
    set_fitted_matrices(settings, encoding, first, qp);
    set(settings, "deadzone-intra=0:deadzone-inter=0:trellis=0"); // else x264 rounds down
    // The key frame is nearly half the file, so subme=7 searches it more thoroughly.
    if (refines_closing_frames(encoding))
        set(settings, "zones=0,0,b=1,subme=7/%d,%d,q=%d", encoding->frames - CLOSING_FRAMES,
            encoding->frames - 1, qp - 6);
    else
        set(settings, "zones=0,0,b=1,subme=7");
}

// x264 makes only the key frames, and must return each at once: see h264_copier.h.
static void tune_key_frames(GString *settings, const SpEncoding *encoding, const SpPicture *first)
{
    set(settings, SP_SLICE_X264_SETTINGS);
    set(settings, "sliced-threads=1:sync-lookahead=0:rc-lookahead=0:force-cfr=1");
    set(settings, "no-deblock=1:subme=7:partitions=i4x4");
    set(settings, "trellis=2"); // it gains half a decibel
    // No later frame refines it. Cells that straddle blocks cost too much to be coded as finely.
    int usual = encoding->step_px % 4 == 0 ? 25 : 28;
    set_fitted_matrices(settings, encoding, first, (int)sp_quality_scale(encoding, 51, usual, 16));
}

// Whether the last frame is made an intra frame, like the first. Otherwise the two have different
// coding errors, and a gradient jumps visibly when the loop restarts.
static bool ends_on_intra(const SpEncoding *encoding)
{
    return sp_content_of(encoding) == SP_CONTENT_GRADIENT && encoding->is_loop &&
           encoding->frames > 3;
}

// Gradients move by a fraction of a pixel a frame, so most frames are blends of two others.
static void tune_gradient(GString *settings, const SpEncoding *encoding, const SpPicture *first)
{
    int usual = sp_needs_dither(encoding, first) ? 11 : 22; // a higher QP erases the dither
    set(settings, "qp=%d", (int)sp_quality_scale(encoding, 51, usual, 6));
    set(settings, "chroma-qp-offset=-4");                // most of the error in RGB is chroma's
    set(settings, "bframes=2:b-adapt=0:b-pyramid=none"); // longer runs move in jerks
    set(settings, "weightb=0");                  // else rounding puts all the change in one frame
    set(settings, "direct=temporal");            // else the two B-frames are the same picture
    set(settings, "pbratio=2");                  // B-frames can be coarse: nothing refers to them
    set(settings, "subme=2:partitions=none");    // finer searches take twice as long for 0.1 dB
    set(settings, "me=dia");                     // and wider ones gain nothing
    set(settings, "deblock=2,2:dct-decimate=0"); // against blocks and bands in the dark
    set(settings, "open-gop=1");                 // so that a B-frame can lead into an intra frame
}

// These looks are busy all over and move steadily, so a constant QP does as well as a CRF, whose
// look-ahead takes a quarter of the time and runs on one thread.
static void tune_texture(GString *settings, const SpEncoding *encoding)
{
    set(settings, "qp=%d", (int)sp_quality_scale(encoding, 51, encoding->has_specks ? 25 : 24, 6));
    set(settings, "ipratio=2:pbratio=2");    // bits go to the frames that others copy from
    set(settings, "me=dia:partitions=p8x8"); // neighbouring blocks move alike
    if (encoding->has_specks)
        set(settings, "8x8dct=0:no-deblock=1"); // both would smear them
}

// Tunes for the amount of detail, and returns the usual CRF. Detail hides coding errors, so it gets
// a higher one. A smooth picture shows them, but is cheap to code finely.
static double tune_for_detail(GString *settings, const SpPicture *first)
{
    const double soft_detail = 1.5, busy_detail = 3, faint_grain = 1.2, strong_grain = 4;
    // A few sharp shapes on a plain ground add little to the mean, but take most of the bytes.
    double mean = sp_picture_detail(first) / SP_SMOOTH_DETAIL;
    double detail = MAX(mean, sp_picture_edges(first) / 3 / SP_SMOOTH_DETAIL);
    double grain = sp_picture_grain(first);
    if (detail >= busy_detail) {
        // Sharp edges that move by parts of a pixel take up to a fifth more bytes with subme=2.
        set(settings, "subme=4:me=dia:ref=3:aq-strength=0.25");
        return 22.1 + 1.6 * log2(MIN(detail, 8));
    }
    set(settings, "aq-strength=0.5"); // more would spend bits on a shader's moving grain
    double crf = 22.2 + 0.6 * log2(MAX(detail, 0.125));
    if (grain >= strong_grain)
        return crf;
    if (detail >= soft_detail || detail > 1.6 * mean) {
        set(settings, "direct=temporal"); // shapes glide steadily
        return crf;
    }
    set(settings, "subme=1:me=dia:partitions=none"); // a finer search is slower, and finds nothing
    // Faint grain is smoothed out of later frames, which x264 would then code more finely than they
    // are worth.
    return grain > faint_grain ? 24.2 : crf;
}

// Anything may be in the picture, so x264 decides where the bits go.
static void tune_any(GString *settings, const SpEncoding *encoding, const SpPicture *first)
{
    if (sp_content_of(encoding) == SP_CONTENT_ANY) {
        double usual = tune_for_detail(settings, first);
        set(settings, "crf=%.2f", sp_quality_scale(encoding, 51, usual, 6));
    } else {
        tune_texture(settings, encoding);
    }
    set(settings, "chroma-qp-offset=-3"); // shaders are more colourful than film
    set(settings, "b-adapt=0");           // steady motion needs no adaptive B-frames
    set(settings, "trellis=1");           // else small changes are dropped, and add up to a pop
    if (refines_closing_frames(encoding))
        set(settings, "zones=%d,%d,b=2", encoding->frames - CLOSING_FRAMES, encoding->frames - 1);
}

// A built-in smooth look is shaded so quickly that x264 sets the pace on many cores. Each of its
// threads holds a frame, so a very large video gets no more of them.
static int count_threads(const SpEncoding *encoding)
{
    SpContent content = sp_content_of(encoding);
    bool is_smooth = content == SP_CONTENT_GRADIENT || content == SP_CONTENT_TEXTURE;
    bool is_large = encoding->size_px.width * encoding->size_px.height > 3200 * 1800;
    return is_smooth && !is_large ? 2 * SP_CODEC_THREADS : SP_CODEC_THREADS;
}

static void tune(AVCodecContext *context, const SpEncoding *encoding, const SpPicture *first,
                 AVDictionary **options)
{
    context->keyint_min = context->gop_size; // no other intra frame is a place to seek to
    g_autoptr(GString) settings = g_string_new(NULL);
    context->thread_count = count_threads(encoding);
    set(settings, "cpu-independent=1:scenecut=0");
    set(settings, "psy=0:weightp=0"); // invented texture is no help, and fades are rare
    if (sp_copier_suits(encoding))
        tune_key_frames(settings, encoding, first);
    else if (sp_content_of(encoding) == SP_CONTENT_INKS)
        tune_inks(settings, encoding, first);
    else if (sp_content_of(encoding) == SP_CONTENT_GRADIENT)
        tune_gradient(settings, encoding, first);
    else
        tune_any(settings, encoding, first);
    av_dict_set_int(options, "forced-idr", sp_copier_suits(encoding), 0);
    av_dict_set(options, "preset", "veryfast", 0);
    av_dict_set(options, "x264-params", settings->str, 0);
}

// Fixes the frame types as B, B, P, counted back from the last frame, so that a B-frame leads into
// that intra frame.
static void tune_frame(AVCodecContext *context G_GNUC_UNUSED, const SpEncoding *encoding,
                       AVFrame *frame)
{
    if (sp_copier_suits(encoding))
        frame->pict_type = AV_PICTURE_TYPE_I;
    if (!ends_on_intra(encoding) || frame->pts == 0)
        return;
    int64_t left = encoding->frames - frame->pts;
    if (left == 1)
        frame->pict_type = AV_PICTURE_TYPE_I;
    else
        frame->pict_type = left % 3 == 0 ? AV_PICTURE_TYPE_P : AV_PICTURE_TYPE_B;
}

const SpCodec sp_codec_h264 = {
    .name = "h264",
    .encoder = "libx264",
    .dither_levels = 1,
    .tune = tune,
    .tune_frame = tune_frame,
};
