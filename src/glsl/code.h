// GLSL without its comments, put together from several files. It knows where each line came from.
#pragma once

#include <glib.h>
#include <stdbool.h>

// One file as it was written. Its strings belong to the shader that read it, or are static.
typedef struct {
    const char *name; // for messages
    const char *text; // NULL if there is no such file
    bool is_builtin;
} SpGlslFile;

typedef struct {
    SpGlslFile file; // all zero for a generated line
    int line;
} SpOrigin;

typedef struct {
    GString *text;   // whole lines
    GArray *origins; // an SpOrigin for each
} SpCode;

SpCode *sp_code_new(void);
void sp_code_free(SpCode *code);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpCode, sp_code_free)

void sp_code_add_line(SpCode *code, const char *line, SpOrigin origin);
// Adds one generated line.
void sp_code_printf(SpCode *code, const char *format, ...) G_GNUC_PRINTF(2, 3);
void sp_code_append(SpCode *code, const SpCode *more);

// The origin of line `line`, counted from 1.
SpOrigin sp_code_origin(const SpCode *code, int line);

// At most the first `bytes`, cut after punctuation so that no name or operator is split.
SpCode *sp_code_prefix(const SpCode *code, size_t bytes);

// `text` without comments and with continued lines joined. Every line keeps its number.
char *sp_glsl_strip(const char *text);
