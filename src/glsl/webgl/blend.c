#include "glsl/webgl/blend.h"

#include "base/error.h"

static const SpBlendFactor factors[] = {
    {"zero", 0, "vec4(0.0)"},         {"one", 1, "vec4(1.0)"},
    {"src-color", 0x300, "src"},      {"one-minus-src-color", 0x301, "(1.0 - src)"},
    {"src-alpha", 0x302, "src.aaaa"}, {"one-minus-src-alpha", 0x303, "(1.0 - src.aaaa)"},
    {"dst-alpha", 0x304, "dst.aaaa"}, {"one-minus-dst-alpha", 0x305, "(1.0 - dst.aaaa)"},
    {"dst-color", 0x306, "dst"},      {"one-minus-dst-color", 0x307, "(1.0 - dst)"},
};

static const SpBlendFactor *find_factor(const char *name, GError **error)
{
    const char *names[G_N_ELEMENTS(factors) + 1] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(factors); i++) {
        if (g_str_equal(factors[i].name, name))
            return &factors[i];
        names[i] = factors[i].name;
    }
    sp_fail_unknown(error, "blend factor", name, names);
    return NULL;
}

bool sp_blend_parse(const json_t *names, SpBlend *blend, GError **error)
{
    size_t count = json_array_size(names);
    if (count != 2 && count != 4)
        return sp_fail_input(error, "\"blend\" takes two or four factors, as in [\"src-alpha\", "
                                    "\"one-minus-src-alpha\"]");
    for (size_t i = 0; i < 4; i++) {
        const char *name = json_string_value(json_array_get(names, i % count));
        blend->factors[i] = find_factor(name ? name : "", error);
        if (!blend->factors[i])
            return false;
    }
    return true;
}

char *sp_blend_glsl(const SpBlend *blend)
{
    return g_strdup_printf("vec4((src * %s + dst * %s).rgb, (src * %s + dst * %s).a)",
                           blend->factors[0]->glsl, blend->factors[1]->glsl,
                           blend->factors[2]->glsl, blend->factors[3]->glsl);
}

const char *sp_mix_glsl(const char *mode, GError **error)
{
    static const struct {
        const char *name, *glsl;
    } modes[] = {
        {"multiply", "top * under"},        {"screen", "top + under - top * under"},
        {"darken", "min(top, under)"},      {"lighten", "max(top, under)"},
        {"difference", "abs(top - under)"}, {"plus-lighter", "top + under"},
    };
    const char *names[G_N_ELEMENTS(modes) + 1] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(modes); i++) {
        if (g_str_equal(modes[i].name, mode))
            return modes[i].glsl;
        names[i] = modes[i].name;
    }
    sp_fail_unknown(error, "mix-blend-mode", mode, names);
    return NULL;
}
