// The video module's entry points: pictures to frames, frames to packets, packets to a container.
#include <libavformat/avformat.h>
#include <libavutil/pixdesc.h>

#include "encode/av/codec.h"
#include "encode/av/container.h"
#include "encode/av/h264_copier.h"
#include "encode/video.h"

typedef struct {
    SpSink base;
    const SpEncoding *encoding;
    FILE *file;
    const char *muxer;
    const SpCodec *codec;
    const AVCodec *encoder;
    AVCodecContext *context;
    AVFrame *frame;
    AVPacket *packet;
    SpContainer *container;
    SpCopier *copier; // or NULL if the codec makes every frame
    SpPicture first;
    float dither_levels;
} Video;

static void describe(AVCodecContext *context, const SpEncoding *encoding)
{
    SpSize size = encoding->is_animated ? sp_video_size(encoding->size_px) : encoding->size_px;
    SpRate fps = encoding->is_animated ? encoding->fps : (SpRate){1, 1};
    context->width = size.width;
    context->height = size.height;
    context->framerate = (AVRational){fps.frames, fps.seconds};
    context->time_base = av_inv_q(context->framerate);
    context->pix_fmt = encoding->has_alpha ? AV_PIX_FMT_YUVA420P : AV_PIX_FMT_YUV420P;
    // In limited range, browsers that convert in software dull a strong blue or yellow by up to 12
    // of 255. The BT.601 matrix escapes that too, but Chromium's overlays on Windows ignore it:
    // they choose the matrix by the primaries.
    context->color_range = AVCOL_RANGE_JPEG;
    context->colorspace = AVCOL_SPC_BT709;
    context->color_primaries = AVCOL_PRI_BT709;
    // Safari shifts a BT.709 transfer away from the same colour in a PNG or in CSS.
    context->color_trc = AVCOL_TRC_IEC61966_2_1;
    context->chroma_sample_location = AVCHROMA_LOC_CENTER;
    context->flags |= AV_CODEC_FLAG_GLOBAL_HEADER | AV_CODEC_FLAG_BITEXACT;
    context->thread_count = SP_CODEC_THREADS;
    // A loop gets one key frame: nobody seeks in it, and a second would show as a jump. Other
    // videos get one every 10 seconds.
    context->gop_size = encoding->is_loop ? 1 << 29 : 1 + (int)(10 * sp_rate_value(fps));
}

// The codec is opened only when the first picture arrives, because the tuning depends on it.
static bool start(Video *self, const SpPicture *first, GError **error)
{
    self->first = *first;
    sp_plane_ref(first->plane);
    self->dither_levels = sp_needs_dither(self->encoding, first) ? self->codec->dither_levels : 0;
    AVCodecContext *context = self->context = avcodec_alloc_context3(self->encoder);
    AVFrame *frame = self->frame = av_frame_alloc();
    self->packet = av_packet_alloc();
    if (!context || !frame || !self->packet)
        return sp_av_check(AVERROR(ENOMEM), "start", error);

    AVDictionary *options = NULL;
    describe(context, self->encoding);
    self->codec->tune(context, self->encoding, first, &options);
    if (!sp_codec_open(context, &options, error))
        return false;

    if (self->codec == &sp_codec_h264 && sp_copier_suits(self->encoding))
        self->copier = sp_copier_new(first, context->gop_size);
    frame->width = context->width;
    frame->height = context->height;
    frame->format = context->pix_fmt;
    frame->color_range = context->color_range;
    frame->pts = 0;
    return sp_av_check(av_frame_get_buffer(frame, 0), "allocate a frame", error);
}

static bool write_packet(Video *self, GError **error)
{
    if (!self->container)
        self->container =
            sp_container_new(self->muxer, self->context, self->packet, self->file, error);
    return self->container && sp_container_write(self->container, self->packet, error);
}

// Sends a frame, or NULL for the end, and writes the packets that are ready.
static bool encode(Video *self, const AVFrame *frame, GError **error)
{
    int result = avcodec_send_frame(self->context, frame);
    while (result >= 0) {
        result = avcodec_receive_packet(self->context, self->packet);
        if (result == AVERROR(EAGAIN) || result == AVERROR_EOF)
            return true;
        bool is_wanted = result >= 0 && self->packet->pts < self->encoding->frames;
        if (is_wanted && !write_packet(self, error))
            return false;
    }
    return sp_av_check(result, "encode a frame", error);
}

static void read_yuv(const SpPicture *picture, float dither_levels, AVFrame *frame)
{
    SpYuv yuv = {.size_px = {frame->width, frame->height},
                 .depth = av_pix_fmt_desc_get(frame->format)->comp[0].depth,
                 .dither_levels = dither_levels};
    for (int i = 0; i < 4; i++) {
        yuv.planes[i] = frame->data[i];
        yuv.strides[i] = frame->linesize[i];
    }
    sp_picture_to_yuv(picture, &yuv);
}

static void read_gbr(const SpPicture *picture, AVFrame *frame)
{
    g_autofree uint8_t *row = g_malloc_n(frame->width, 3);
    for (int y = 0; y < frame->height; y++) {
        sp_picture_read(picture, y, 1, 3, row);
        for (int plane = 0; plane < 3; plane++)
            for (int x = 0; x < frame->width; x++)
                frame->data[plane][y * frame->linesize[plane] + x] = row[3 * x + (plane + 1) % 3];
    }
}

static bool send_picture(Video *self, const SpPicture *picture, GError **error)
{
    AVFrame *frame = self->frame;
    if (!sp_av_check(av_frame_make_writable(frame), "allocate a frame", error))
        return false;
    if (frame->format == AV_PIX_FMT_GBRP)
        read_gbr(picture, frame);
    else
        read_yuv(picture, self->dither_levels, frame);
    if (self->codec->tune_frame)
        self->codec->tune_frame(self->context, self->encoding, frame);
    if (!encode(self, frame, error))
        return false;
    frame->pts++;
    return true;
}

static bool write_copies(Video *self, const GByteArray *bytes, GError **error)
{
    if (!sp_av_check(av_new_packet(self->packet, (int)bytes->len), "allocate a packet", error))
        return false;
    memcpy(self->packet->data, bytes->data, bytes->len);
    self->packet->pts = self->packet->dts = self->frame->pts++;
    return write_packet(self, error);
}

static bool drain_copier(Video *self, bool is_ending, GError **error)
{
    while (self->copier && sp_copier_is_due(self->copier, is_ending)) {
        g_auto(SpPicture) picture = {0};
        g_autoptr(GByteArray) bytes = sp_copier_pop(self->copier, &picture);
        if (!(bytes ? write_copies(self, bytes, error) : send_picture(self, &picture, error)))
            return false;
    }
    return true;
}

static bool write_frame(SpSink *encoder, const SpPicture *picture, GError **error)
{
    Video *self = (Video *)encoder;
    g_auto(SpPicture) held = sp_video_picture(self->encoding, picture);
    if (!self->context && !start(self, &held, error))
        return false;
    if (!self->copier)
        return send_picture(self, &held, error);
    sp_copier_push(self->copier, &held);
    return drain_copier(self, false, error);
}

static bool finish(SpSink *encoder, GError **error)
{
    Video *self = (Video *)encoder;
    int group = self->encoding->is_loop ? self->codec->group_frames : 0;
    while (group && (self->frame->pts - 1) % group != 0)
        if (!send_picture(self, &self->first, error))
            return false;
    return drain_copier(self, true, error) && encode(self, NULL, error) &&
           sp_container_finish(self->container, self->encoding->stamp, error);
}

static void free_video(SpSink *encoder)
{
    Video *self = (Video *)encoder;
    sp_picture_clear(&self->first);
    sp_copier_free(self->copier);
    sp_container_free(self->container);
    av_packet_free(&self->packet);
    av_frame_free(&self->frame);
    avcodec_free_context(&self->context);
    g_free(self);
}

static SpSink *open_video(const char *muxer, const char *codec, const SpEncoding *encoding,
                          FILE *file, GError **error)
{
    const SpCodec *chosen = sp_codec_find(codec, encoding);
    const AVCodec *encoder = sp_codec_encoder(chosen, error);
    if (!encoder)
        return NULL;
    Video *self = g_new(Video, 1);
    *self = (Video){.base = {write_frame, finish, free_video},
                    .encoding = encoding,
                    .file = file,
                    .muxer = muxer,
                    .codec = chosen,
                    .encoder = encoder};
    return &self->base;
}

static bool probe(const char *codec, GError **error)
{
    return sp_codec_encoder(sp_codec_find(codec, NULL), error) != NULL;
}

const SpVideoModule sp_video_module = {probe, open_video, sp_codec_versions, sp_codecs_string};
