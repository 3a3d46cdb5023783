// Drawing a card. The art is veiled in its ground round the text before the finish, so that inks
// thin out as dots. The text goes on after it, and so stays sharp.
#pragma once

#include "job/job.h"

// A card's colours in one frame. They follow from the ground alone and not from the art, so the
// text has its contrast whatever moves behind it.
typedef struct {
    SpColor ground, title, subtitle;
    float veil; // its opacity behind the text
    uint16_t ground_tone;
} SpCardColors;

// `palette` is the frame's, and may be empty.
SpCardColors sp_card_colors(const SpJob *job, const SpPalette *palette);

// A copy of what was shaded, with the veil over it.
SpPlane *sp_card_veil(const SpJob *job, const SpCardColors *colors, const SpPlane *shaded);

// Turns a finished picture into pixels, and draws the text and the logo on it.
void sp_card_draw(const SpCard *card, const SpCardColors *colors, SpPicture *picture);
