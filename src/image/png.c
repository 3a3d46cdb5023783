#include <png.h>
#include <string.h>

#include "base/error.h"
#include "image/decoder.h"

typedef struct {
    const uint8_t *data;
    size_t size;
    SpPlane *image;
    GError **error;
} Reading;

static void read_data(png_structp png, png_bytep data, size_t size)
{
    Reading *reading = png_get_io_ptr(png);
    if (size > reading->size)
        png_error(png, "the file is cut short");
    memcpy(data, reading->data, size);
    reading->data += size;
    reading->size -= size;
}

static void on_error(png_structp png, png_const_charp message)
{
    sp_fail_input(((Reading *)png_get_error_ptr(png))->error, "damaged PNG: %s", message);
    png_longjmp(png, 1);
}

static void on_warning(G_GNUC_UNUSED png_structp png, G_GNUC_UNUSED png_const_charp message)
{
}

// libpng's simplified reader is no use here: it would apply gamma to what may be data.
static bool read_image(png_structp png, png_infop info, Reading *reading)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_set_read_fn(png, reading, read_data);
    // A small file's compressed notes could fill gigabytes.
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, (png_const_bytep) "zTXt\0iTXt", 2);
    png_read_info(png, info);
    reading->image = sp_image_new(png_get_image_width(png, info), png_get_image_height(png, info),
                                  reading->error);
    if (!reading->image)
        return false;
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, UINT8_MAX, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; pass++)
        for (int y = 0; y < reading->image->rect.height; y++)
            png_read_row(png, sp_plane_row(reading->image, y), NULL);
    return true;
}

SpPlane *sp_decode_png(const uint8_t *data, size_t size, int *orientation, GError **error)
{
    Reading reading = {data, size, NULL, error};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &reading, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    if (!info)
        g_error("out of memory");
    png_bytep exif;
    png_uint_32 exif_size;
    if (!read_image(png, info, &reading))
        g_clear_pointer(&reading.image, sp_plane_unref);
    else if (png_get_eXIf_1(png, info, &exif_size, &exif))
        *orientation = sp_exif_orientation(exif, exif_size);
    png_destroy_read_struct(&png, &info, NULL);
    return reading.image;
}
