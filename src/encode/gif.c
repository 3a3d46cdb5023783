// Animated GIF. Each frame holds only what changed, with a colour table of its own.
#include <gif_lib.h>

#include "encode/animation.h"
#include "encode/formats.h"
#include "encode/quantize.h"

enum { MAX_DELAY_CS = 0xffff, MAX_SIDE_PX = 0xffff };

// The end of the stamp's comment, and the trailer.
static const uint8_t TAIL[] = {0, ';'};

// Browsers slow down a delay of under 2 hundredths of a second.
static bool can_time(SpRate fps)
{
    int64_t hundredths = (int64_t)100 * fps.seconds, delay_cs = hundredths / fps.frames;
    return hundredths % fps.frames == 0 && delay_cs >= 2 && delay_cs <= MAX_DELAY_CS;
}

static int frame_delay_cs(SpRate fps)
{
    return (int)((int64_t)100 * fps.seconds / fps.frames);
}

static int collect(GifFileType *gif, const GifByteType *bytes, int size)
{
    if (gif->UserData)
        g_byte_array_append(gif->UserData, bytes, size);
    return size;
}

static bool put_rows(GifFileType *gif, const SpPatch *patch, const uint8_t *indices)
{
    int width = patch->rect_px.width, step = patch->step_px;
    g_autofree uint8_t *row = g_malloc(width);
    for (int y = 0; y < patch->rect_px.height; y++) {
        const uint8_t *samples = indices + (size_t)(y / step) * patch->size.width;
        for (int x = 0; y % step == 0 && x < width; samples++)
            for (int end = MIN(x + step, width); x < end; x++)
                row[x] = *samples;
        if (EGifPutLine(gif, row, width) != GIF_OK)
            return false;
    }
    return true;
}

static bool put_image(GifFileType *gif, const SpPatch *patch)
{
    SpColorTable table;
    g_autofree uint8_t *indices = sp_quantize(patch, &table);
    GifColorType colors[256] = {0};
    for (int i = 0; i < table.count; i++)
        colors[i] = (GifColorType){table.colors[i] >> 16, table.colors[i] >> 8, table.colors[i]};
    int bits = GifBitSize(table.count);
    ColorMapObject map = {.ColorCount = 1 << bits, .BitsPerPixel = bits, .Colors = colors};
    SpRect rect = patch->rect_px;
    return EGifPutImageDesc(gif, rect.x, rect.y, rect.width, rect.height, false, &map) == GIF_OK &&
           put_rows(gif, patch, indices);
}

// Compresses one image block. Each gets its own giflib writer, so frames can run in parallel.
static GBytes *compress(const SpEncoding *encoding G_GNUC_UNUSED, SpPatch *patch, GError **error)
{
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    int code = 0;
    GifFileType *gif = EGifOpen(bytes, collect, &code);
    if (gif) {
        code = put_image(gif, patch) ? 0 : gif->Error;
        gif->UserData = NULL; // closing would add the file's trailer
        EGifCloseFile(gif, NULL);
    }
    if (code == 0)
        return g_byte_array_free_to_bytes(g_steal_pointer(&bytes));
    sp_fail_run(error, "giflib failed: %s", GifErrorString(code));
    return NULL;
}

static bool write_patch(const SpEncoding *encoding, const SpShownPatch *patch, FILE *file,
                        GError **error)
{
    GraphicsControlBlock control = {
        .DisposalMode = DISPOSE_DO_NOT,
        .DelayTime = (patch->end - patch->first) * frame_delay_cs(encoding->fps),
        .TransparentColor = 0,
    };
    uint8_t block[8] = {'!', GRAPHICS_EXT_FUNC_CODE, 4};
    EGifGCBToExtension(&control, block + 3);
    size_t size = 0;
    const void *image = g_bytes_get_data(patch->bytes, &size);
    return sp_write(file, block, sizeof block, error) && sp_write(file, image, size, error);
}

static void put_stamp_tail(const char *stamp G_GNUC_UNUSED, uint8_t *tail)
{
    memcpy(tail, TAIL, sizeof TAIL);
}

static bool finish(const SpEncoding *encoding, FILE *file, GError **error)
{
    const uint8_t comment[] = {'!', COMMENT_EXT_FUNC_CODE, strlen(encoding->stamp)};
    return sp_write(file, comment, sizeof comment, error) &&
           sp_write(file, encoding->stamp, strlen(encoding->stamp), error) &&
           sp_write(file, TAIL, sizeof TAIL, error);
}

static bool write_header(SpSize size_px, FILE *file, GError **error)
{
    static const uint8_t no_global_table[] = {0x70, 0, 0};
    static const uint8_t repeat_for_ever[] = "!\xff\x0bNETSCAPE2.0\x03\x01\0\0";
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    g_byte_array_append(bytes, (const uint8_t *)GIF89_STAMP, GIF_STAMP_LEN);
    sp_append_little_endian(bytes, size_px.width, 2);
    sp_append_little_endian(bytes, size_px.height, 2);
    g_byte_array_append(bytes, no_global_table, sizeof no_global_table);
    g_byte_array_append(bytes, repeat_for_ever, sizeof repeat_for_ever);
    return sp_write(file, bytes->data, bytes->len, error);
}

static SpSink *open_gif(const SpEncoding *encoding, FILE *file, GError **error)
{
    SpAnimationWriter writer = {.style = SP_PATCH_SPARSE,
                                .is_lossy = true,
                                .max_frames = MAX_DELAY_CS / frame_delay_cs(encoding->fps),
                                .compress = compress,
                                .write = write_patch,
                                .finish = finish};
    if (!write_header(encoding->size_px, file, error))
        return NULL;
    return sp_animation_new(writer, encoding, file);
}

static bool check(const SpEncoding *encoding, GError **error)
{
    return can_time(encoding->fps) ||
           sp_fail_input(error,
                         "gif times frames in whole hundredths of a second, so it cannot play at "
                         "%.4g fps; use --fps 25, or 50, 100/3, 20 or 10",
                         sp_rate_value(encoding->fps));
}

static char *versions(const SpFormat *format G_GNUC_UNUSED)
{
    return g_strdup_printf("giflib %d.%d.%d", GIFLIB_MAJOR, GIFLIB_MINOR, GIFLIB_RELEASE);
}

const SpFormat sp_format_gif = {
    .name = "gif",
    .media_type = "image/gif",
    .can_animate = true,
    .usual_fps = 25,
    .stamp_tail_bytes = sizeof TAIL,
    .put_stamp_tail = put_stamp_tail,
    .max_side_px = MAX_SIDE_PX,
    .check = check,
    .open = open_gif,
    .versions = versions,
};
