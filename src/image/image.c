#include "image/image.h"

#include <string.h>

#include "base/error.h"
#include "image/decoder.h"
#include "image/svg.h"

static const struct {
    const char *magic;
    size_t offset;
    SpDecoder *decode; // NULL if the build left it out
} formats[] = {
    {"\x89PNG", 0, sp_decode_png},
    {"\xFF\xD8\xFF", 0, sp_decode_jpeg},
#ifdef SP_READS_WEBP
    {"WEBP", 8, sp_decode_webp},
#else
    {"WEBP", 8, NULL},
#endif
};

bool sp_image_check_size(double width, double height, GError **error)
{
    return (MAX(width, height) <= SP_MAX_IMAGE_SIDE && width * height <= SP_MAX_IMAGE_PIXELS) ||
           sp_fail_input(error,
                         "%.0fx%.0f is over the limit for an image: %d pixels a side and %d "
                         "megapixels",
                         width, height, SP_MAX_IMAGE_SIDE, SP_MAX_IMAGE_PIXELS >> 20);
}

SpPlane *sp_image_new(uint32_t width, uint32_t height, GError **error)
{
    if (!sp_image_check_size(width, height, error))
        return NULL;
    return sp_plane_new(SP_PLANE_RGBA8, (SpRect){0, 0, (int)width, (int)height});
}

// An unsigned number of `bytes` bytes in a TIFF block, or 0 past its end.
static size_t tiff_number(const uint8_t *tiff, size_t size, size_t offset, size_t bytes)
{
    size_t number = 0;
    for (size_t i = 0; i < bytes && offset + bytes <= size; i++)
        number = number << 8 | tiff[offset + (tiff[0] == 'I' ? bytes - 1 - i : i)];
    return number;
}

int sp_exif_orientation(const uint8_t *data, size_t size)
{
    enum { PREFIX_BYTES = 6, ENTRY_BYTES = 12, ORIENTATION_TAG = 0x112 };
    if (size >= PREFIX_BYTES && memcmp(data, "Exif\0", PREFIX_BYTES) == 0) {
        data += PREFIX_BYTES;
        size -= PREFIX_BYTES;
    }
    size_t directory = tiff_number(data, size, 4, 4), count = tiff_number(data, size, directory, 2);
    for (size_t i = 0; i < count; i++) {
        size_t entry = directory + 2 + i * ENTRY_BYTES;
        if (tiff_number(data, size, entry, 2) == ORIENTATION_TAG)
            return (int)tiff_number(data, size, entry + 8, 2);
    }
    return 0;
}

static SpPlane *turn_upright(const SpPlane *stored, int orientation)
{
    static const struct {
        bool transpose, mirror_x, mirror_y;
    } turns[] = {[2] = {0, 1, 0}, {0, 1, 1}, {0, 0, 1}, {1, 0, 0}, {1, 0, 1}, {1, 1, 1}, {1, 1, 0}};
    int width = stored->rect.width, height = stored->rect.height;
    bool transpose = turns[orientation].transpose;
    SpPlane *upright =
        sp_plane_new(SP_PLANE_RGBA8, transpose ? (SpRect){0, 0, height, width} : stored->rect);
    for (int y = 0; y < height; y++) {
        const uint32_t *row =
            sp_plane_row(stored, turns[orientation].mirror_y ? height - 1 - y : y);
        for (int x = 0; x < width; x++) {
            uint32_t *to = sp_plane_row(upright, transpose ? x : y);
            to[transpose ? y : x] = row[turns[orientation].mirror_x ? width - 1 - x : x];
        }
    }
    return upright;
}

static SpPlane *decode(const uint8_t *data, size_t size, SpImageTags *tags, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        size_t length = strlen(formats[i].magic);
        if (size < formats[i].offset + length ||
            memcmp(data + formats[i].offset, formats[i].magic, length) != 0)
            continue;
        if (formats[i].decode)
            return formats[i].decode(data, size, tags, error);
        sp_fail_input(error, "this build cannot read WebP; convert the image to PNG");
        return NULL;
    }
    if (sp_is_svg(data, size))
        return sp_decode_svg(data, size, tags, error);
    sp_fail_input(error, "this is not a PNG, JPEG, WebP or SVG image");
    return NULL;
}

SpPlane *sp_image_decode(GBytes *file, const char *name, bool to_srgb, GError **error)
{
    size_t size;
    const uint8_t *data = g_bytes_get_data(file, &size);
    SpImageTags tags = {0};
    g_autoptr(SpPlane) image = decode(data, size, &tags, error);
    g_autoptr(SpProfile) profile = tags.profile;
    if (!image) {
        g_prefix_error(error, "%s: ", name);
        return NULL;
    }
    if (profile && to_srgb)
        sp_profile_apply(profile, tags.stored, image);
    bool is_turned = tags.orientation >= 2 && tags.orientation <= 8;
    return is_turned ? turn_upright(image, tags.orientation) : g_steal_pointer(&image);
}

bool sp_image_is_gray(const SpPlane *image)
{
    for (int y = 0; y < image->rect.height; y++) {
        const uint8_t *pixel = sp_plane_row(image, y);
        for (int x = 0; x < image->rect.width; x++, pixel += 4)
            if (pixel[0] != pixel[1] || pixel[0] != pixel[2] || pixel[3] != UINT8_MAX)
                return false;
    }
    return true;
}
