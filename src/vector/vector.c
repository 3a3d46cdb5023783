#include "vector/vector.h"

#include "base/module.h"

const SpVectorModule *sp_vector_load(GError **error)
{
    static SpModule module = {
        .file = "shaderpress-vector.so",
        .symbol = "sp_vector_module",
        .needed_for = "titles and SVG need the vector module",
        .remedy = "install Pango and librsvg (Debian: libpango1.0-dev librsvg2-dev) and build with "
                  "-Dvector=enabled",
    };
    return sp_module_load(&module, error);
}

bool sp_font_is_file(const char *font)
{
    return g_regex_match_simple("/|\\.([ot]t[fc]|woff2?)$", font, G_REGEX_CASELESS | G_REGEX_RAW,
                                0);
}
