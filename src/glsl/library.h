// The built-in shader library, in shaders/.
#pragma once

#include <glib.h>

// A built-in file such as "looks/riso.glsl", with its #include lines expanded, and without
// comments or empty lines.
char *sp_glsl_builtin(const char *name, GError **error);
