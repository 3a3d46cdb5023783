#include "job/paragraph.h"

#include <string.h>

#include "base/error.h"
#include "job/card.h"

// Whether the text is all in alphabets that keep near the height of their capitals, and whose
// letters do not join. Vietnamese stacks its accents.
static bool is_compact(const char *words)
{
    for (const char *c = words; *c; c = g_utf8_next_char(c)) {
        gunichar letter = g_utf8_get_char(c);
        GUnicodeScript script = g_unichar_get_script(letter);
        bool is_european = script == G_UNICODE_SCRIPT_LATIN || script == G_UNICODE_SCRIPT_GREEK ||
                           script == G_UNICODE_SCRIPT_CYRILLIC;
        if ((!is_european && script > G_UNICODE_SCRIPT_INHERITED) ||
            (letter >= 0x1ea0 && letter <= 0x1ef9))
            return false;
    }
    return true;
}

// A run of spaces and control characters becomes one space, or one line break if it has any.
static char *collapse_spaces(const char *words)
{
    GString *clean = g_string_new(NULL);
    char gap = '\0';
    for (const char *c = words; *c; c = g_utf8_next_char(c)) {
        gunichar letter = g_utf8_get_char(c);
        if (letter == '\n' || letter == 0x2028 || letter == 0x2029) {
            gap = '\n';
        } else if (letter == ' ' || g_unichar_iscntrl(letter)) {
            gap = gap == '\n' ? '\n' : ' ';
        } else {
            if (gap && clean->len > 0)
                g_string_append_c(clean, gap);
            g_string_append_unichar(clean, letter);
            gap = '\0';
        }
    }
    return g_string_free(clean, clean->len == 0);
}

bool sp_text_init(SpText *text, const char *option, const char *words, const char *font,
                  bool is_bold, GError **error)
{
    *text = (SpText){.font = g_strdup(font), .is_bold = is_bold};
    if (words && !g_utf8_validate(words, -1, NULL))
        return sp_fail_input(error, "%s is not UTF-8", option);
    g_autofree char *composed = words ? g_utf8_normalize(words, -1, G_NORMALIZE_NFC) : NULL;
    text->words = composed ? collapse_spaces(composed) : NULL;
    if (!text->words)
        return true;
    // The default font is spaced for small text, and looks loose in a headline.
    if (is_bold && g_str_equal(font, SP_DEFAULT_FONT) && is_compact(text->words))
        text->tracking_em = -0.025;
    return g_utf8_strlen(text->words, -1) <= SP_MAX_CARD_CHARACTERS ||
           sp_fail_input(error, "%s is over the limit of %d characters", option,
                         SP_MAX_CARD_CHARACTERS);
}

void sp_text_clear(SpText *text)
{
    g_clear_pointer(&text->words, g_free);
    g_clear_pointer(&text->font, g_free);
}

bool sp_text_digest(SpText *text, GChecksum *digest, GError **error)
{
    const char *words = text->words ? text->words : "";
    g_checksum_update(digest, (const guchar *)words, (gssize)strlen(words) + 1);
    if (!text->words)
        return true;
    // One file can hold several families.
    if (!sp_font_is_file(text->font))
        g_checksum_update(digest, (const guchar *)text->font, -1);
    const SpVectorModule *module = sp_vector_load(error);
    text->width_em = SP_MAX_CARD_CHARACTERS; // any width takes the same fonts
    return module && module->measure_text(text, &(SpTextShape){0}, digest, error);
}

bool sp_text_flow(SpText *text, double size, double width, SpFlowedText *flowed, GError **error)
{
    *flowed = (SpFlowedText){0};
    if (!text->words)
        return true;
    const SpVectorModule *module = sp_vector_load(error);
    SpTextShape shape;
    text->width_em = width / size;
    if (!module || !module->measure_text(text, &shape, NULL, error))
        return false;
    bool is_tall = !is_compact(text->words);
    *flowed = (SpFlowedText){
        .lines = shape.lines,
        .size = size,
        .ascent = size * (is_tall ? 0.86 : 0.73),
        .leading = size * (text->is_bold ? (is_tall ? 1.32 : 1.1) : (is_tall ? 1.5 : 1.34)),
        .width = size * shape.width_em,
        .is_right_to_left = shape.is_right_to_left,
    };
    flowed->height = flowed->ascent + (shape.lines - 1) * flowed->leading;
    // Such scripts also reach further below the line.
    flowed->height += is_tall ? 0.12 * size : 0;
    return true;
}

void sp_text_balance(SpText *text, SpFlowedText *flowed)
{
    if (!text->words)
        return;
    const SpVectorModule *module = sp_vector_load(NULL);
    SpTextShape shape;
    double fits = text->width_em, fails = fits / 2, longest = flowed->width / flowed->size;
    bool breaks_words = text->breaks_words;
    text->breaks_words = false;
    for (int step = 0; flowed->lines > 1 && step < 5; step++) {
        text->width_em = (fits + fails) / 2;
        bool does_fit = text->width_em > longest; // the lines would break as they did before
        if (!does_fit) {
            module->measure_text(text, &shape, NULL, NULL);
            does_fit = shape.lines == flowed->lines && shape.width_em <= text->width_em;
            longest = does_fit ? shape.width_em : longest;
        }
        *(does_fit ? &fits : &fails) = text->width_em;
    }
    text->breaks_words = breaks_words;
    text->width_em = fits;
    module->measure_text(text, &shape, NULL, NULL);
    flowed->width = flowed->size * shape.width_em;
}
