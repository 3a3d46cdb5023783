// PNG stills, a band at a time: indexed for inks and for most sharp looks, RGB or RGBA for the
// rest.
#include <libdeflate.h>
#include <png.h>
#include <zlib.h>

#include "base/simd.h"
#include "encode/formats.h"
#include "encode/quantize.h"
#include "encode/seal.h"

// libdeflate takes half of zlib's time, but cannot stream. Larger pictures are left to libpng.
enum { MAX_GATHERED_BYTES = 64 << 20 };

// The stamp's chunk starts with its type and its key, and is followed by an empty IEND.
static const char STAMP_HEAD[] = "tEXtComment";
static const uint8_t END_CHUNK[] = {0, 0, 0, 0, 'I', 'E', 'N', 'D', 0xae, 0x42, 0x60, 0x82};
enum { TAIL_BYTES = 4 + sizeof END_CHUNK };

typedef struct {
    SpSink base;
    const SpEncoding *encoding;
    FILE *file;
    png_structp png;
    png_infop info;
    GError **error; // of the call in progress, for libpng's callbacks
    uint32_t crc;   // of all that was written
    int level;
    int channels; // 1 for indices
    size_t row_bytes;
    uint8_t *indices;  // of a sharp look's pixels, or NULL
    uint8_t *strip;    // the row written last, then room for more
    uint8_t *gathered; // filtered rows, or NULL if libpng compresses them
    size_t gathered_bytes;
} Png;

static void on_error(png_structp png, const char *message)
{
    Png *self = png_get_error_ptr(png);
    sp_fail_run(self->error, "libpng failed: %s", message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png G_GNUC_UNUSED, const char *message G_GNUC_UNUSED)
{
}

static void on_write(png_structp png, png_bytep bytes, size_t size)
{
    Png *self = png_get_io_ptr(png);
    self->crc = libdeflate_crc32(self->crc, bytes, size);
    if (!sp_write(self->file, bytes, size, self->error))
        png_longjmp(png, 1);
}

static void on_flush(png_structp png G_GNUC_UNUSED)
{
}

static int index_bits(const SpPalette *inks)
{
    return inks->count <= 2 ? 1 : inks->count <= 4 ? 2 : 4;
}

static void describe_palette(Png *self, const SpColor *palette, int count)
{
    png_color colors[PNG_MAX_PALETTE_LENGTH];
    png_byte alphas[PNG_MAX_PALETTE_LENGTH];
    for (int i = 0; i < count; i++) {
        colors[i] = (png_color){palette[i].r, palette[i].g, palette[i].b};
        alphas[i] = palette[i].a;
    }
    png_set_PLTE(self->png, self->info, colors, count);
    if (self->encoding->has_alpha)
        png_set_tRNS(self->png, self->info, alphas, count, NULL);
}

// A sharp look takes its colours from a ramp, and in most palettes one row of 256 serves.
static uint8_t *index_pixels(const Png *self, const SpPicture *picture, SpColorTable *table)
{
    if (!self->encoding->is_sharp || picture->bottom_px < picture->size_px.height)
        return NULL;
    size_t count = (size_t)picture->size_px.width * picture->size_px.height;
    g_autofree uint8_t *indices = g_malloc(count);
    bool fits = sp_index_exactly(sp_plane_row(picture->plane, 0), count, table, indices);
    return fits ? g_steal_pointer(&indices) : NULL;
}

static bool is_grainy(const SpPicture *picture)
{
    return picture->grain.strength > 0;
}

// A higher level searches longer for repeats. Dither patterns have many, grain has none, and a
// sharp look's are close by.
static int compression_level(const Png *self, const SpPicture *picture)
{
    if (picture->kind == SP_PICTURE_INKS)
        return 5;
    return is_grainy(picture) || self->encoding->is_sharp ? 1 : 3;
}

static void prepare_rows(Png *self, const SpPicture *picture)
{
    self->level = compression_level(self, picture);
    self->channels = png_get_channels(self->png, self->info);
    self->row_bytes = png_get_rowbytes(self->png, self->info);
    // The spare bytes are for a last cell that reaches past the edge.
    self->strip = g_malloc0(self->row_bytes * (1 + SP_STRIP_ROWS) + picture->step_px + 1);
    size_t all_bytes = (1 + self->row_bytes) * picture->size_px.height;
    if (all_bytes <= MAX_GATHERED_BYTES)
        self->gathered = g_malloc(all_bytes);
    png_set_compression_level(self->png, self->level);
    png_set_compression_buffer_size(self->png, 1 << 16);
}

static void write_header(Png *self, const SpPicture *picture)
{
    SpColorTable table;
    self->indices = index_pixels(self, picture, &table);
    bool has_inks = picture->kind == SP_PICTURE_INKS;
    int direct = self->encoding->has_alpha ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB;
    png_set_IHDR(self->png, self->info, picture->size_px.width, picture->size_px.height,
                 has_inks ? index_bits(&picture->inks) : 8,
                 has_inks || self->indices ? PNG_COLOR_TYPE_PALETTE : direct, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    if (has_inks)
        describe_palette(self, picture->inks.colors, picture->inks.count);
    else if (self->indices)
        describe_palette(self, (const SpColor *)table.colors, table.count);
    png_set_sRGB(self->png, self->info, PNG_sRGB_INTENT_PERCEPTUAL);
    png_set_check_for_invalid_index(self->png, 0);
    prepare_rows(self, picture);
    png_write_info(self->png, self->info);
}

SP_VECTORISED static void subtract_above(const uint8_t *row, const uint8_t *above, size_t size,
                                         uint8_t *restrict out)
{
    for (size_t i = 0; i < size; i++)
        out[i] = row[i] - above[i];
}

SP_VECTORISED static void subtract_average(const uint8_t *row, const uint8_t *above, size_t size,
                                           size_t channels, uint8_t *restrict out)
{
    for (size_t i = 0; i < channels; i++)
        out[i] = row[i] - above[i] / 2;
    for (size_t i = channels; i < size; i++)
        out[i] = row[i] - (row[i - channels] + above[i]) / 2;
}

// `filter` is PNG_FILTER_VALUE_NONE, UP or AVG.
static void write_row(Png *self, const uint8_t *row, const uint8_t *above, int filter)
{
    if (!self->gathered) {
        // libpng remembers the previous row only if the first row has a filter that needs it.
        bool is_first = png_get_current_row_number(self->png) == 0;
        png_set_filter(self->png, 0, is_first ? PNG_FILTER_UP : PNG_FILTER_NONE << filter);
        png_write_row(self->png, row);
        return;
    }
    uint8_t *out = self->gathered + self->gathered_bytes;
    self->gathered_bytes += 1 + self->row_bytes;
    *out++ = filter;
    if (filter == PNG_FILTER_VALUE_UP)
        subtract_above(row, above, self->row_bytes, out);
    else if (filter == PNG_FILTER_VALUE_AVG)
        subtract_average(row, above, self->row_bytes, self->channels, out);
    else
        memcpy(out, row, self->row_bytes);
}

static inline void pack_bytes(const uint8_t *cells, int count, int per_byte, uint8_t ones,
                              uint8_t *restrict row)
{
    int cell_bits = 8 / per_byte;
    for (int x = 0; x < count / per_byte; x++, cells += per_byte) {
        uint8_t byte = 0;
        for (int i = 0; i < per_byte; i++)
            byte = byte << cell_bits | (uint8_t)(cells[i] * ones) >> (8 - cell_bits);
        row[x] = byte;
    }
}

// Packs the cells that fill whole bytes, if their width allows. Returns how many.
SP_VECTORISED static int pack_aligned(const uint8_t *cells, int count, int cell_bits, uint8_t ones,
                                      uint8_t *restrict row)
{
    // `per_byte` is a constant in each call, so that the compiler can vectorise the loop.
    if (cell_bits == 8)
        pack_bytes(cells, count, 1, ones, row);
    else if (cell_bits == 4)
        pack_bytes(cells, count, 2, ones, row);
    else if (cell_bits == 2)
        pack_bytes(cells, count, 4, ones, row);
    else
        return 0;
    return count - count % (8 / cell_bits);
}

// Packs one row of cells as pixels, leftmost in the high bits. It may write one cell too many.
static void pack_cells(const SpPicture *picture, const uint8_t *cells, uint8_t *row)
{
    int bits = index_bits(&picture->inks);
    unsigned ones = 0xff / ((1U << bits) - 1); // an index times this fills a byte with it
    int count = sp_divide_up(picture->size_px.width, picture->step_px);
    int cell_bits = bits * picture->step_px;
    int packed = pack_aligned(cells, count, cell_bits, ones, row);
    row += packed * cell_bits / 8;
    unsigned pending = 0;
    int pending_bits = 0;
    for (int x = packed; x < count; x++) {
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

// A cell's first row is not filtered, so that deflate finds the repeats in its pattern. Its other
// rows are equal to it, and the Up filter turns them into zeros.
static void write_inks(Png *self, const SpPicture *picture)
{
    for (int y = picture->top_px; y < picture->bottom_px; y++) {
        bool is_new = y % picture->step_px == 0;
        if (is_new)
            pack_cells(picture, sp_plane_row(picture->plane, y / picture->step_px), self->strip);
        write_row(self, self->strip, self->strip,
                  is_new ? PNG_FILTER_VALUE_NONE : PNG_FILTER_VALUE_UP);
    }
}

static int choose_filter(const Png *self, const SpPicture *picture, const uint8_t *row,
                         const uint8_t *above)
{
    // A filter would turn a few colours, or repeated specks, into many differences.
    bool has_repeats = self->indices || (self->encoding->is_sharp && self->encoding->has_specks);
    if (has_repeats && memcmp(row, above, self->row_bytes) != 0)
        return PNG_FILTER_VALUE_NONE;
    // On grain, the mean of two neighbours predicts a pixel better than one neighbour does.
    return is_grainy(picture) ? PNG_FILTER_VALUE_AVG : PNG_FILTER_VALUE_UP;
}

static void write_pixels(Png *self, const SpPicture *picture)
{
    size_t stride = self->row_bytes;
    for (int top = picture->top_px; top < picture->bottom_px; top += SP_STRIP_ROWS) {
        int rows = MIN(SP_STRIP_ROWS, picture->bottom_px - top);
        if (self->indices)
            memcpy(self->strip + stride, self->indices + top * stride, rows * stride);
        else
            sp_picture_read(picture, top, rows, self->channels, self->strip + stride);
        for (int y = 0; y < rows; y++) {
            const uint8_t *above = self->strip + y * stride, *row = above + stride;
            write_row(self, row, above, choose_filter(self, picture, row, above));
        }
        memcpy(self->strip, self->strip + rows * stride, stride);
    }
}

static bool write_band(SpSink *encoder, const SpPicture *picture, GError **error)
{
    Png *self = (Png *)encoder;
    self->error = error;
    if (setjmp(png_jmpbuf(self->png)))
        return false;
    if (picture->top_px == 0)
        write_header(self, picture);
    if (picture->kind == SP_PICTURE_INKS)
        write_inks(self, picture);
    else
        write_pixels(self, picture);
    return true;
}

static void compress_gathered(Png *self)
{
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(self->level);
    if (!compressor)
        png_error(self->png, "out of memory");
    g_autofree uint8_t *rows = self->gathered;
    size_t room = libdeflate_zlib_compress_bound(compressor, self->gathered_bytes);
    self->gathered = g_malloc(room);
    self->gathered_bytes =
        libdeflate_zlib_compress(compressor, rows, self->gathered_bytes, self->gathered, room);
    libdeflate_free_compressor(compressor);
}

static void put_stamp_tail(const char *stamp, uint8_t *tail)
{
    uint32_t crc = libdeflate_crc32(0, STAMP_HEAD, sizeof STAMP_HEAD);
    png_save_uint_32(tail, libdeflate_crc32(crc, stamp, strlen(stamp)));
    memcpy(tail + 4, END_CHUNK, sizeof END_CHUNK);
}

// A pipe cannot be read back, so the seal is filled in here.
static bool write_stamp(Png *self, GError **error)
{
    g_autofree char *stamp = g_strdup(self->encoding->stamp);
    size_t length = strlen(stamp), unsealed = length - SP_SEAL_DIGITS;
    uint8_t head[4 + sizeof STAMP_HEAD], tail[TAIL_BYTES];
    png_save_uint_32(head, sizeof STAMP_HEAD - 4 + length);
    memcpy(head + 4, STAMP_HEAD, sizeof STAMP_HEAD);
    uint32_t crc = libdeflate_crc32(self->crc, head, sizeof head);
    sp_seal_put(libdeflate_crc32(crc, stamp, unsealed), stamp + unsealed);
    put_stamp_tail(stamp, tail);
    return sp_write(self->file, head, sizeof head, error) &&
           sp_write(self->file, stamp, length, error) &&
           sp_write(self->file, tail, sizeof tail, error);
}

static bool finish(SpSink *encoder, GError **error)
{
    Png *self = (Png *)encoder;
    self->error = error;
    if (setjmp(png_jmpbuf(self->png)))
        return false;
    if (self->gathered) {
        compress_gathered(self);
        png_write_chunk(self->png, (png_const_bytep) "IDAT", self->gathered, self->gathered_bytes);
    }
    return write_stamp(self, error);
}

static void free_png(SpSink *encoder)
{
    Png *self = (Png *)encoder;
    png_destroy_write_struct(&self->png, &self->info);
    g_free(self->indices);
    g_free(self->strip);
    g_free(self->gathered);
    g_free(self);
}

static SpSink *open_png(const SpEncoding *encoding, FILE *file, GError **error)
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
    return &self->base;
}

static char *versions(const SpFormat *format G_GNUC_UNUSED)
{
    return g_strdup_printf("libpng %s, zlib %s, libdeflate " LIBDEFLATE_VERSION_STRING,
                           png_get_libpng_ver(NULL), zlibVersion());
}

const SpFormat sp_format_png = {
    .name = "png",
    .media_type = "image/png",
    .can_be_still = true,
    .can_have_alpha = true,
    .takes_bands = true,
    .can_pipe = true,
    .stamp_tail_bytes = TAIL_BYTES,
    .put_stamp_tail = put_stamp_tail,
    .max_side_px = PNG_USER_WIDTH_MAX,
    .open = open_png,
    .versions = versions,
};
