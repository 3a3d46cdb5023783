// Reading GLSL files, and expanding their #include lines.
#pragma once

#include "glsl/code.h"

enum { SP_MAX_INCLUDE_DEPTH = 32, SP_MAX_INCLUDES = 4096, SP_MAX_GLSL_BYTES = 2 << 20 };

// `path` as seen from `dir`, which may be NULL.
char *sp_path_within(const char *dir, const char *path);

// Reads a file, and keeps its name and text in `strings`.
SpGlslFile sp_glsl_file_read(GStringChunk *strings, const char *path, GError **error);
// The embedded file shaders/NAME.
SpGlslFile sp_glsl_file_builtin(const char *name);
bool sp_glsl_check_size(const char *name, size_t bytes, GError **error);

// All may be NULL for a built-in file.
typedef struct {
    const GPtrArray *dirs; // from -I; may be NULL
    GChecksum *checksum;   // every file's text is added to it
    GStringChunk *strings; // keeps the files that are read
} SpIncluder;

// Adds `file` to `code`. An included name is looked for beside the file that asks for it, in the
// includer's folders, and then among the built-in files. A file is included only once, unless the
// #include is inside braces or parentheses.
bool sp_code_include(SpCode *code, SpGlslFile file, SpIncluder includer, GError **error);

// Whether the text has a line that sp_code_include() would read a file for.
bool sp_glsl_names_files(const char *text);

// Adds shaders/webgl/NAME.glsl, which must exist.
void sp_code_add_webgl(SpCode *code, const char *name);
