// Reading GLSL files, and expanding their #include lines.
#pragma once

#include "glsl/code.h"

enum { SP_MAX_INCLUDE_DEPTH = 32, SP_MAX_INCLUDES = 4096, SP_MAX_GLSL_BYTES = 2 << 20 };

// `path` as seen from `dir`, which may be NULL.
char *sp_path_within(const char *dir, const char *path);

SpGlslFile *sp_glsl_file_read(const char *path, GError **error);
bool sp_glsl_check_size(const char *name, size_t bytes, GError **error);

// Either may be NULL.
typedef struct {
    const GPtrArray *dirs;
    GChecksum *checksum; // takes in every file's text
} SpIncluder;

// Adds `file` to `code`. A name is looked for beside the file that asks for it, in the includer's
// folders, and then among the built-in files. Outside brackets a file is included only once.
bool sp_code_include(SpCode *code, SpGlslFile *file, SpIncluder includer, GError **error);

// The code of a built-in file that is known to exist.
SpCode *sp_code_builtin(const char *name);
