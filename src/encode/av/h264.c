// H.264 through x264: High profile, 8-bit 4:2:0.
#include "encode/av/codec.h"

static void set(GString *settings, const char *more)
{
    g_string_append_printf(settings, ":%s", more);
}

// Few cells change from frame to frame, and a changed block nearly always has a twin nearby.
static void tune_inks(GString *settings, const SpEncoding *encoding)
{
    g_string_append_printf(settings, ":qp=%d", (int)sp_quality_scale(encoding, 51, 27, 6));
    set(settings, "8x8dct=0:no-deblock=1"); // both would smear the cells' edges
    set(settings, "me=umh:subme=5");        // search far for the twin, in colour too
    set(settings, "partitions=p8x8,i4x4");  // the smaller the block, the likelier a twin
    set(settings, "bframes=0");             // a cell is one ink or another, never a blend
    set(settings, "zones=0,0,b=1,subme=7"); // the key frame is half the file: take care
}

// A loop's last frame and its key frame carry different coding errors, which shows as a pop.
// Coded alike, as intra frames, they come out alike; a B-frame leads into the last one.
static bool ends_on_intra(const SpEncoding *encoding)
{
    return sp_content_of(encoding) == SP_CONTENT_GRADIENT && encoding->is_loop &&
           encoding->frames > 3;
}

// Gradients move by a fraction of a pixel a frame, so most frames are blends of two others.
static void tune_gradient(GString *settings, const SpEncoding *encoding)
{
    g_string_append_printf(settings, ":qp=%d", (int)sp_quality_scale(encoding, 51, 21, 6));
    set(settings, "chroma-qp-offset=-4");                // most of the error in RGB is chroma's
    set(settings, "bframes=2:b-adapt=0:b-pyramid=none"); // longer runs move in jerks
    set(settings, "weightb=0");               // uneven weights round all the change into one step
    set(settings, "direct=temporal");         // else the two B-frames are the same picture
    set(settings, "pbratio=2");               // nothing is predicted from them
    set(settings, "subme=2:partitions=none"); // finer searches take twice as long for 0.1 dB
    set(settings, "deblock=2,2:dct-decimate=0"); // against blocks and bands in the dark
    set(settings, "open-gop=1");                 // see ends_on_intra
}

// Anything may be in the picture, so x264 decides where the bits go.
static void tune_any(GString *settings, const SpEncoding *encoding)
{
    g_string_append_printf(settings, ":crf=%d", (int)sp_quality_scale(encoding, 51, 21, 6));
}

static void tune(AVCodecContext *context G_GNUC_UNUSED, const SpEncoding *encoding,
                 AVDictionary **options)
{
    g_autoptr(GString) settings = g_string_new("cpu-independent=1:scenecut=0");
    set(settings, "psy=0:weightp=0"); // invented texture is no help, and fades are rare
    static void (*const tunings[])(GString *, const SpEncoding *) = {
        [SP_CONTENT_INKS] = tune_inks,
        [SP_CONTENT_GRADIENT] = tune_gradient,
        [SP_CONTENT_TEXTURE] = tune_any,
        [SP_CONTENT_ANY] = tune_any,
    };
    tunings[sp_content_of(encoding)](settings, encoding);
    av_dict_set(options, "preset", "veryfast", 0);
    av_dict_set(options, "x264-params", settings->str, 0);
}

static void steer(AVCodecContext *context G_GNUC_UNUSED, const SpEncoding *encoding, AVFrame *frame)
{
    if (!ends_on_intra(encoding) || frame->pts == 0)
        return;
    int64_t left = encoding->frames - frame->pts;
    frame->pict_type = left == 1       ? AV_PICTURE_TYPE_I
                       : left % 3 == 0 ? AV_PICTURE_TYPE_P
                                       : AV_PICTURE_TYPE_B;
}

const SpCodec sp_codec_h264 = {.name = "h264", .encoder = "libx264", .tune = tune, .steer = steer};
