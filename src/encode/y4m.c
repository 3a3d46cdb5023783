// YUV4MPEG2 for a pipe to another encoder, in 8-bit 4:2:0. It has no field for the matrix, so it
// holds the one that FFmpeg assumes: BT.601.
#include "encode/formats.h"
#include "encode/video.h"

typedef struct {
    SpSink base;
    const SpEncoding *encoding;
    FILE *file;
    SpYuv yuv; // its planes are one block
    size_t frame_bytes;
} Y4m;

static bool write_frame(SpSink *encoder, const SpPicture *picture, GError **error)
{
    Y4m *self = (Y4m *)encoder;
    g_auto(SpPicture) held = sp_video_picture(self->encoding, picture);
    sp_picture_to_yuv(&held, &self->yuv);
    return sp_write(self->file, "FRAME\n", 6, error) &&
           sp_write(self->file, self->yuv.planes[0], self->frame_bytes, error);
}

static void free_y4m(SpSink *encoder)
{
    g_free(((Y4m *)encoder)->yuv.planes[0]);
    g_free(encoder);
}

static SpSink *open_y4m(const SpEncoding *encoding, FILE *file, GError **error)
{
    SpSize size = sp_video_size(encoding->size_px);
    g_autofree char *header =
        g_strdup_printf("YUV4MPEG2 W%d H%d F%d:%d Ip A1:1 C420jpeg XCOLORRANGE=LIMITED\n",
                        size.width, size.height, encoding->fps.frames, encoding->fps.seconds);
    if (!sp_write(file, header, strlen(header), error))
        return NULL;

    size_t chroma_bytes = (size_t)size.width * size.height / 4;
    uint8_t *block = g_malloc(6 * chroma_bytes);
    Y4m *self = g_new(Y4m, 1);
    *self = (Y4m){
        .base = {write_frame, NULL, free_y4m},
        .encoding = encoding,
        .file = file,
        .yuv = {.size_px = size,
                .depth = 8,
                .is_bt601 = true,
                .planes = {block, block + 4 * chroma_bytes, block + 5 * chroma_bytes},
                .strides = {size.width, size.width / 2, size.width / 2}},
        .frame_bytes = 6 * chroma_bytes,
    };
    return &self->base;
}

const SpFormat sp_format_y4m = {
    .name = "y4m",
    .can_animate = true,
    .can_pipe = true,
    .trims_odd_sizes = true,
    .stamp_tail_bytes = -1,
    .max_side_px = SP_VIDEO_MAX_SIDE_PX,
    .open = open_y4m,
};
