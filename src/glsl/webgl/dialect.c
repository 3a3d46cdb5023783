#include "glsl/webgl/dialect.h"

#include <string.h>

#include "glsl/preprocess/include.h"
#include "glsl/preprocess/preprocess.h"
#include "glsl/webgl/rewrite.h"

enum { MOST_VARIANTS = 4, MOST_PRELUDES = 3 };

struct SpVariant {
    int version;                         // of GLSL ES
    const char *preludes[MOST_PRELUDES]; // in shaders/webgl/
    const char *ending;                  // there too, or NULL
};

static const SpVariant variants[][MOST_VARIANTS] = {
    [SP_DIALECT_WEBGL] = {{100, {"viewer"}, NULL},
                          {300, {"viewer", "es100"}, NULL},
                          {300, {"viewer", "es100", "shadertoy"}, NULL}},
    [SP_DIALECT_THREE] = {{300, {"es100", "three"}, NULL},
                          {300, {"es100"}, NULL},
                          {100, {NULL}, NULL}},
    [SP_DIALECT_SHADERTOY] = {{300, {"shadertoy"}, "shadertoy_main"},
                              {300, {"es100", "shadertoy_2016"}, "shadertoy_main"},
                              {100, {"shadertoy_2016"}, "shadertoy_main"},
                              {300, {"es100"}, NULL}},
    // ES 3.10 has an extension that allows desktop GLSL's conversions from int to float.
    [SP_DIALECT_DESKTOP] = {{300, {"viewer", "es100"}, NULL}, {310, {"viewer", "es100"}, NULL}},
    [SP_DIALECT_ISF] = {{300, {"es100", "isf"}, NULL}, {310, {"es100", "isf"}, NULL}},
    [SP_DIALECT_TWIGL] = {{300, {"es100", "twigl"}, "twigl_end"}},
};

SpDialect sp_dialect_of(const SpOutline *outline)
{
    bool has_pixel =
        sp_outline_mentions(outline, "FC") || sp_outline_mentions(outline, "gl_FragCoord");
    if (has_pixel && !sp_outline_mentions(outline, "void") &&
        !sp_outline_mentions(outline, "return") &&
        (sp_outline_mentions(outline, "o") || sp_outline_mentions(outline, "gl_FragColor")))
        return SP_DIALECT_TWIGL;
    if (sp_outline_mentions(outline, "mainImage") && !outline->has_main)
        return SP_DIALECT_SHADERTOY;
    bool has_three_names =
        sp_outline_mentions(outline, "pc_fragColor") ||
        (sp_outline_mentions(outline, "vUv") && !sp_outline_mentions(outline, "precision"));
    if (outline->has_three_chunk || (!outline->version && has_three_names))
        return SP_DIALECT_THREE;
    bool is_webgl = outline->version == 0 || outline->version == 100 || outline->version == 300;
    return is_webgl ? SP_DIALECT_WEBGL : SP_DIALECT_DESKTOP;
}

const SpVariant *sp_dialect_variant(const SpPass *pass, int index)
{
    int least_version = pass->outline.version >= 300 ? 300 : 100;
    for (int i = 0; i < MOST_VARIANTS; i++)
        if (variants[pass->dialect][i].version >= least_version && index-- == 0)
            return &variants[pass->dialect][i];
    return NULL;
}

int sp_dialect_es_version(const SpPass *pass)
{
    bool is_old = pass->dialect == SP_DIALECT_WEBGL || pass->dialect == SP_DIALECT_THREE;
    return is_old && !pass->vertex && pass->outline.version < 300 ? 2 : 3;
}

static void add_preludes(SpCode *to, const SpVariant *variant)
{
    for (int i = 0; i < MOST_PRELUDES && variant->preludes[i]; i++)
        sp_code_add_webgl(to, variant->preludes[i]);
}

static SpCode *start_stage(int version)
{
    SpCode *code = sp_code_new();
    sp_code_printf(code, "#version %d%s", version, version > 100 ? " es" : "");
    sp_code_add_webgl(code, "stage");
    return code;
}

// three.js declares a vertex shader's attributes for it. Every other host leaves that to the user.
static bool expects_three_attributes(const SpPass *pass)
{
    return sp_outline_mentions(&pass->vertex_outline, "position") &&
           !g_regex_match_simple("\\bvec[234]\\s+position\\b", pass->vertex->text->str, G_REGEX_RAW,
                                 0);
}

// The user's macros apply to the dialect's declarations too, but not to what is already in `to`.
static void add_user_code(SpCode *to, const SpPass *pass, const SpVariant *variant,
                          SpRewrite rewrite)
{
    g_autoptr(SpCode) code = sp_code_new();
    sp_code_append(code, pass->defines);
    if (!rewrite.places_vertices)
        add_preludes(code, variant);
    else if (variant->version > 100)
        sp_code_add_webgl(code, "es100");
    if (rewrite.places_vertices && expects_three_attributes(pass))
        sp_code_add_webgl(code, "three_vertex");
    sp_code_append(code, rewrite.is_fragment ? pass->code : pass->vertex);
    if (variant->ending && rewrite.is_fragment)
        sp_code_add_webgl(code, variant->ending);
    g_autoptr(SpCode) expanded = sp_code_new();
    sp_preprocess(code, variant->version, expanded, NULL);
    sp_rewrite(expanded, rewrite, to);
}

static void add_relay(SpCode *code, const GPtrArray *relayed)
{
    g_autoptr(GString) body = g_string_new(NULL);
    for (guint i = 0; relayed && i < relayed->len; i++) {
        const char *declaration = relayed->pdata[i], *name = strchr(declaration, ' ') + 1;
        if (!g_str_has_prefix(name, "sp_")) // stage.glsl has these
            sp_code_printf(code, "uniform %s;", declaration);
        sp_code_printf(code, "SP_OUT %.*ssp_in_%s;", (int)(name - declaration), declaration, name);
        g_string_append_printf(body, "sp_in_%s = %s; ", name, name);
    }
    sp_code_printf(code, "void sp_relay() { %s}", body->str);
}

static SpCode *assemble_vertex(const SpPass *pass, const SpVariant *variant,
                               const GPtrArray *relayed)
{
    SpCode *code = start_stage(variant->version);
    SpRewrite rewrite = {.places_vertices = sp_pass_has_geometry(pass),
                         .varying = variant->version > 100 ? "out" : "varying"};
    sp_code_add_webgl(code, rewrite.places_vertices ? "own_vertex"
                            : pass->vertex          ? "isf_vertex"
                                                    : "vertex");
    if (pass->vertex)
        add_user_code(code, pass, variant, rewrite);
    if (!pass->vertex || rewrite.places_vertices)
        add_relay(code, relayed);
    return code;
}

// The picture's target holds the finished composite, so GL's own blending cannot be used there.
static void define_blend(SpCode *code, const SpPass *pass)
{
    g_autofree char *blend = sp_blend_glsl(&pass->blend);
    const double *clear = pass->clear_color;
    sp_code_printf(code, "#define SP_BLEND %s", blend);
    sp_code_printf(code, "#define SP_CLEAR_COLOR vec4(%f, %f, %f, %f)", clear[0], clear[1],
                   clear[2], clear[3]);
}

static SpCode *assemble_fragment(const SpPass *pass, const SpVariant *variant,
                                 SpBuildOptions options, SpRewrite rewrite)
{
    static const char *const formats[] = {"OPAQUE", "BYTES", "FLOATS"};
    static const char *const alphas[] = {"IGNORED", "STRAIGHT", "PREMULTIPLIED"};
    SpCode *code = start_stage(options.is_compute ? 310 : variant->version);
    sp_code_printf(code, "#define SP_%s", formats[options.format]);
    sp_code_printf(code, "#define SP_ALPHA_%s", alphas[options.alpha]);
    if (pass->blend.factors[0] && pass->target == SP_NO_BUFFER)
        define_blend(code, pass);
    if (options.opacity > 0 && options.opacity < 1)
        sp_code_printf(code, "#define SP_OPACITY %f", options.opacity);
    if (options.mix && options.format == SP_TARGET_OPAQUE)
        sp_code_printf(code, "#define SP_MIX %s", options.mix);
    if (pass->mesh)
        sp_code_printf(code, "#define SP_RECORDED");
    if (rewrite.vertex)
        sp_code_printf(code, "#define SP_OWN_VERTEX");
    if (options.checks_loops)
        sp_code_printf(code, "#define SP_CHECKS_LOOPS");
    if (rewrite.relayed) {
        sp_code_printf(code, "#define SP_RELAYS");
        g_ptr_array_add(rewrite.relayed, g_strdup("vec3 sp_view"));
        g_ptr_array_add(rewrite.relayed, g_strdup("vec4 sp_sizes"));
    }
    sp_code_add_webgl(code, options.is_compute ? "compute" : "fragment");
    sp_code_add_webgl(code, "head");
    if (rewrite.defines_undefined)
        sp_code_add_webgl(code, "defined");
    add_user_code(code, pass, variant, rewrite);
    return code;
}

// GLSL ES 1.00 interpolates every varying, which keeps a constant exact only without perspective.
static bool can_relay(const SpPass *pass, const SpVariant *variant)
{
    if (!sp_pass_has_geometry(pass))
        return !pass->vertex;
    return variant->version > 100 ||
           !(sp_outline_mentions(&pass->vertex_outline, "mat4") || expects_three_attributes(pass));
}

SpStages sp_dialect_assemble(const SpPass *pass, const SpVariant *variant, SpBuildOptions options)
{
    bool relays = options.relays_uniforms && options.defines_undefined && can_relay(pass, variant);
    g_autoptr(GPtrArray) relayed = relays ? g_ptr_array_new_with_free_func(g_free) : NULL;
    SpRewrite rewrite = {
        .is_fragment = true,
        .varying = !pass->vertex            ? NULL
                   : variant->version > 100 ? "in"
                                            : "varying",
        .defines_undefined = options.defines_undefined,
        .constants = options.constants,
        .relayed = relayed,
        .vertex = sp_pass_has_geometry(pass) ? &pass->vertex_outline : NULL,
    };
    SpCode *fragment = assemble_fragment(pass, variant, options, rewrite);
    return (SpStages){assemble_vertex(pass, variant, relayed), fragment};
}

void sp_stages_clear(SpStages *stages)
{
    g_clear_pointer(&stages->vertex, sp_code_free);
    g_clear_pointer(&stages->fragment, sp_code_free);
}

SpOutline sp_dialect_outline(SpDialect dialect)
{
    g_autoptr(SpCode) none = sp_code_new();
    g_autoptr(SpCode) code = sp_code_new();
    add_preludes(code, variants[dialect]);
    SpOutline outline;
    sp_outline_init(&outline, none, code, NULL);
    return outline;
}
