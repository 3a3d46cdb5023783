// The preprocessor's macros, and their expansion.
#pragma once

#include "glsl/tokens.h"

typedef struct SpMacros SpMacros;

typedef struct {
    const char *text; // NULL past the end
    int line;
    bool is_final; // it named a macro inside that macro's own expansion
} SpWord;

SpMacros *sp_macros_new(void);
void sp_macros_free(SpMacros *macros);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpMacros, sp_macros_free)

// Takes a #define's tokens from its name up to `end`; they outlive the macros. A fixed macro is not
// replaced by a later definition.
void sp_macros_define(SpMacros *macros, const SpToken *name, const SpToken *end, bool is_fixed);
void sp_macros_remove(SpMacros *macros, const char *name);
bool sp_macros_has(const SpMacros *macros, const char *name);

// Both give an array of SpWord. `read` may define macros and expand words as it goes.
GArray *sp_macros_expand(SpMacros *macros, SpWord (*read)(void *data), void *data);
GArray *sp_macros_expand_words(SpMacros *macros, const GArray *words);

typedef struct {
    char *message; // NULL if there is none
    int line;
    bool is_too_large;
} SpMacroFault;

// The first fault ends all expansion, and is kept.
void sp_macros_fail(SpMacros *macros, int line, const char *format, ...) G_GNUC_PRINTF(3, 4);
SpMacroFault sp_macros_fault(const SpMacros *macros);
