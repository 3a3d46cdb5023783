// RFC 6381 names for what a video file holds, from which a browser knows whether it can play it.
#include <libavformat/avformat.h>

#include "encode/av/codec.h"

// VP9 does not store its level. These are the limits of each, on luma samples and bits.
static int vp9_level(const AVStream *stream, double kbit_per_second)
{
    static const struct {
        int level;
        double per_second, per_frame, per_side, kbit_per_second;
    } levels[] = {
        {10, 829440, 36864, 512, 200},
        {11, 2764800, 73728, 768, 800},
        {20, 4608000, 122880, 960, 1800},
        {21, 9216000, 245760, 1344, 3600},
        {30, 20736000, 552960, 2048, 7200},
        {31, 36864000, 983040, 2752, 12000},
        {40, 83558400, 2228224, 4160, 18000},
        {41, 160432128, 2228224, 4160, 30000},
        {50, 311951360, 8912896, 8384, 60000},
        {51, 588251136, 8912896, 8384, 120000},
        {52, 1176502272, 8912896, 8384, 180000},
        {60, 1176502272, 35651584, 16832, 180000},
        {61, 2353004544, 35651584, 16832, 240000},
    };
    int width = stream->codecpar->width, height = stream->codecpar->height;
    double samples = (double)width * height;
    for (size_t i = 0; i < G_N_ELEMENTS(levels); i++)
        if (samples <= levels[i].per_frame && MAX(width, height) <= levels[i].per_side &&
            samples * av_q2d(stream->avg_frame_rate) <= levels[i].per_second &&
            kbit_per_second <= levels[i].kbit_per_second)
            return levels[i].level;
    return 62;
}

static char *name_stream(const AVFormatContext *format)
{
    const AVStream *stream = format->streams[0];
    const AVCodecParameters *codec = stream->codecpar;
    if (codec->codec_id == AV_CODEC_ID_VP9) {
        double seconds = (double)format->duration / AV_TIME_BASE;
        double kbit = (double)avio_size(format->pb) * 8 / 1000;
        // Only profile 0 is written.
        return g_strdup_printf("vp09.00.%d.08", vp9_level(stream, kbit / seconds));
    }
    if (codec->extradata_size < 4)
        return NULL;
    const uint8_t *record = codec->extradata; // the avcC or av1C box
    if (codec->codec_id == AV_CODEC_ID_H264)
        return g_strdup_printf("avc1.%02x%02x%02x", record[1], record[2], record[3]);
    if (codec->codec_id == AV_CODEC_ID_AV1)
        return g_strdup_printf("av01.%d.%02d%c.%02d", record[1] >> 5, record[1] & 31,
                               record[2] & 0x80 ? 'H' : 'M', record[2] & 0x40 ? 10 : 8);
    return NULL;
}

char *sp_codecs_string(const char *path, GError **error)
{
    g_autofree char *url = g_strconcat("file:", path, NULL);
    AVFormatContext *format = NULL;
    if (!sp_av_check(avformat_open_input(&format, url, NULL, NULL), "read the video back", error))
        return NULL;
    char *name = format->nb_streams == 1 ? name_stream(format) : NULL;
    avformat_close_input(&format);
    if (!name)
        sp_fail_run(error, "%s holds no single H.264, VP9 or AV1 stream", path);
    return name;
}
