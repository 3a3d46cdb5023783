#include "encode/av/container.h"

#include <errno.h>
#include <libavformat/avformat.h>
#include <libavutil/intreadwrite.h>
#include <sys/stat.h>
#include <unistd.h>

#include "encode/av/codec.h"
#include "encode/av/h264_level.h"

struct SpContainer {
    AVFormatContext *format;
    AVRational frame_s;
    FILE *file;
    GArray *packet_bytes; // of int
    int errno_value;      // of the first failed read or write
};

// A place in the file. Moving an MP4's index to the front reads at one while writing at another.
typedef struct {
    SpContainer *container;
    int fd;
    int64_t offset;
} Cursor;

#if LIBAVFORMAT_VERSION_MAJOR < 61
typedef uint8_t WrittenByte;
#else
typedef const uint8_t WrittenByte;
#endif

static int fail_cursor(Cursor *cursor)
{
    cursor->container->errno_value = errno;
    return AVERROR(errno);
}

static int read_cursor(void *opaque, uint8_t *bytes, int size)
{
    Cursor *cursor = opaque;
    ssize_t done = pread(cursor->fd, bytes, size, cursor->offset);
    if (done < 0)
        return fail_cursor(cursor);
    cursor->offset += done;
    return done ? (int)done : AVERROR_EOF;
}

static int write_cursor(void *opaque, WrittenByte *bytes, int size)
{
    Cursor *cursor = opaque;
    for (ssize_t total = 0; total < size;) {
        ssize_t done = pwrite(cursor->fd, bytes + total, size - total, cursor->offset);
        if (done < 0)
            return fail_cursor(cursor);
        total += done;
        cursor->offset += done;
    }
    return size;
}

static int64_t seek_cursor(void *opaque, int64_t offset, int whence)
{
    Cursor *cursor = opaque;
    if (whence == SEEK_SET)
        return cursor->offset = offset;
    struct stat status;
    if (whence == AVSEEK_SIZE && fstat(cursor->fd, &status) == 0)
        return status.st_size;
    return AVERROR(EINVAL);
}

static int open_cursor(AVFormatContext *format, AVIOContext **io, const char *url G_GNUC_UNUSED,
                       int flags, AVDictionary **options G_GNUC_UNUSED)
{
    const int buffer_bytes = 1 << 16;
    SpContainer *self = format->opaque;
    Cursor *cursor = g_new(Cursor, 1);
    *cursor = (Cursor){.container = self, .fd = fileno(self->file)};
    uint8_t *buffer = av_malloc(buffer_bytes);
    *io = buffer ? avio_alloc_context(buffer, buffer_bytes, (flags & AVIO_FLAG_WRITE) != 0, cursor,
                                      read_cursor, write_cursor, seek_cursor)
                 : NULL;
    if (*io)
        return 0;
    av_free(buffer);
    g_free(cursor);
    return AVERROR(ENOMEM);
}

static int close_cursor(AVFormatContext *format G_GNUC_UNUSED, AVIOContext *io)
{
    if (io) {
        g_free(io->opaque);
        av_free(io->buffer);
        avio_context_free(&io);
    }
    return 0;
}

// Muxers ignore some failed writes, so the error that a cursor recorded is checked first.
static bool check(SpContainer *self, int result, GError **error)
{
    return self->errno_value ? sp_fail_write(error, self->errno_value)
                             : sp_av_check(result, "write the container", error);
}

// The sequence header that SVT-AV1 reports when it opens differs from the one it then uses. The
// first packet holds the right one, so it becomes the extradata, from which the muxer extracts it.
static int take_av1_header(AVCodecParameters *parameters, const AVPacket *first)
{
    av_freep(&parameters->extradata);
    parameters->extradata = av_memdup(first->data, first->size + AV_INPUT_BUFFER_PADDING_SIZE);
    parameters->extradata_size = parameters->extradata ? first->size : 0;
    return parameters->extradata ? 0 : AVERROR(ENOMEM);
}

static int write_header(SpContainer *self, const AVCodecContext *codec, const AVPacket *first)
{
    AVStream *stream = avformat_new_stream(self->format, NULL);
    if (!stream)
        return AVERROR(ENOMEM);
    stream->time_base = codec->time_base;
    stream->avg_frame_rate = codec->framerate;
    int result = avcodec_parameters_from_context(stream->codecpar, codec);
    if (result >= 0 && codec->codec_id == AV_CODEC_ID_AV1)
        result = take_av1_header(stream->codecpar, first);
    if (result < 0)
        return result;

    AVDictionary *options = NULL;
    if (g_str_equal(self->format->oformat->name, "mp4")) {
        // The index goes first, so that playing starts before the download ends.
        av_dict_set(&options, "movflags", "+faststart+write_colr", 0);
        // The default clock of milliseconds would round the loop's length up.
        av_dict_set_int(&options, "movie_timescale", codec->framerate.num, 0);
    }
    result = avformat_write_header(self->format, &options);
    av_dict_free(&options);
    return result;
}

SpContainer *sp_container_new(const char *muxer, const AVCodecContext *codec, const AVPacket *first,
                              FILE *file, GError **error)
{
    g_autoptr(SpContainer) self = g_new(SpContainer, 1);
    *self = (SpContainer){.frame_s = codec->time_base,
                          .file = file,
                          .packet_bytes = g_array_new(false, false, sizeof(int))};
    if (avformat_alloc_output_context2(&self->format, NULL, muxer, "") < 0) {
        sp_fail_run(error, "this FFmpeg (%s) lacks the %s muxer; install a build that has it",
                    av_version_info(), muxer);
        return NULL;
    }
    AVFormatContext *format = self->format;
    format->flags |= AVFMT_FLAG_BITEXACT | AVFMT_FLAG_CUSTOM_IO; // no dates or random ids
    format->opaque = self;
    format->io_open = open_cursor;
    format->io_close2 = close_cursor;
    if (!check(self, open_cursor(format, &format->pb, NULL, AVIO_FLAG_WRITE, NULL), error) ||
        !check(self, write_header(self, codec, first), error))
        return NULL;
    return g_steal_pointer(&self);
}

void sp_container_free(SpContainer *container)
{
    if (!container)
        return;
    AVIOContext *io = container->format ? container->format->pb : NULL;
    avformat_free_context(container->format);
    close_cursor(NULL, io);
    g_array_unref(container->packet_bytes);
    g_free(container);
}

bool sp_container_write(SpContainer *container, AVPacket *packet, GError **error)
{
    g_array_append_val(container->packet_bytes, packet->size);
    packet->duration = 1; // encoders leave it 0, which would drop the last frame
    av_packet_rescale_ts(packet, container->frame_s, container->format->streams[0]->time_base);
    return check(container, av_interleaved_write_frame(container->format, packet), error);
}

// MP4 and AVIF: a `free` box, which readers skip.
static bool append_box(FILE *file, const char *stamp, GError **error)
{
    uint8_t header[8] = {0, 0, 0, 0, 'f', 'r', 'e', 'e'};
    AV_WB32(header, sizeof header + strlen(stamp));
    return sp_write(file, header, sizeof header, error) &&
           sp_write(file, stamp, strlen(stamp), error);
}

// WebM: a Void element, with the Segment grown to hold it.
static bool append_void(FILE *file, const char *stamp, GError **error)
{
    // The file starts with the EBML header (4 bytes of id, 1 of size) and the Segment (4 and 8).
    uint8_t start[5];
    if (pread(fileno(file), start, sizeof start, 0) != sizeof start)
        return sp_fail_write(error, errno);
    off_t size_offset = (off_t)sizeof start + (start[4] & 0x7f) + 4;

    uint8_t header[3] = {0xec};
    AV_WB16(header + 1, 0x4000 | strlen(stamp));
    if (!sp_write(file, header, sizeof header, error) ||
        !sp_write(file, stamp, strlen(stamp), error))
        return false;
    uint8_t size[8];
    AV_WB64(size, UINT64_C(1) << 56 | (ftello(file) - size_offset - sizeof size));
    return sp_write_at(file, size_offset, size, sizeof size, error);
}

bool sp_container_finish(SpContainer *container, const char *stamp, GError **error)
{
    FILE *file = container->file;
    if (!check(container, av_write_trailer(container->format), error))
        return false;
    if (container->format->streams[0]->codecpar->codec_id == AV_CODEC_ID_H264 &&
        !sp_h264_raise_level(file, container->packet_bytes, 1 / av_q2d(container->frame_s), error))
        return false;
    if (fseeko(file, 0, SEEK_END) != 0)
        return sp_fail_write(error, errno);
    bool is_webm = g_str_equal(container->format->oformat->name, "webm");
    return (is_webm ? append_void : append_box)(file, stamp, error);
}
