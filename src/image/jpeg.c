#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

#include <jpeglib.h>

// After jpeglib.h, whose version decides the error codes.
#include <jerror.h>

#include "base/error.h"
#include "image/decoder.h"

enum { EXIF_MARKER = JPEG_APP0 + 1, ICC_MARKER = JPEG_APP0 + 2 };

typedef struct {
    struct jpeg_decompress_struct jpeg;
    jmp_buf failed;
    SpPlane *image;
    GError **error;
} JpegReader;

static void on_error(j_common_ptr jpeg)
{
    JpegReader *reader = (JpegReader *)jpeg;
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    sp_fail_input(reader->error, "unreadable JPEG: %s", message);
    longjmp(reader->failed, 1);
}

// libjpeg only warns of pixels that are cut short, and fills the rest with grey.
static void on_message(j_common_ptr jpeg, G_GNUC_UNUSED int level)
{
    if (jpeg->err->msg_code == JWRN_JPEG_EOF || jpeg->err->msg_code == JWRN_HIT_MARKER)
        on_error(jpeg);
}

// CMYK is stored inverted, so red is the stored C times the stored K, and so on.
static void cmyk_to_rgba(uint8_t *pixel, int count)
{
    for (; count > 0; count--, pixel += 4) {
        for (int channel = 0; channel < 3; channel++)
            pixel[channel] = (uint8_t)(pixel[channel] * pixel[3] / UINT8_MAX);
        pixel[3] = UINT8_MAX;
    }
}

static void read_tags(j_decompress_ptr jpeg, SpImageTags *tags)
{
    for (jpeg_saved_marker_ptr app = jpeg->marker_list; app && !tags->orientation; app = app->next)
        if (app->marker == EXIF_MARKER)
            tags->orientation = sp_exif_orientation(app->data, app->data_length);
    tags->stored = jpeg->out_color_space == JCS_CMYK        ? SP_STORED_CMYK
                   : jpeg->out_color_space == JCS_GRAYSCALE ? SP_STORED_GRAY
                                                            : SP_STORED_RGB;
    JOCTET *icc;
    unsigned int icc_size;
    if (jpeg_read_icc_profile(jpeg, &icc, &icc_size)) {
        tags->profile = sp_profile_from_icc(icc, icc_size);
        free(icc);
    }
}

static bool read_image(JpegReader *reader, const uint8_t *data, size_t size, SpImageTags *tags)
{
    if (setjmp(reader->failed))
        return false;
    j_decompress_ptr jpeg = &reader->jpeg;
    jpeg_create_decompress(jpeg);
    jpeg_mem_src(jpeg, data, size);
    jpeg_save_markers(jpeg, EXIF_MARKER, UINT16_MAX);
    jpeg_save_markers(jpeg, ICC_MARKER, UINT16_MAX);
    jpeg_read_header(jpeg, TRUE);
    read_tags(jpeg, tags);
    reader->image = sp_image_new(jpeg->image_width, jpeg->image_height, reader->error);
    if (!reader->image)
        return false;

    if (jpeg->out_color_space != JCS_CMYK)
        jpeg->out_color_space = JCS_EXT_RGBA;
    jpeg_start_decompress(jpeg);
    while (jpeg->output_scanline < jpeg->output_height) {
        JSAMPROW row = sp_plane_row(reader->image, (int)jpeg->output_scanline);
        jpeg_read_scanlines(jpeg, &row, 1);
        if (jpeg->out_color_space == JCS_CMYK)
            cmyk_to_rgba(row, reader->image->rect.width);
    }
    return true;
}

SpPlane *sp_decode_jpeg(const uint8_t *data, size_t size, SpImageTags *tags, GError **error)
{
    struct jpeg_error_mgr handlers;
    JpegReader reader = {.jpeg.err = jpeg_std_error(&handlers), .error = error};
    handlers.error_exit = on_error;
    handlers.emit_message = on_message;
    if (!read_image(&reader, data, size, tags))
        g_clear_pointer(&reader.image, sp_plane_unref);
    jpeg_destroy_decompress(&reader.jpeg);
    return reader.image;
}
