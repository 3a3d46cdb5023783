// The worst WCAG contrast behind text over a whole loop, and the weakest scrim that mends it.
#pragma once

#include "web/samples.h"

#define SP_CONTRAST_GOAL 4.5

typedef struct {
    SpColor text;
    SpBox box;
    double worst;       // without a scrim
    bool scrim_is_dark; // black, or else white
    int needed_percent; // see sp_contrast_scrim_percent()
} SpContrast;

// `text` is opaque.
SpContrast sp_contrast_start(SpColor text, SpBox box);
void sp_contrast_add(SpContrast *contrast, const SpSamples *frame);

// The scrim's opacity for the frames so far; 0 if they need none.
int sp_contrast_scrim_percent(const SpContrast *contrast);
