// Reading GLSL files, and expanding their #include lines.
#pragma once

#include "glsl/code.h"

enum { SP_MAX_INCLUDE_DEPTH = 32, SP_MAX_INCLUDES = 4096, SP_MAX_GLSL_BYTES = 2 << 20 };

SpGlslFile *sp_glsl_file_read(const char *path, GError **error);

// Adds `file` to `code`. A name is looked for beside the file that asks for it, in `dirs` (which
// may be NULL), and then among the built-in files. Outside brackets a file is included only once.
bool sp_code_include(SpCode *code, SpGlslFile *file, const GPtrArray *dirs, GError **error);
