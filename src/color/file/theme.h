// The named values of a stylesheet, a token file or a Tailwind config. Only some are colours, and
// they may refer to one another.
#pragma once

#include "color/file/reader.h"

typedef enum {
    SP_MAYBE_COLOR, // the file gives no type, so the value decides
    SP_IS_COLOR,
    SP_NOT_COLOR,
    SP_SCRIPTED_COLOR, // JavaScript would have to be run to find it
} SpValueType;

typedef struct SpTheme SpTheme;

SpTheme *sp_theme_new(void);
void sp_theme_free(SpTheme *theme);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpTheme, sp_theme_free)

// `name` is spelled as references spell it: "--brand", "$brand" or "color.brand". A name that is
// defined again keeps its place in the order. `line` is 0 where it is not known.
void sp_theme_define(SpTheme *theme, const char *name, const char *value, SpValueType type,
                     int line);

bool sp_theme_defines(const SpTheme *theme, const char *name);

// Adds each colour to `reader` as a swatch. One that cannot be worked out gets a fault.
bool sp_theme_add_colors(const SpTheme *theme, SpPaletteReader *reader, GError **error);
