// H.264 through x264: High profile, 8-bit 4:2:0.
#include <math.h>

#include "encode/av/codec.h"
#include "encode/av/h264_steps.h"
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

// A loop's last frames are coded finely, to meet the key frame without a pop.
static bool closes_with_care(const SpEncoding *encoding)
{
    return encoding->is_loop && encoding->frames > CLOSING_FRAMES;
}

static void fit_steps(GString *settings, const char *list, const SpPicture *first, SpStepGoal goal)
{
    g_autofree char *weights = sp_h264_fit_steps(first, goal);
    set(settings, "%s=%s", list, weights);
}

// Few cells change from frame to frame, and a changed block nearly always has a twin nearby.
// Copying it costs a few bytes, against dozens for coding the change, but nothing leads a search
// to it: every place must be tried.
static void search_for_twins(GString *settings, int cell_px)
{
    int reach_px = cell_px == 1 ? 24 : CLAMP(5 * cell_px, 20, 48); // 1 is for round dots
    set(settings, "me=esa:merange=%d:partitions=p8x8,i4x4", reach_px);
    // Weighing chroma too pays for its time only where its steps are fitted.
    set(settings, "subme=%d", cell_px % 4 == 0 ? 5 : 2);
}

// The steps decide the precision. A frame's QP is left to say how dear bits are: cheap in the key
// frame, whose blocks are copied all through the loop.
static void fit_to_inks(GString *settings, const SpEncoding *encoding, const SpPicture *first,
                        int qp)
{
    int key_qp = qp - 10;
    double bit_worth = exp2((qp - 22) / 3.0);
    set(settings, "qp=%d:ipratio=3.175", qp); // 2^(10/6)
    fit_steps(settings, "cqm4iy", first, (SpStepGoal){false, true, key_qp, bit_worth});
    fit_steps(settings, "cqm4ic", first, (SpStepGoal){true, true, key_qp, bit_worth});
    fit_steps(settings, "cqm4py", first, (SpStepGoal){false, false, qp, bit_worth});
    fit_steps(settings, "cqm4pc", first, (SpStepGoal){true, false, qp, bit_worth});
    set(settings, "deadzone-intra=0:deadzone-inter=0:trellis=0"); // round to the nearest step

    // The key frame is nearly half the file, and repays a finer search.
    if (closes_with_care(encoding))
        set(settings, "zones=0,0,b=1,subme=7/%d,%d,q=%d", encoding->frames - CLOSING_FRAMES,
            encoding->frames - 1, qp - 6);
    else
        set(settings, "zones=0,0,b=1,subme=7");
}

// Coarse fitted steps save nothing, as later frames keep mending the picture. A CRF gives up on
// that.
static void skimp_on_inks(GString *settings, const SpEncoding *encoding)
{
    double usual = encoding->step_px % 4 ? 27 : 32; // so that files shrink from the fitted ones on
    set(settings, "crf=%.2f", sp_quality_scale(encoding, 51, usual, 6));
    // Finer steps for a block's mean colour, whose errors are what shows when a loop wraps.
    set(settings, "cqm4=8,16,16,16,16,16,16,16,16,16,16,16,16,16,16,16");
}

static void tune_inks(GString *settings, const SpEncoding *encoding, const SpPicture *first)
{
    set(settings, "8x8dct=0:no-deblock=1"); // both would smear the cells' edges
    set(settings, "bframes=0");             // a cell is one ink or another, never a blend
    set(settings, "aq-mode=0");             // flat inks cannot band
    search_for_twins(settings, encoding->step_px);
    int qp = (int)sp_quality_scale(encoding, 51, 30, 16);
    if (qp <= 33)
        fit_to_inks(settings, encoding, first, qp);
    else
        skimp_on_inks(settings, encoding);
}

// A loop's last frame and its key frame carry different coding errors, which shows as a pop.
// Coded alike, as intra frames, they come out alike; a B-frame leads into the last one.
static bool ends_on_intra(const SpEncoding *encoding)
{
    return sp_content_of(encoding) == SP_CONTENT_GRADIENT && encoding->is_loop &&
           encoding->frames > 3;
}

// Gradients move by a fraction of a pixel a frame, so most frames are blends of two others.
static void tune_gradient(GString *settings, const SpEncoding *encoding, const SpPicture *first)
{
    int usual = sp_needs_dither(encoding, first) ? 11 : 22; // any coarser smooths the dither away
    set(settings, "qp=%d", (int)sp_quality_scale(encoding, 51, usual, 6));
    set(settings, "chroma-qp-offset=-4");                // most of the error in RGB is chroma's
    set(settings, "bframes=2:b-adapt=0:b-pyramid=none"); // longer runs move in jerks
    set(settings, "weightb=0");               // uneven weights round all the change into one step
    set(settings, "direct=temporal");         // else the two B-frames are the same picture
    set(settings, "pbratio=2");               // nothing is predicted from them
    set(settings, "subme=2:partitions=none"); // finer searches take twice as long for 0.1 dB
    set(settings, "deblock=2,2:dct-decimate=0"); // against blocks and bands in the dark
    set(settings, "open-gop=1");                 // so that a B-frame can lead into an intra frame
}

// Detail hides coding errors. A smooth picture shows them, but is cheap to code finely.
static double suit_detail(GString *settings, double detail)
{
    if (detail < SP_SMOOTH_DETAIL) // a finer search takes half as long again, and finds nothing
        set(settings, "subme=1:me=dia:partitions=none");
    set(settings, "aq-strength=0.5"); // more would spend bits on a shader's moving grain
    return 20.5 + 1.6 * log2(CLAMP(detail / SP_SMOOTH_DETAIL, 1, 8));
}

// Anything may be in the picture, so x264 decides where the bits go.
static void tune_any(GString *settings, const SpEncoding *encoding, const SpPicture *first)
{
    double usual = 23;
    if (sp_content_of(encoding) == SP_CONTENT_ANY)
        usual = suit_detail(settings, sp_picture_detail(first));
    else
        set(settings, "aq-mode=0"); // these looks are busy all over
    set(settings, "crf=%.2f", sp_quality_scale(encoding, 51, usual, 6));
    set(settings, "chroma-qp-offset=-3"); // shaders are more colourful than film
    set(settings, "b-adapt=0");           // their motion is steady, so there is nothing to decide
    set(settings, "trellis=1");           // else small changes are dropped, and add up to a pop
    if (closes_with_care(encoding))
        set(settings, "zones=%d,%d,b=2", encoding->frames - CLOSING_FRAMES, encoding->frames - 1);
}

static void tune(AVCodecContext *context, const SpEncoding *encoding, const SpPicture *first,
                 AVDictionary **options)
{
    context->keyint_min = context->gop_size; // no other intra frame is a place to seek to
    g_autoptr(GString) settings = g_string_new(NULL);
    set(settings, "cpu-independent=1:scenecut=0");
    set(settings, "psy=0:weightp=0"); // invented texture is no help, and fades are rare
    if (sp_content_of(encoding) == SP_CONTENT_INKS)
        tune_inks(settings, encoding, first);
    else if (sp_content_of(encoding) == SP_CONTENT_GRADIENT)
        tune_gradient(settings, encoding, first);
    else
        tune_any(settings, encoding, first);
    av_dict_set(options, "preset", "veryfast", 0);
    av_dict_set(options, "x264-params", settings->str, 0);
}

static void steer(AVCodecContext *context G_GNUC_UNUSED, const SpEncoding *encoding, AVFrame *frame)
{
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
    .steer = steer,
};
