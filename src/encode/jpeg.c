// JPEG stills, a band at a time.
#include "encode/formats.h"

#include <errno.h>
#include <jpeglib.h>
#include <setjmp.h>

// After jpeglib.h, whose version decides the error codes.
#include <jerror.h>

static const uint8_t END_MARKER[] = {0xff, JPEG_EOI};

typedef struct {
    SpSink base;
    const SpEncoding *encoding;
    FILE *file;
    struct jpeg_compress_struct jpeg;
    struct jpeg_error_mgr errors;
    jmp_buf on_failure;
    GError **error; // of the call in progress, for libjpeg's callback
    uint8_t *strip;
} Jpeg;

static void on_error(j_common_ptr jpeg)
{
    Jpeg *self = jpeg->client_data;
    if (jpeg->err->msg_code == JERR_FILE_WRITE) {
        sp_fail_write(self->error, errno);
    } else {
        char message[JMSG_LENGTH_MAX];
        jpeg->err->format_message(jpeg, message);
        sp_fail_run(self->error, "libjpeg failed: %s", message);
    }
    longjmp(self->on_failure, 1);
}

static void on_message(j_common_ptr jpeg G_GNUC_UNUSED)
{
}

static void start(Jpeg *self)
{
    struct jpeg_compress_struct *jpeg = &self->jpeg;
    SpSize size = self->encoding->size_px;
    jpeg_create_compress(jpeg);
    jpeg_stdio_dest(jpeg, self->file);
    jpeg->image_width = size.width;
    jpeg->image_height = size.height;
    jpeg->input_components = 3;
    jpeg->in_color_space = JCS_RGB;
    jpeg_set_defaults(jpeg);
    jpeg_set_quality(jpeg, (int)sp_quality_scale(self->encoding, 1, 92, 100), true);
    // Full-size chroma keeps the edges of inks clean, and costs a gradient little.
    jpeg->comp_info[0].h_samp_factor = jpeg->comp_info[0].v_samp_factor = 1;
    // Progressive is smaller, but holds the whole picture at 6 bytes a pixel.
    if ((double)size.width * size.height < 20e6)
        jpeg_simple_progression(jpeg);
    jpeg_start_compress(jpeg, true);
}

static void write_rows(Jpeg *self, const SpPicture *picture)
{
    size_t stride = (size_t)picture->size_px.width * 3;
    for (int top = picture->top_px; top < picture->bottom_px; top += SP_STRIP_ROWS) {
        int rows = MIN(SP_STRIP_ROWS, picture->bottom_px - top);
        sp_picture_read(picture, top, rows, 3, self->strip);
        for (int y = 0; y < rows; y++)
            jpeg_write_scanlines(&self->jpeg, &(JSAMPROW){self->strip + y * stride}, 1);
    }
}

static bool write_band(SpSink *encoder, const SpPicture *picture, GError **error)
{
    Jpeg *self = (Jpeg *)encoder;
    self->error = error;
    if (setjmp(self->on_failure))
        return false;
    if (picture->top_px == 0)
        start(self);
    write_rows(self, picture);
    return true;
}

static void put_stamp_tail(const char *stamp G_GNUC_UNUSED, uint8_t *tail)
{
    memcpy(tail, END_MARKER, sizeof END_MARKER);
}

static bool finish(SpSink *encoder, GError **error)
{
    Jpeg *self = (Jpeg *)encoder;
    self->error = error;
    if (setjmp(self->on_failure))
        return false;
    jpeg_finish_compress(&self->jpeg);

    // libjpeg writes comments only before the pixels, so this one replaces its end marker.
    const char *stamp = self->encoding->stamp;
    const uint8_t comment[] = {0xff, JPEG_COM, 0, 2 + strlen(stamp)};
    return sp_write_at(self->file, ftello(self->file) - 2, comment, sizeof comment, error) &&
           sp_write(self->file, stamp, strlen(stamp), error) &&
           sp_write(self->file, END_MARKER, sizeof END_MARKER, error);
}

static void free_jpeg(SpSink *encoder)
{
    Jpeg *self = (Jpeg *)encoder;
    jpeg_destroy_compress(&self->jpeg);
    g_free(self->strip);
    g_free(self);
}

static SpSink *open_jpeg(const SpEncoding *encoding, FILE *file, GError **error G_GNUC_UNUSED)
{
    Jpeg *self = g_new(Jpeg, 1);
    *self = (Jpeg){.base = {write_band, finish, free_jpeg},
                   .encoding = encoding,
                   .file = file,
                   .jpeg.client_data = self,
                   .strip = g_malloc_n(encoding->size_px.width, 3 * (size_t)SP_STRIP_ROWS)};
    self->jpeg.err = jpeg_std_error(&self->errors);
    self->errors.error_exit = on_error;
    self->errors.output_message = on_message;
    return &self->base;
}

static char *versions(const SpFormat *format G_GNUC_UNUSED)
{
    return g_strdup(
        "libjpeg " G_STRINGIFY(JPEG_LIB_VERSION) " " G_STRINGIFY(LIBJPEG_TURBO_VERSION));
}

const SpFormat sp_format_jpeg = {
    .name = "jpg",
    .alias = "jpeg",
    .media_type = "image/jpeg",
    .can_be_still = true,
    .takes_bands = true,
    .has_quality = true,
    .stamp_tail_bytes = sizeof END_MARKER,
    .put_stamp_tail = put_stamp_tail,
    .max_side_px = JPEG_MAX_DIMENSION,
    .open = open_jpeg,
    .versions = versions,
};
