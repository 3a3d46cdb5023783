// A compiler's log, translated to the names and lines of the user's files.
#pragma once

#include "glsl/code.h"

typedef struct {
    char *message;        // "FILE:LINE: what" and the line as written, for the first few errors
    int reach;            // how many of the user's lines come before the first error
    bool is_users_syntax; // the first is a syntax error in one of them
} SpDiagnostic;

// `name` starts the message of an error that is not in one of the user's lines.
SpDiagnostic sp_diagnostic_from_log(const SpCode *code, const char *driver_log, const char *name);
void sp_diagnostic_clear(SpDiagnostic *diagnostic);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SpDiagnostic, sp_diagnostic_clear)
