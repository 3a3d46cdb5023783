// The preprocessor's macros, and their expansion.
#pragma once

#include "glsl/tokens.h"

typedef struct {
    GHashTable *by_name; // the macros that are defined now
    GPtrArray *all;      // owns them, since one may be undefined while it is expanding
    GStringChunk *strings;
    size_t bytes; // of all words handled so far
    int depth;
    char *error; // the first one, or NULL
    int error_line;
    bool is_too_large; // the error is that the expansion passed its size limit
} SpMacros;

typedef struct {
    const char *text; // NULL past the end
    int line;
    bool is_final; // a macro's name inside its own expansion, which is never expanded
} SpWord;

SpMacros *sp_macros_new(void);
void sp_macros_free(SpMacros *macros);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpMacros, sp_macros_free)

// Defines a macro from the tokens of a #define, from its name up to `end`. The tokens must outlive
// `macros`. A fixed macro is not replaced by a later definition.
void sp_macros_define(SpMacros *macros, const SpToken *name, const SpToken *end, bool is_fixed);

// Both give an array of SpWord. `read` may define macros and expand words as it goes.
GArray *sp_macros_expand(SpMacros *macros, SpWord (*read)(void *data), void *data);
GArray *sp_macros_expand_words(SpMacros *macros, const GArray *words);

// Records an error, unless there is one. It ends all expansion.
void sp_macros_fail(SpMacros *macros, int line, const char *format, ...) G_GNUC_PRINTF(3, 4);
