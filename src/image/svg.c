#include "image/svg.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "image/decoder.h"

// A shader may draw its texture at any size, so a small SVG is enlarged to this on its longer side.
enum { TEXTURE_SIDE_PX = 2048 };

bool sp_is_svg(const uint8_t *data, size_t size)
{
    size_t start = size >= 3 && memcmp(data, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    while (start < size && g_ascii_isspace(data[start]))
        start++;
    return start < size && data[start] == '<' &&
           (memmem(data, size, "<svg", 4) || memmem(data, size, ":svg", 4));
}

// Decodes an image in a data: address, since librsvg sets no limit to its size.
static bool check_embedded(const char *address, GError **error)
{
    const char *comma = strchr(address, ',');
    g_autoptr(GBytes) file = comma ? g_uri_unescape_bytes(comma + 1, -1, NULL, NULL) : NULL;
    if (!file)
        return sp_fail_input(error, "unreadable SVG: '%.40s' is not a data: address", address);
    if (g_strstr_len(address, comma - address, ";base64")) {
        // Inkscape breaks the lines with character references.
        g_autoptr(GString) text =
            g_string_new_len(g_bytes_get_data(file, NULL), (gssize)g_bytes_get_size(file));
        g_autoptr(GRegex) references = g_regex_new("&#\\w+;", G_REGEX_RAW, 0, NULL);
        g_autofree char *digits =
            g_regex_replace_literal(references, text->str, -1, 0, "", 0, NULL);
        size_t size;
        uint8_t *data = g_base64_decode(digits, &size);
        g_bytes_unref(file);
        file = g_bytes_new_take(data, size);
    }
    g_autoptr(SpPlane) image = sp_image_decode(file, "an image inside it", false, error);
    return image != NULL;
}

// librsvg loads nothing from outside, but would leave a hole in the picture without a word.
static bool check_references(GBytes *file, GError **error)
{
    g_autoptr(GRegex) references =
        g_regex_new("<!--.*?-->(*SKIP)(*FAIL)|<(?:\\w+:)?(?:image|use|feImage|include)\\b[^<>]*?"
                    "[\\s:]href\\s*=\\s*(?|\"\\s*([^\"]*+)|'\\s*([^']*+))",
                    G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    size_t size;
    const char *text = g_bytes_get_data(file, &size);
    for (g_regex_match_full(references, text, (gssize)size, 0, 0, &match, NULL);
         g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *address = g_match_info_fetch(match, 1);
        bool is_embedded = g_ascii_strncasecmp(address, "data:", 5) == 0;
        if (is_embedded && !check_embedded(address, error))
            return false;
        if (!is_embedded && *address && *address != '#')
            return sp_fail_input(error,
                                 "an SVG cannot read other files, and this one refers to '%.80s'; "
                                 "export it with its images embedded",
                                 address);
    }
    return true;
}

static bool measure(GBytes *file, SpPoint *size, bool *is_stated, GError **error)
{
    const SpVectorModule *module = sp_vector_load(error);
    return module && module->measure_svg(file, size, is_stated, error) &&
           (!*is_stated || sp_image_check_size(size->x, size->y, error)) &&
           check_references(file, error);
}

bool sp_svg_check(GBytes *file, SpPoint *shape, GError **error)
{
    bool is_stated;
    return measure(file, shape, &is_stated, error);
}

SpPlane *sp_decode_svg(const uint8_t *data, size_t size, G_GNUC_UNUSED SpImageTags *tags,
                       GError **error)
{
    g_autoptr(GBytes) file = g_bytes_new_static(data, size);
    SpPoint box;
    bool is_stated;
    if (!measure(file, &box, &is_stated, error))
        return NULL;
    double scale = MAX(TEXTURE_SIDE_PX / MAX(box.x, box.y), is_stated);
    box = (SpPoint){MAX(round(box.x * scale), 1), MAX(round(box.y * scale), 1)};
    g_autoptr(SpPlane) image = sp_image_new((uint32_t)box.x, (uint32_t)box.y, error);
    if (!image || !sp_vector_load(NULL)->draw_svg(file, image, error))
        return NULL;
    uint8_t *pixel = image->data;
    for (size_t i = 0; i < (size_t)image->rect.width * image->rect.height; i++, pixel += 4)
        for (int c = 0; c < 3 && pixel[3] > 0; c++)
            pixel[c] = (pixel[c] * UINT8_MAX + pixel[3] / 2) / pixel[3];
    return g_steal_pointer(&image);
}
