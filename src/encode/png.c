// PNG stills, a band at a time: indexed for inks, RGB or RGBA for the rest.
#include <png.h>
#include <zlib.h>

#include "encode/formats.h"

typedef struct {
    SpEncoder base;
    const SpEncoding *encoding;
    FILE *file;
    png_structp png;
    png_infop info;
    GError *failure; // why libpng jumped out
    uint8_t *rows;
} Png;

static void on_error(png_structp png, const char *message)
{
    Png *self = png_get_error_ptr(png);
    if (!self->failure)
        sp_fail_run(&self->failure, "libpng failed: %s", message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png G_GNUC_UNUSED, const char *message G_GNUC_UNUSED)
{
}

static void on_write(png_structp png, png_bytep bytes, size_t size)
{
    Png *self = png_get_io_ptr(png);
    if (!sp_write(self->file, bytes, size, &self->failure))
        png_error(png, "write");
}

static void on_flush(png_structp png G_GNUC_UNUSED)
{
}

static bool report_failure(Png *self, GError **error)
{
    g_propagate_error(error, g_steal_pointer(&self->failure));
    return false;
}

static int index_bits(const SpPalette *inks)
{
    return inks->count <= 2 ? 1 : inks->count <= 4 ? 2 : 4;
}

static void describe_inks(Png *self, const SpPalette *inks)
{
    png_color colors[SP_PALETTE_MAX];
    png_byte alphas[SP_PALETTE_MAX];
    for (int i = 0; i < inks->count; i++) {
        colors[i] = (png_color){inks->colors[i].r, inks->colors[i].g, inks->colors[i].b};
        alphas[i] = inks->colors[i].a;
    }
    png_set_PLTE(self->png, self->info, colors, inks->count);
    if (self->encoding->has_alpha)
        png_set_tRNS(self->png, self->info, alphas, inks->count, NULL);
}

static void choose_compression(png_structp png, const SpPicture *picture)
{
    png_set_compression_buffer_size(png, 1 << 16);
    if (picture->kind == SP_PICTURE_INKS) {
        // Dither patterns repeat, so matching finds more than prediction would.
        png_set_filter(png, 0, PNG_FILTER_NONE);
        png_set_compression_level(png, 4);
    } else if (picture->kind == SP_PICTURE_SMOOTH && picture->grain.strength > 0) {
        // Grain never repeats: looking for matches would take most of the time and find little.
        png_set_filter(png, 0, PNG_FILTER_AVG);
        png_set_compression_strategy(png, Z_HUFFMAN_ONLY);
    } else {
        png_set_filter(png, 0, PNG_FILTER_UP);
        png_set_compression_level(png, 2);
    }
}

static void write_header(Png *self, const SpPicture *picture)
{
    bool is_indexed = picture->kind == SP_PICTURE_INKS;
    int direct = self->encoding->has_alpha ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB;
    png_set_IHDR(self->png, self->info, picture->size_px.width, picture->size_px.height,
                 is_indexed ? index_bits(&picture->inks) : 8,
                 is_indexed ? PNG_COLOR_TYPE_PALETTE : direct, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    if (is_indexed)
        describe_inks(self, &picture->inks);
    png_set_sRGB(self->png, self->info, PNG_sRGB_INTENT_PERCEPTUAL);
    png_set_check_for_invalid_index(self->png, 0);
    choose_compression(self->png, picture);
    png_write_info(self->png, self->info);
}

// Packs one row of cells as pixels, leftmost in the high bits. It may write one cell too many.
static void pack_cells(const SpPicture *picture, const uint8_t *cells, uint8_t *row)
{
    int bits = index_bits(&picture->inks);
    unsigned ones = 0xff / ((1U << bits) - 1); // an index times this fills a byte with it
    int count = sp_divide_up(picture->size_px.width, picture->step_px);
    int cell_bits = bits * picture->step_px;
    unsigned pending = 0;
    int pending_bits = 0;
    for (int x = 0; x < count; x++) {
        for (int left = cell_bits; left > 0; left -= 8) {
            int taken = MIN(left, 8);
            pending = pending << taken | cells[x] * ones >> (8 - taken);
            pending_bits += taken;
            if (pending_bits >= 8) {
                pending_bits -= 8;
                *row++ = pending >> pending_bits;
            }
        }
    }
    *row = pending << (8 - pending_bits);
}

static void write_inks(Png *self, const SpPicture *picture)
{
    for (int y = picture->top_px; y < picture->bottom_px; y++) {
        if (y == picture->top_px || y % picture->step_px == 0)
            pack_cells(picture, sp_plane_row(picture->plane, y / picture->step_px), self->rows);
        png_write_row(self->png, self->rows);
    }
}

static void write_pixels(Png *self, const SpPicture *picture)
{
    int channels = self->encoding->has_alpha ? 4 : 3;
    size_t stride = (size_t)picture->size_px.width * channels;
    for (int top = picture->top_px; top < picture->bottom_px; top += SP_STRIP_ROWS) {
        int rows = MIN(SP_STRIP_ROWS, picture->bottom_px - top);
        sp_picture_read(picture, top, rows, channels, self->rows);
        for (int y = 0; y < rows; y++)
            png_write_row(self->png, self->rows + y * stride);
    }
}

static bool write_band(SpEncoder *encoder, const SpPicture *picture, GError **error)
{
    Png *self = (Png *)encoder;
    if (setjmp(png_jmpbuf(self->png)))
        return report_failure(self, error);
    if (picture->top_px == 0)
        write_header(self, picture);
    if (picture->kind == SP_PICTURE_INKS)
        write_inks(self, picture);
    else
        write_pixels(self, picture);
    return true;
}

static bool finish(SpEncoder *encoder, GError **error)
{
    Png *self = (Png *)encoder;
    if (setjmp(png_jmpbuf(self->png)))
        return report_failure(self, error);
    // Text set after the header was written follows the pixels.
    png_text stamp = {.compression = PNG_TEXT_COMPRESSION_NONE,
                      .key = "Comment",
                      .text = (char *)self->encoding->stamp};
    png_set_text(self->png, self->info, &stamp, 1);
    png_write_end(self->png, self->info);
    return sp_flush(self->file, error);
}

static void free_png(SpEncoder *encoder)
{
    Png *self = (Png *)encoder;
    png_destroy_write_struct(&self->png, &self->info);
    g_free(self->rows);
    g_free(self);
}

static SpEncoder *open_png(const SpEncoding *encoding, FILE *file, GError **error)
{
    Png *self = g_new(Png, 1);
    *self = (Png){.base = {write_band, finish, free_png}, .encoding = encoding, .file = file};
    self->png = png_create_write_struct(PNG_LIBPNG_VER_STRING, self, on_error, on_warning);
    self->info = png_create_info_struct(self->png);
    if (!self->info) {
        free_png(&self->base);
        sp_fail_run(error, "libpng %s did not start", png_get_libpng_ver(NULL));
        return NULL;
    }
    png_set_write_fn(self->png, self, on_write, on_flush);
    self->rows = g_malloc_n(encoding->size_px.width + encoding->step_px, 4 * (size_t)SP_STRIP_ROWS);
    return &self->base;
}

static bool check(const SpEncoding *encoding, GError **error)
{
    return sp_format_check_basics(&sp_format_png, encoding, PNG_USER_WIDTH_MAX, error);
}

static char *versions(void)
{
    return g_strdup_printf("libpng %s, zlib %s", png_get_libpng_ver(NULL), zlibVersion());
}

const SpFormat sp_format_png = {
    .name = "png",
    .media_type = "image/png",
    .can_be_still = true,
    .can_have_alpha = true,
    .takes_bands = true,
    .can_pipe = true,
    .stamp_tail_bytes = 16, // the text's checksum, and IEND
    .check = check,
    .open = open_png,
    .versions = versions,
};
