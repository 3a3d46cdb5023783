// The mix of inks that looks most like a colour. Dots side by side add up in linear light, and the
// likeness is judged in OKLab.
#pragma once

#include "color/palette.h"

// Colour has three dimensions, so four inks can make any mix that more could.
enum { SP_MIXTURE_MAX = 4 };

typedef struct {
    int count;
    int inks[SP_MIXTURE_MAX];      // places in the palette
    double shares[SP_MIXTURE_MAX]; // which add up to 1
} SpMixture;

// A palette's inks, in the forms that the search needs.
typedef struct {
    int count;
    SpCones cones[SP_PALETTE_MAX];
    SpOklab labs[SP_PALETTE_MAX];
} SpMixer;

// `inks` has at least one colour. Their alpha is ignored.
SpMixer sp_mixer_for(const SpPalette *inks);

// Of mixes that look alike, it gives the one whose inks are closest to the colour, since their dots
// show least. It takes about a microsecond.
SpMixture sp_mixer_match(const SpMixer *mixer, SpColor color);
