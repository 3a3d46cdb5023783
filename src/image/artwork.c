#include "image/artwork.h"

#include "base/text.h"
#include "color/color.h"
#include "frame/resize.h"
#include "image/decoder.h"
#include "image/svg.h"

enum { SURVEY_SIDE = 128 };

bool sp_is_image_name(const char *path)
{
    return g_regex_match_simple("\\.(png|jpe?g|jfif|webp|svgz?|avif|heic|gif|bmp|tiff?|ico)$", path,
                                G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

static void premultiply(SpPlane *image)
{
    uint8_t *pixel = image->data;
    for (size_t i = 0; i < (size_t)image->rect.width * image->rect.height; i++, pixel += 4)
        for (int c = 0; c < 3 && pixel[3] < UINT8_MAX; c++)
            pixel[c] = (pixel[c] * pixel[3] + UINT8_MAX / 2) / UINT8_MAX;
}

// Looks at a grid of the pixels, to learn what the image can be seen against.
static void survey(SpArtwork *self, const SpPlane *image)
{
    SpRect rect = image->rect;
    double sum = 0, weight = 0;
    self->darkest = 1;
    for (int y = 0; y < rect.height; y += sp_divide_up(rect.height, SURVEY_SIDE)) {
        const SpColor *row = sp_plane_row(image, y);
        for (int x = 0; x < rect.width; x += sp_divide_up(rect.width, SURVEY_SIDE)) {
            double alpha = row[x].a;
            self->is_cutout |= alpha < 128;
            if (alpha < 32) // too faint to have a colour
                continue;
            double luminance = sp_color_luminance(
                sp_color_from_unit(row[x].r / alpha, row[x].g / alpha, row[x].b / alpha, 1));
            self->darkest = MIN(self->darkest, luminance);
            self->lightest = MAX(self->lightest, luminance);
            sum += luminance * alpha;
            weight += alpha;
        }
    }
    self->mean_luminance = sum / MAX(weight, 1);
}

static SpPlane *open_svg(SpArtwork *self, GBytes *file, GError **error)
{
    SpPoint shape;
    if (!sp_svg_check(file, &shape, error)) {
        g_prefix_error(error, "%s: ", self->path);
        return NULL;
    }
    self->svg = g_bytes_ref(file);
    self->aspect = shape.x / shape.y;
    return sp_artwork_draw(self, (SpSize){SURVEY_SIDE, SURVEY_SIDE}, error);
}

static SpPlane *open_pixels(SpArtwork *self, GBytes *file, GError **error)
{
    self->pixels = sp_image_decode(file, self->path, true, error);
    if (!self->pixels)
        return NULL;
    premultiply(self->pixels);
    self->aspect = (double)self->pixels->rect.width / self->pixels->rect.height;
    return sp_plane_ref(self->pixels);
}

SpArtwork *sp_artwork_read(const char *path, GError **error)
{
    g_autoptr(GBytes) file = sp_read_bytes(path, SP_MAX_IMAGE_BYTES, error);
    if (!file)
        return NULL;
    g_autoptr(SpArtwork) self = g_new0(SpArtwork, 1);
    self->path = g_strdup(path);
    self->digest = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, file);
    bool is_svg = sp_is_svg(g_bytes_get_data(file, NULL), g_bytes_get_size(file));
    g_autoptr(SpPlane) image = (is_svg ? open_svg : open_pixels)(self, file, error);
    if (!image)
        return NULL;
    survey(self, image);
    return g_steal_pointer(&self);
}

void sp_artwork_free(SpArtwork *artwork)
{
    if (!artwork)
        return;
    g_free(artwork->digest);
    g_free(artwork->path);
    g_bytes_unref(artwork->svg);
    sp_plane_unref(artwork->pixels);
    g_free(artwork);
}

SpPlane *sp_artwork_draw(const SpArtwork *artwork, SpSize size, GError **error)
{
    g_autoptr(SpPlane) plane = sp_image_new(size.width, size.height, error);
    if (plane && artwork->pixels)
        sp_plane_resize(artwork->pixels, plane);
    else if (plane && !sp_vector_load(NULL)->draw_svg(artwork->svg, plane, error))
        g_clear_pointer(&plane, sp_plane_unref);
    if (!plane)
        g_prefix_error(error, "%s: ", artwork->path);
    return g_steal_pointer(&plane);
}
