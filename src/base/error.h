// The one error domain. A message names the cause and the remedy, starts in lower case or with
// "FILE:LINE: ", and has no final full stop.
#pragma once

#include <glib.h>
#include <stdbool.h>

#define SP_ERROR sp_error_quark()
GQuark sp_error_quark(void);

typedef enum {
    SP_ERROR_RUN,   // the render or a write failed
    SP_ERROR_INPUT, // bad arguments or a bad input file
    SP_ERROR_CHECK, // a check that the user asked for failed
} SpErrorCode;

// Sets `error` and returns false, for `return sp_fail(...)`.
bool sp_fail(GError **error, SpErrorCode code, const char *format, ...) G_GNUC_PRINTF(3, 4);
#define sp_fail_input(error, ...) sp_fail(error, SP_ERROR_INPUT, __VA_ARGS__)
#define sp_fail_run(error, ...) sp_fail(error, SP_ERROR_RUN, __VA_ARGS__)

// The one of the NULL-terminated `known` that `name` could be a misspelling of, or NULL.
const char *sp_nearest_name(const char *name, const char *const *known);

// An input error for a `name` that is none of the NULL-terminated `known`. It offers the nearest
// one, or lists them when none is near: "unknown look 'rizo'; did you mean 'riso'?". Returns false.
bool sp_fail_unknown(GError **error, const char *noun, const char *name, const char *const *known);
