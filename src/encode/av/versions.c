// The versions of the encoders' libraries. They are upgraded separately from FFmpeg, which does not
// report them.
#include <dlfcn.h>
#include <string.h>

#include "encode/av/codec.h"

// x264 has no function for its version, but writes it into its first packet. So one tiny frame is
// encoded, which takes a millisecond.
static void *read_x264_signature(void *unused G_GNUC_UNUSED)
{
    enum { SIDE = 16 };
    static uint8_t blank[SIDE * SIDE];
    AVCodecContext *context = avcodec_alloc_context3(sp_codec_encoder(&sp_codec_h264, NULL));
    AVFrame *frame = av_frame_alloc();
    AVPacket *packet = av_packet_alloc();
    const char *signature = NULL;
    if (context && frame && packet) {
        context->width = context->height = frame->width = frame->height = SIDE;
        frame->format = context->pix_fmt = AV_PIX_FMT_YUV420P;
        context->time_base = (AVRational){1, 1};
        context->thread_count = 1;
        for (int plane = 0; plane < 3; plane++) {
            frame->data[plane] = blank;
            frame->linesize[plane] = SIDE;
        }
        if (avcodec_open2(context, NULL, NULL) >= 0 && avcodec_send_frame(context, frame) >= 0 &&
            avcodec_send_frame(context, NULL) >= 0 && avcodec_receive_packet(context, packet) >= 0)
            signature = memmem(packet->data, packet->size, "x264 - core", strlen("x264 - core"));
    }
    char *text = g_strdup(signature ? signature : ""); // a packet's padding is zeros
    av_packet_free(&packet);
    av_frame_free(&frame);
    avcodec_free_context(&context);
    return text;
}

static const char *version_of(const SpCodec *codec)
{
    static GOnce x264 = G_ONCE_INIT;
    if (!codec->version_function)
        return g_once(&x264, read_x264_signature, NULL);
    const char *(*function)(void);
    *(void **)&function = dlsym(RTLD_DEFAULT, codec->version_function);
    // A library that is built into FFmpeg hides the function, but then FFmpeg's version covers it.
    return function ? function() : "";
}

char *sp_codec_versions(const char *const *names)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "FFmpeg %s", av_version_info());
    for (const SpCodec *const *codec = sp_codecs; *codec; codec++)
        if (g_strv_contains(names, (*codec)->name) && sp_codec_encoder(*codec, NULL))
            g_string_append_printf(text, "\n%s %s", (*codec)->encoder, version_of(*codec));
    return g_string_free(text, false);
}
