// A card: a title, a subtitle and a logo, laid out over a picture. render/card.h draws it.
#pragma once

#include "image/artwork.h"
#include "job/clear.h"
#include "vector/vector.h"

enum { SP_MAX_CARD_CHARACTERS = 1000 };

// As the user gave them. Each is NULL or empty if it is left out.
typedef struct {
    char *title, *subtitle, *logo, *font;
} SpCardOptions;

// Whether they ask for a card at all.
bool sp_card_is_wanted(const SpCardOptions *options);

typedef struct {
    SpText text; // without words if the card leaves it out
    SpTextPlace place;
    SpRect rect; // holds all that is drawn of it
} SpParagraph;

// All lengths are in the frame's pixels.
typedef struct {
    SpParagraph title, subtitle;
    const SpArtwork *logo; // or NULL
    SpPlane *logo_pixels;  // premultiplied
    SpRect logo_rect;

    // The art gives way to the ground round the text and round the logo, and comes back over
    // `fade_px`. The two rectangles may be the same.
    SpRect calm[2];
    SpPoint fade_px;

    char *digest; // of the words, and of the contents of the logo and of every font that they use
    bool is_laid_out;
} SpCard;

// Fails if a font, a glyph or the logo is missing. Call this and the next from the main thread.
SpCard *sp_card_new(const SpCardOptions *options, GError **error);

// Needed before it is drawn, but not for its digest, so a card that is up to date is spared it.
// Fails if the text does not fit.
bool sp_card_lay_out(SpCard *card, SpSize size_px, SpClear clear, GError **error);

void sp_card_free(SpCard *card);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpCard, sp_card_free)
