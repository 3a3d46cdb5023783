// Text is always laid out at one size, and its outlines are scaled. So trying another size is only
// wrapping at another width, and a card breaks its lines alike at any DPR.
#include <pango/pangocairo.h>
#include <pango/pangofc-font.h>

#include "base/error.h"
#include "vector/module/font.h"
#include "vector/module/module.h"

enum { EM_PX = 64, EM = EM_PX * PANGO_SCALE };

// Pango's font maps are for one thread at a time.
static GMutex lock;

// Chinese characters have other forms in Japanese and Korean. The user's locale is never asked.
static PangoLanguage *language_of(const char *text)
{
    const char *language = "en";
    for (const char *c = text; *c; c = g_utf8_next_char(c)) {
        GUnicodeScript script = g_unichar_get_script(g_utf8_get_char(c));
        if (script == G_UNICODE_SCRIPT_HIRAGANA || script == G_UNICODE_SCRIPT_KATAKANA)
            return pango_language_from_string("ja");
        if (script == G_UNICODE_SCRIPT_HANGUL)
            return pango_language_from_string("ko");
        if (script == G_UNICODE_SCRIPT_HAN)
            language = "zh-cn";
    }
    return pango_language_from_string(language);
}

static PangoLayout *lay_out(const SpText *text, GError **error)
{
    const SpFont *font = sp_font_find(text->font, error);
    if (!font)
        return NULL;
    PangoAttrList *style = pango_attr_list_new();
    PangoAttribute *attributes[] = {
        pango_attr_family_new(font->family),
        pango_attr_size_new_absolute(EM),
        pango_attr_weight_new(text->is_bold && font->has_bold ? PANGO_WEIGHT_BOLD
                                                              : PANGO_WEIGHT_NORMAL),
        pango_attr_language_new(language_of(text->words)),
        pango_attr_letter_spacing_new((int)(text->tracking_em * EM)),
        pango_attr_insert_hyphens_new(false),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(attributes); i++)
        pango_attr_list_insert(style, attributes[i]);
    PangoLayout *layout = pango_layout_new(font->context);
    pango_layout_set_attributes(layout, style);
    pango_attr_list_unref(style);
    pango_layout_set_text(layout, text->words, -1);
    pango_layout_set_wrap(layout, text->breaks_words ? PANGO_WRAP_WORD_CHAR : PANGO_WRAP_WORD);
    pango_layout_set_width(layout, (int)(text->width_em * EM));
    return layout;
}

static double width_em(const PangoLayoutLine *line)
{
    double width = 0;
    for (const GSList *run = line->runs; run; run = run->next)
        width += pango_glyph_string_get_width(((PangoGlyphItem *)run->data)->glyphs);
    return width / EM;
}

static bool check_run(const PangoGlyphItem *run, const char *words, GChecksum *fonts,
                      GError **error)
{
    const PangoGlyphString *glyphs = run->glyphs;
    for (int i = 0; i < glyphs->num_glyphs; i++) {
        if (!(glyphs->glyphs[i].glyph & PANGO_GLYPH_UNKNOWN_FLAG))
            continue;
        const char *letter = words + run->item->offset + glyphs->log_clusters[i];
        return sp_fail_input(error,
                             "no installed font has '%.*s' (U+%04X); give one with --font, or "
                             "install it (Debian: fonts-noto-core, fonts-noto-cjk or "
                             "fonts-noto-color-emoji)",
                             (int)(g_utf8_next_char(letter) - letter), letter,
                             glyphs->glyphs[i].glyph & ~PANGO_GLYPH_UNKNOWN_FLAG);
    }
    if (fonts && run->item->analysis.font)
        g_checksum_update(fonts, (const guchar *)sp_font_checksum(run->item->analysis.font), -1);
    return true;
}

bool sp_text_measure(const SpText *text, SpTextShape *shape, GChecksum *fonts, GError **error)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&lock);
    g_autoptr(PangoLayout) layout = lay_out(text, error);
    if (!layout)
        return false;
    *shape = (SpTextShape){0};
    for (const GSList *each = pango_layout_get_lines_readonly(layout); each; each = each->next) {
        const PangoLayoutLine *line = each->data;
        if (shape->lines++ == 0)
            shape->is_right_to_left = line->resolved_dir == PANGO_DIRECTION_RTL;
        shape->width_em = MAX(shape->width_em, width_em(line));
        for (const GSList *run = line->runs; run; run = run->next)
            if (!check_run(run->data, text->words, fonts, error))
                return false;
    }
    return true;
}

// Cairo puts glyphs on whole pixels, which spaces them unevenly, so this adds their outlines to the
// path instead.
static void draw_run(cairo_t *canvas, const PangoGlyphItem *run)
{
    PangoFont *font = run->item->analysis.font;
    FcBool is_colored = false;
    FcPatternGetBool(pango_fc_font_get_pattern(PANGO_FC_FONT(font)), FC_COLOR, 0, &is_colored);
    if (is_colored)
        pango_cairo_show_glyph_string(canvas, font, run->glyphs);
    else
        pango_cairo_glyph_string_path(canvas, font, run->glyphs);
}

static void draw_lines(cairo_t *canvas, const SpText *text, const SpTextPlace *place)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&lock);
    g_autoptr(PangoLayout) layout = lay_out(text, NULL);
    double y = 0;
    for (const GSList *each = pango_layout_get_lines_readonly(layout); each; each = each->next) {
        const PangoLayoutLine *line = each->data;
        double x = -place->alignment * width_em(line) * EM_PX;
        for (const GSList *run = line->runs; run; run = run->next) {
            cairo_move_to(canvas, x, y);
            draw_run(canvas, run->data);
            x += pango_units_to_double(
                pango_glyph_string_get_width(((PangoGlyphItem *)run->data)->glyphs));
        }
        y += place->leading_px * EM_PX / place->size_px;
    }
}

void sp_text_draw(const SpText *text, const SpTextPlace *place, SpColor color, SpPlane *plane)
{
    cairo_t *canvas = sp_canvas_start(plane);
    cairo_set_source_rgb(canvas, color.r / 255.0, color.g / 255.0, color.b / 255.0);
    cairo_translate(canvas, place->anchor.x, place->anchor.y);
    cairo_scale(canvas, place->size_px / EM_PX, place->size_px / EM_PX);
    draw_lines(canvas, text, place);
    cairo_fill(canvas); // the slow part, which needs no lock
    sp_canvas_end(canvas, plane);
}
