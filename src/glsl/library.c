#include "glsl/library.h"

#include "base/error.h"
#include "glsl/preprocess/include.h"

char *sp_glsl_builtin(const char *name, GError **error)
{
    SpGlslFile file = sp_glsl_file_builtin(name);
    if (!file.text) {
        sp_fail_input(error, "there is no built-in shader '%.80s'", name);
        return NULL;
    }
    g_autoptr(SpCode) code = sp_code_new();
    return sp_code_include(code, file, (SpIncluder){0}, error) ? g_strdup(code->text->str) : NULL;
}
