// WebP stills and animations: lossless for inks, lossy for the rest. libwebp compresses each
// frame; the container is written here, since libwebpmux would hold a whole animation in memory.
#include <webp/encode.h>

#include "encode/animation.h"
#include "encode/formats.h"

enum { CHUNK_HEADER_BYTES = 8, RIFF_HEADER_BYTES = 12, VP8X_BYTES = 10, MAX_DELAY_MS = 0xffffff };

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WebPMemoryWriter, WebPMemoryWriterClear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WebPPicture, WebPPictureFree)

static bool is_lossless(const SpEncoding *encoding)
{
    return encoding->has_inks || encoding->quality == 100;
}

// Lossy frames are coded whole, because the edges of a lossy patch would show. With alpha, a patch
// replaces its rectangle, because drawing over a pixel cannot make it more transparent.
static SpPatchStyle patch_style(const SpEncoding *encoding)
{
    if (!is_lossless(encoding))
        return SP_PATCH_WHOLE;
    return encoding->has_alpha ? SP_PATCH_DENSE : SP_PATCH_SPARSE;
}

static void configure(WebPConfig *config, const SpEncoding *encoding)
{
    if (is_lossless(encoding)) {
        config->lossless = true;
        // In lossless mode, `method` and `quality` both set the effort. Lower values make ink
        // animations a fifth larger, and higher ones save nothing.
        config->method = 1;
        config->quality = 75;
        return;
    }
    // With a quality under about 95, a still gradient shows its 4x4 blocks.
    config->quality = (float)sp_quality_scale(encoding, 0, encoding->is_animated ? 88 : 96, 100);
    config->exact = true;      // keep the colours that were bled under transparent pixels
    config->sns_strength = 80; // move bits from busy areas to smooth ones
    config->method = encoding->is_animated ? 2 : 4;
}

// The chunks that hold a patch's pixels: VP8L, or VP8 with or without ALPH.
static GBytes *compress(const SpEncoding *encoding, SpPatch *patch, GError **error)
{
    WebPConfig config;
    g_auto(WebPPicture) picture = {0};
    g_auto(WebPMemoryWriter) memory = {0};
    if (!WebPConfigInit(&config) || !WebPPictureInit(&picture)) {
        sp_fail_run(error, "libwebp is not the version that this program was built for");
        return NULL;
    }
    configure(&config, encoding);
    sp_patch_enlarge(patch);
    picture.use_argb = true;
    picture.argb = patch->colors;
    picture.width = picture.argb_stride = patch->size.width;
    picture.height = patch->size.height;
    picture.writer = WebPMemoryWrite;
    picture.custom_ptr = &memory;
    if (!WebPEncode(&config, &picture)) {
        sp_fail_run(error, "libwebp failed with error %d; try a smaller size", picture.error_code);
        return NULL;
    }
    size_t start = RIFF_HEADER_BYTES;
    if (memcmp(memory.mem + start, "VP8X", 4) == 0)
        start += CHUNK_HEADER_BYTES + VP8X_BYTES;
    return g_bytes_new(memory.mem + start, memory.size - start);
}

static void append_chunk_header(GByteArray *bytes, const char *name, size_t size)
{
    g_byte_array_append(bytes, (const uint8_t *)name, 4);
    sp_append_little_endian(bytes, size, 4);
}

static bool write_header(const SpEncoding *encoding, FILE *file, GError **error)
{
    const int alpha_flag = 0x10, animation_flag = 0x02;
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    append_chunk_header(bytes, "RIFF", 0); // its size is known at the end
    g_byte_array_append(bytes, (const uint8_t *)"WEBP", 4);
    append_chunk_header(bytes, "VP8X", VP8X_BYTES);
    sp_append_little_endian(
        bytes, encoding->has_alpha * alpha_flag | encoding->is_animated * animation_flag, 4);
    sp_append_little_endian(bytes, encoding->size_px.width - 1, 3);
    sp_append_little_endian(bytes, encoding->size_px.height - 1, 3);
    if (encoding->is_animated) {
        append_chunk_header(bytes, "ANIM", 6);
        sp_append_little_endian(bytes, SP_CLEAR, 4); // the background
        sp_append_little_endian(bytes, 0, 2);        // repeat for ever
    }
    return sp_write(file, bytes->data, bytes->len, error);
}

// Rounding each frame's start, not its length, keeps the loop's length right.
static int64_t start_ms(const SpEncoding *encoding, int frame)
{
    return (int64_t)(1000 * (frame / sp_rate_value(encoding->fps)) + 0.5);
}

static bool write_patch(const SpEncoding *encoding, const SpShownPatch *patch, FILE *file,
                        GError **error)
{
    size_t size = 0;
    const void *pixels = g_bytes_get_data(patch->bytes, &size);
    if (!encoding->is_animated)
        return sp_write(file, pixels, size, error);

    const int no_blend_flag = 0x02;
    bool blends = patch->first > 0 && patch_style(encoding) == SP_PATCH_SPARSE;
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    append_chunk_header(bytes, "ANMF", 16 + size);
    sp_append_little_endian(bytes, patch->rect_px.x / 2, 3);
    sp_append_little_endian(bytes, patch->rect_px.y / 2, 3);
    sp_append_little_endian(bytes, patch->rect_px.width - 1, 3);
    sp_append_little_endian(bytes, patch->rect_px.height - 1, 3);
    sp_append_little_endian(bytes,
                            start_ms(encoding, patch->end) - start_ms(encoding, patch->first), 3);
    sp_append_little_endian(bytes, blends ? 0 : no_blend_flag, 1);
    return sp_write(file, bytes->data, bytes->len, error) && sp_write(file, pixels, size, error);
}

static bool finish(const SpEncoding *encoding, FILE *file, GError **error)
{
    // Chunks have even sizes. A space before the stamp, not padding after it, keeps it last.
    g_autofree char *text =
        g_strconcat(strlen(encoding->stamp) % 2 ? " " : "", encoding->stamp, NULL);
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    append_chunk_header(bytes, "stmp", strlen(text));
    g_byte_array_append(bytes, (const uint8_t *)text, strlen(text));
    if (!sp_write(file, bytes->data, bytes->len, error))
        return false;
    off_t size = ftello(file) - CHUNK_HEADER_BYTES;
    if (size >= UINT32_MAX)
        return sp_fail_run(error, "webp holds at most 4 GiB; shorten --duration, or use webm");
    uint32_t stored = GUINT32_TO_LE(size);
    return sp_write_at(file, 4, &stored, sizeof stored, error);
}

static SpSink *open_webp(const SpEncoding *encoding, FILE *file, GError **error)
{
    double max_frames = (MAX_DELAY_MS - 1) / 1000.0 * sp_rate_value(encoding->fps);
    SpAnimationWriter writer = {.style = patch_style(encoding),
                                .is_lossy = !is_lossless(encoding),
                                .max_frames = encoding->is_animated ? MAX(1, (int)max_frames) : 1,
                                .compress = compress,
                                .write = write_patch,
                                .finish = finish};
    return write_header(encoding, file, error) ? sp_animation_new(writer, encoding, file) : NULL;
}

static bool check(const SpEncoding *encoding, GError **error)
{
    if (encoding->is_animated && sp_rate_value(encoding->fps) > 90)
        return sp_fail_input(error, "browsers slow down a webp of over 90 fps; lower --fps");
    return true;
}

static char *versions(const SpFormat *format G_GNUC_UNUSED)
{
    return g_strdup_printf("libwebp %x", WebPGetEncoderVersion());
}

const SpFormat sp_format_webp = {
    .name = "webp",
    .media_type = "image/webp",
    .can_be_still = true,
    .can_animate = true,
    .can_have_alpha = true,
    .has_quality = true,
    .max_side_px = WEBP_MAX_DIMENSION,
    .check = check,
    .open = open_webp,
    .versions = versions,
};
