// JPEG stills, a band at a time.
#include "encode/formats.h"

#include <errno.h>
#include <jpeglib.h>
#include <setjmp.h>
#include <stdlib.h>

// After jpeglib.h, whose version decides the error codes.
#include <jerror.h>

static const uint8_t END_MARKER[] = {0xff, JPEG_EOI};

// Messengers drop a link's preview above 300 kB. The rest is for the stamp.
enum { MOST_PREVIEW_BYTES = 299000, LEAST_PREVIEW_QUALITY = 20 };
// A trial encodes one row of blocks in this many.
enum { TRIAL_SPACING = 7 };

typedef struct {
    SpSink base;
    const SpEncoding *encoding;
    FILE *file;
    struct jpeg_compress_struct jpeg;
    struct jpeg_error_mgr errors;
    jmp_buf on_failure;
    GError **error;   // of the call in progress, for libjpeg's callback
    uint8_t *strip;   // or for a preview, the whole picture
    uint8_t *encoded; // a preview's latest trial, from malloc()
    // Huffman codes from a trial, for luma and chroma. Fitting them to the whole picture would
    // take twice as long, and save a hundredth of its bytes.
    JHUFF_TBL dc_codes[2], ac_codes[2];
    bool has_codes;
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

static int usual_quality(const Jpeg *self)
{
    return (int)sp_quality_scale(self->encoding, 1, 92, 100);
}

// Gives a code to every symbol up to `last`. Those that had none get the longest, and so do as many
// of the rarest others as it takes to make room.
static JHUFF_TBL complete_codes(JHUFF_TBL table, int last)
{
    enum { LONGEST = 16 };
    int count = 0, room = (1 << LONGEST) - 1; // in longest codes; that of all ones is reserved
    for (int length = 1; length <= LONGEST; length++) {
        count += table.bits[length];
        room -= table.bits[length] << (LONGEST - length);
    }
    for (int length = LONGEST; length > 0; length--) {
        for (; table.bits[length] > 0 && room <= last + 1 - count; count--) {
            table.bits[length]--;
            room += 1 << (LONGEST - length);
        }
    }
    for (int symbol = 0; symbol <= last; symbol++) {
        if (!memchr(table.huffval, symbol, count)) {
            table.huffval[count++] = symbol;
            table.bits[LONGEST]++;
        }
    }
    return table;
}

static void keep_codes(Jpeg *self)
{
    // A symbol holds a coefficient's size in bits. For AC, the zeros before it are in the top half.
    for (int i = 0; i < 2; i++) {
        self->dc_codes[i] = complete_codes(*self->jpeg.dc_huff_tbl_ptrs[i], 0x0b);
        self->ac_codes[i] = complete_codes(*self->jpeg.ac_huff_tbl_ptrs[i], 0xfa);
    }
    self->has_codes = true;
}

static void use_codes(Jpeg *self)
{
    for (int i = 0; i < 2; i++) {
        *self->jpeg.dc_huff_tbl_ptrs[i] = self->dc_codes[i];
        *self->jpeg.ac_huff_tbl_ptrs[i] = self->ac_codes[i];
    }
}

static void start(Jpeg *self, int rows, int quality)
{
    struct jpeg_compress_struct *jpeg = &self->jpeg;
    int width = self->encoding->size_px.width;
    jpeg->image_width = width;
    jpeg->image_height = rows;
    jpeg->input_components = 3;
    jpeg->in_color_space = JCS_RGB;
    jpeg_set_defaults(jpeg);
    jpeg_set_quality(jpeg, quality, true);
    // A block's mean stays fine at a preview's lowered quality, so that flat areas keep their
    // colour.
    for (int i = 0; self->encoding->is_preview && i < 2; i++)
        jpeg->quant_tbl_ptrs[i]->quantval[0] = MIN(jpeg->quant_tbl_ptrs[i]->quantval[0], 6);
    // Full-size chroma keeps the edges of inks clean, and costs a gradient little.
    jpeg->comp_info[0].h_samp_factor = jpeg->comp_info[0].v_samp_factor = 1;
    // Progressive is a little smaller, but holds the whole picture at 6 bytes a pixel. It also
    // takes three times as long, and previews are made by the hundred.
    if (self->has_codes && rows == self->encoding->size_px.height)
        use_codes(self);
    else if (self->encoding->is_preview)
        jpeg->optimize_coding = true;
    else if ((double)width * rows < 20e6)
        jpeg_simple_progression(jpeg);
    jpeg_start_compress(jpeg, true);
}

// Encodes one in `spacing` of a preview's rows of blocks, and gives the bytes that all would take.
static size_t try_preview(Jpeg *self, int quality, int spacing)
{
    SpSize size = self->encoding->size_px;
    int rows = spacing == 1 ? size.height : size.height / (DCTSIZE * spacing) * DCTSIZE;
    if (rows == 0)
        return 0;
    unsigned long bytes = 0;
    g_clear_pointer(&self->encoded, free);
    jpeg_mem_dest(&self->jpeg, &self->encoded, &bytes);
    start(self, rows, quality);
    for (int i = 0; i < rows; i++) {
        size_t y = (i / DCTSIZE * spacing + spacing / 2) * DCTSIZE + i % DCTSIZE;
        jpeg_write_scanlines(&self->jpeg, &(JSAMPROW){self->strip + y * size.width * 3}, 1);
    }
    jpeg_finish_compress(&self->jpeg);
    if (spacing > 1)
        keep_codes(self);
    return bytes * size.height / rows;
}

// The usual quality if that fits, and otherwise about the best that does.
static bool write_preview(Jpeg *self, const SpPicture *picture, GError **error)
{
    const double aim = 0.96 * MOST_PREVIEW_BYTES;
    sp_picture_read(picture, 0, picture->size_px.height, 3, self->strip);
    int fits = LEAST_PREVIEW_QUALITY, fails = usual_quality(self);
    if ((double)try_preview(self, fails, TRIAL_SPACING) <= aim)
        fits = fails;
    while (fails - fits > 4) {
        int quality = (fits + fails) / 2;
        *((double)try_preview(self, quality, TRIAL_SPACING) <= aim ? &fits : &fails) = quality;
    }
    size_t bytes;
    while ((bytes = try_preview(self, fits, 1)) > MOST_PREVIEW_BYTES &&
           fits > LEAST_PREVIEW_QUALITY)
        fits = MAX(fits - 4, LEAST_PREVIEW_QUALITY);
    return sp_write(self->file, self->encoded, bytes, error);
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
        jpeg_create_compress(&self->jpeg);
    if (self->encoding->is_preview)
        return write_preview(self, picture, error);
    if (picture->top_px == 0) {
        jpeg_stdio_dest(&self->jpeg, self->file);
        start(self, picture->size_px.height, usual_quality(self));
    }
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
    if (!self->encoding->is_preview)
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
    free(self->encoded);
    g_free(self);
}

static SpSink *open_jpeg(const SpEncoding *encoding, FILE *file, GError **error G_GNUC_UNUSED)
{
    size_t rows = encoding->is_preview ? encoding->size_px.height : SP_STRIP_ROWS;
    Jpeg *self = g_new(Jpeg, 1);
    *self = (Jpeg){.base = {write_band, finish, free_jpeg},
                   .encoding = encoding,
                   .file = file,
                   .jpeg.client_data = self,
                   .strip = g_malloc_n(encoding->size_px.width, 3 * rows)};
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
