// Printing colours as the mixes of inks that look most like them. A square's threshold picks one
// ink of its colour's mix, from dark to light, so this is an ordered screen like any other.
#pragma once

#include "color/palette.h"

typedef struct SpSeparation SpSeparation;

// A separation remembers the mixes that it has worked out, and is shared by the frames and threads
// that print in the same inks.
SpSeparation *sp_separation_for(const SpPalette *inks);
void sp_separation_unref(SpSeparation *separation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpSeparation, sp_separation_unref)

// Prints a row of `width` squares, each of the `colors` covering `span` of them. What is
// transparent takes a transparent ink, if there is one.
void sp_separation_print(SpSeparation *separation, const SpColor *colors, int span,
                         const uint16_t *thresholds, int width, uint8_t *inks);
