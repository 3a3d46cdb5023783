// Setting one of a card's texts: cleaning it, wrapping it, and evening out its lines.
#pragma once

#include "vector/vector.h"

// A text wrapped at some size. Its lengths are in the unit of that size, and all 0 without words.
typedef struct {
    int lines;
    double size, ascent, leading;
    double width, height; // from the top of the first capitals to the last baseline
    bool is_right_to_left;
} SpFlowedText;

// `words` may be NULL. `option` is for the error. The caller clears the text, even on failure.
bool sp_text_init(SpText *text, const char *option, const char *words, const char *font,
                  bool is_bold, GError **error);
void sp_text_clear(SpText *text);

// Adds its words and the contents of its fonts to `digest`. Fails if a font or a glyph is missing.
bool sp_text_digest(SpText *text, GChecksum *digest, GError **error);

// Wraps the text to `width`. A word that may not be broken can leave it wider than that.
bool sp_text_flow(SpText *text, double size, double width, SpFlowedText *flowed, GError **error);

// Narrows a text that has been flowed for as long as that adds no line, so that its last line is
// not left short.
void sp_text_balance(SpText *text, SpFlowedText *flowed);
