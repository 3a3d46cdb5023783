#include "vector/module/font.h"

#include <errno.h>
#include <pango/pangocairo.h>
#include <pango/pangofc-fontmap.h>
#include <sys/mman.h>
#include <unistd.h>

// After Pango's headers, which bring in FreeType's.
#include FT_TRUETYPE_TABLES_H

#include "base/error.h"
#include "base/text.h"
#include "vector/vector.h"

enum { MOST_FONT_BYTES = 128 << 20 };

// A font file goes by this name, so that an installed font of its family cannot take its place.
static const char FILE_FAMILY[] = "shaderpress font file";

static const char *const generic_families[] = {"serif", "sans-serif", "monospace", NULL};

// The file as plain OpenType, or NULL. FreeType unpacks WOFF and WOFF2, but HarfBuzz does not.
static GBytes *unpack(GBytes *file)
{
    FT_Library library;
    if (FT_Init_FreeType(&library) != 0)
        return NULL;
    FT_Face face;
    FT_ULong size = 0;
    GBytes *unpacked = NULL;
    if (FT_New_Memory_Face(library, g_bytes_get_data(file, NULL), (FT_Long)g_bytes_get_size(file),
                           0, &face) == 0 &&
        FT_Load_Sfnt_Table(face, 0, 0, NULL, &size) == 0) {
        FT_Byte *data = g_malloc0(size);
        FT_Load_Sfnt_Table(face, 0, 0, data, &size);
        unpacked = g_bytes_new_take(data, size);
    }
    FT_Done_FreeType(library);
    return unpacked;
}

// The system's fonts and the one in the file. Each file has a set of its own, so that it never
// stands in for a glyph on another card.
static FcConfig *fonts_with_file(const char *path, GError **error)
{
    g_autoptr(GBytes) file = sp_read_bytes(path, MOST_FONT_BYTES, error);
    if (!file)
        return NULL;
    g_autoptr(GBytes) font = unpack(file);
    size_t size = 0;
    const void *data = font ? g_bytes_get_data(font, &size) : "";
    // Never closed: fontconfig and Pango open the font by this name whenever they need it.
    int memory = memfd_create("font", MFD_CLOEXEC);
    if (memory < 0 || write(memory, data, size) != (ssize_t)size) {
        sp_fail_run(error, "cannot load %s: %s", path, g_strerror(errno));
        return NULL;
    }
    g_autofree char *name = g_strdup_printf("/proc/self/fd/%d", memory);
    FcConfig *config = FcInitLoadConfigAndFonts();
    if (!FcConfigAppFontAddFile(config, (const FcChar8 *)name)) {
        sp_fail_input(error, "%s is not a TTF, OTF, WOFF or WOFF2 font", path);
        FcConfigDestroy(config);
        return NULL;
    }
    const FcFontSet *faces = FcConfigGetFonts(config, FcSetApplication);
    for (int i = 0; i < faces->nfont; i++) {
        FcPatternDel(faces->fonts[i], FC_FAMILY);
        FcPatternAddString(faces->fonts[i], FC_FAMILY, (const FcChar8 *)FILE_FAMILY);
    }
    return config;
}

static bool fail_no_family(const char *family, GPtrArray *installed, GError **error)
{
    const char *near = sp_nearest_name(family, (const char *const *)installed->pdata);
    if (g_str_equal(family, SP_DEFAULT_FONT))
        return sp_fail_input(error,
                             "the font %s is not installed; install it (Debian: fonts-inter), or "
                             "give another with --font",
                             family);
    if (near)
        return sp_fail_input(error, "no font named '%.80s' is installed; did you mean '%s'?",
                             family, near);
    return sp_fail_input(error,
                         "no font named '%.80s' is installed; give a font file, or a name that "
                         "'fc-list : family' lists",
                         family);
}

// Left to itself, fontconfig would answer any name with some other font.
static bool check_family(SpFont *font, FcConfig *config, GError **error)
{
    g_autoptr(GPtrArray) installed = g_ptr_array_new_null_terminated(1, NULL, true);
    const FcFontSet *faces = FcConfigGetFonts(config, config ? FcSetApplication : FcSetSystem);
    bool is_found = font->has_bold = g_strv_contains(generic_families, font->family);
    for (int i = 0; faces && i < faces->nfont; i++) {
        FcChar8 *family;
        double weight = FC_WEIGHT_BOLD; // a variable font has a range instead
        FcPatternGetDouble(faces->fonts[i], FC_WEIGHT, 0, &weight);
        for (int j = 0; FcPatternGetString(faces->fonts[i], FC_FAMILY, j, &family) == FcResultMatch;
             j++) {
            bool is_named = FcStrCmpIgnoreCase(family, (const FcChar8 *)font->family) == 0;
            is_found |= is_named;
            font->has_bold |= is_named && weight > FC_WEIGHT_MEDIUM;
            g_ptr_array_add(installed, family);
        }
    }
    return is_found || fail_no_family(font->family, installed, error);
}

// Without hinting, text has the same shape at any size and on any desktop.
static PangoContext *context_new(FcConfig *config)
{
    PangoFontMap *map = pango_cairo_font_map_new_for_font_type(CAIRO_FONT_TYPE_FT);
    pango_fc_font_map_set_config(PANGO_FC_FONT_MAP(map), config);
    PangoContext *context = pango_font_map_create_context(map);
    g_object_unref(map);
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    pango_context_set_round_glyph_positions(context, false);
    return context;
}

const SpFont *sp_font_find(const char *name, GError **error)
{
    static GData *fonts;
    const SpFont *known = g_datalist_get_data(&fonts, name);
    if (known)
        return known;
    bool is_file = sp_font_is_file(name);
    FcConfig *config = is_file ? fonts_with_file(name, error) : NULL;
    g_autofree char *family = g_strdup(is_file ? FILE_FAMILY : name);
    SpFont font = {.family = family};
    if ((is_file && !config) || !check_family(&font, config, error))
        return NULL;
    font.context = context_new(config);
    font.family = g_steal_pointer(&family);
    g_clear_pointer(&config, FcConfigDestroy);
    g_datalist_set_data(&fonts, name, g_memdup2(&font, sizeof font));
    return g_datalist_get_data(&fonts, name);
}

const char *sp_font_checksum(PangoFont *font)
{
    static GData *checksums;
    FcChar8 *path = (FcChar8 *)"";
    FcPatternGetString(pango_fc_font_get_pattern(PANGO_FC_FONT(font)), FC_FILE, 0, &path);
    if (!g_datalist_get_data(&checksums, (char *)path)) {
        hb_blob_t *file = hb_face_reference_blob(hb_font_get_face(pango_font_get_hb_font(font)));
        unsigned size;
        const char *data = hb_blob_get_data(file, &size);
        // The quickest checksum, since a font of emoji or Chinese has many megabytes.
        g_datalist_set_data(
            &checksums, (char *)path,
            g_compute_checksum_for_data(G_CHECKSUM_MD5, (const guchar *)data, size));
        hb_blob_destroy(file);
    }
    return g_datalist_get_data(&checksums, (char *)path);
}
