#include <math.h>
#include <png.h>
#include <string.h>
#include <zlib.h>

#include "base/error.h"
#include "image/decoder.h"

typedef struct {
    const uint8_t *data;
    size_t size;
    SpPlane *image;
    bool is_gray;
    GError **error;
} PngReader;

static void read_data(png_structp png, png_bytep data, size_t size)
{
    PngReader *reader = png_get_io_ptr(png);
    if (size > reader->size)
        png_error(png, "the file is cut short");
    memcpy(data, reader->data, size);
    reader->data += size;
    reader->size -= size;
}

static void on_error(png_structp png, png_const_charp message)
{
    sp_fail_input(((PngReader *)png_get_error_ptr(png))->error, "damaged PNG: %s", message);
    png_longjmp(png, 1);
}

static void on_warning(G_GNUC_UNUSED png_structp png, G_GNUC_UNUSED png_const_charp message)
{
}

// libpng's simplified reader is no use here: it would apply gamma to what may be data.
static bool read_image(png_structp png, png_infop info, PngReader *reader)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_set_read_fn(png, reader, read_data);
    // A small file's compressed text chunks could fill gigabytes.
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, (png_const_bytep) "zTXt\0iTXt", 2);
    // Left to itself, libpng drops colour chunks that disagree, where a browser ranks them.
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_ALWAYS,
                                (png_const_bytep) "cICP\0iCCP\0sRGB\0gAMA\0cHRM", 5);
    png_read_info(png, info);
    reader->is_gray = !(png_get_color_type(png, info) & PNG_COLOR_MASK_COLOR);
    reader->image = sp_image_new(png_get_image_width(png, info), png_get_image_height(png, info),
                                 reader->error);
    if (!reader->image)
        return false;
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, UINT8_MAX, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; pass++)
        for (int y = 0; y < reader->image->rect.height; y++)
            png_read_row(png, sp_plane_row(reader->image, y), NULL);
    return true;
}

static int find_orientation(png_structp png, png_infop info)
{
    png_bytep exif;
    png_uint_32 size;
    return png_get_eXIf_1(png, info, &size, &exif) ? sp_exif_orientation(exif, size) : 0;
}

static const png_unknown_chunk *find_chunk(png_structp png, png_infop info, const char *name,
                                           size_t least_size)
{
    png_unknown_chunkp chunks;
    int count = png_get_unknown_chunks(png, info, &chunks);
    for (int i = 0; i < count; i++)
        if (g_str_equal(chunks[i].name, name) && chunks[i].size >= least_size)
            return &chunks[i];
    return NULL;
}

// The chunk holds a name, a byte for the method of compression, and the compressed profile.
static SpProfile *unpack_icc(const png_unknown_chunk *chunk)
{
    enum { LARGEST_PROFILE = 16 << 20 };
    size_t start = strnlen((const char *)chunk->data, chunk->size) + 2;
    uLongf size = LARGEST_PROFILE;
    g_autofree uint8_t *icc = g_malloc(size);
    if (start >= chunk->size ||
        uncompress(icc, &size, chunk->data + start, chunk->size - start) != Z_OK)
        return NULL;
    return sp_profile_from_icc(icc, size);
}

static double fraction_at(const png_unknown_chunk *chunk, size_t index)
{
    return png_get_uint_32(chunk->data + 4 * index) / (double)PNG_FP_1;
}

// Browsers ignore cHRM without gAMA, and take a lone gAMA near 2.2 to mean sRGB.
static SpProfile *profile_of_gamma(const png_unknown_chunk *gama, const png_unknown_chunk *chrm)
{
    double exponent = gama ? fraction_at(gama, 0) : 0, xy[8];
    if (exponent == 0 || (!chrm && fabs(exponent * 2.2 - 1) < 0.05))
        return NULL;
    for (size_t i = 0; chrm && i < G_N_ELEMENTS(xy); i++)
        xy[i] = fraction_at(chrm, i);
    return sp_profile_from_gamma(1 / exponent, chrm ? xy : NULL);
}

// Uses the first of cICP, iCCP, sRGB and gAMA that can be understood.
static SpProfile *find_profile(png_structp png, png_infop info)
{
    const png_unknown_chunk *cicp = find_chunk(png, info, "cICP", 4);
    const png_unknown_chunk *iccp = find_chunk(png, info, "iCCP", 1);
    SpProfile *profile = NULL;
    if (cicp && cicp->data[2] == 0 && cicp->data[3] == 1) // RGB over the full range
        profile = sp_profile_from_cicp(cicp->data[0], cicp->data[1]);
    if (!profile && iccp)
        profile = unpack_icc(iccp);
    if (profile || find_chunk(png, info, "sRGB", 1))
        return profile;
    return profile_of_gamma(find_chunk(png, info, "gAMA", 4), find_chunk(png, info, "cHRM", 32));
}

SpPlane *sp_decode_png(const uint8_t *data, size_t size, SpImageTags *tags, GError **error)
{
    PngReader reader = {.data = data, .size = size, .error = error};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &reader, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    if (!info)
        g_error("out of memory");
    if (read_image(png, info, &reader))
        *tags = (SpImageTags){find_orientation(png, info), find_profile(png, info),
                              reader.is_gray ? SP_STORED_GRAY : SP_STORED_RGB};
    else
        g_clear_pointer(&reader.image, sp_plane_unref);
    png_destroy_read_struct(&png, &info, NULL);
    return reader.image;
}
