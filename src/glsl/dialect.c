#include "glsl/dialect.h"

#include <string.h>

#include "glsl/include.h"
#include "glsl/rewrite.h"
#include "glsl/tokens.h"

enum { MOST_READINGS = 4, MOST_PRELUDES = 2 };

typedef struct {
    int version;                         // of GLSL ES
    const char *preludes[MOST_PRELUDES]; // in shaders/webgl/
    bool calls_main_image;
} Reading;

static const Reading readings[][MOST_READINGS] = {
    [SP_DIALECT_WEBGL] = {{100}, {300, {"es100"}}, {300, {"es100", "shadertoy"}}},
    [SP_DIALECT_THREE] = {{300, {"es100", "three"}}, {300, {"es100"}}, {100}},
    [SP_DIALECT_SHADERTOY] = {{300, {"shadertoy"}, true},
                              {300, {"es100", "shadertoy_2016"}, true},
                              {100, {"shadertoy_2016"}, true},
                              {300, {"es100"}}},
    // ES 3.10 has an extension that allows desktop GLSL's conversions from int to float.
    [SP_DIALECT_DESKTOP] = {{300, {"es100"}}, {310, {"es100"}}},
    [SP_DIALECT_ISF] = {{300, {"es100", "isf"}}, {310, {"es100", "isf"}}},
};

SpDialect sp_dialect_of(const SpOutline *outline)
{
    if (sp_outline_mentions(outline, "mainImage") && !outline->has_main)
        return SP_DIALECT_SHADERTOY;
    if (outline->has_three_chunk || (!outline->version && sp_outline_mentions(outline, "vUv") &&
                                     !sp_outline_mentions(outline, "precision")))
        return SP_DIALECT_THREE;
    bool is_webgl = outline->version == 0 || outline->version == 100 || outline->version == 300;
    return is_webgl ? SP_DIALECT_WEBGL : SP_DIALECT_DESKTOP;
}

// Lists the readings that suit the pass's #version, and returns how many they are.
static int list_readings(const SpPass *pass, const Reading *list[MOST_READINGS])
{
    int count = 0;
    for (int i = 0; i < MOST_READINGS; i++)
        if (readings[pass->dialect][i].version >= (pass->outline.version >= 300 ? 300 : 100))
            list[count++] = &readings[pass->dialect][i];
    return count;
}

int sp_dialect_es_version(const SpPass *pass)
{
    bool is_old = pass->dialect == SP_DIALECT_WEBGL || pass->dialect == SP_DIALECT_THREE;
    return is_old && pass->outline.version < 300 ? 2 : 3;
}

static SpCode *read_builtin(const char *name)
{
    g_autofree char *path = g_strdup_printf("webgl/%s.glsl", name);
    g_autoptr(SpGlslFile) file = sp_glsl_file_builtin(path);
    SpCode *code = sp_code_new();
    sp_code_include(code, file, (SpIncluder){0}, NULL);
    return code;
}

// Leaves out the uniforms that the shader declares for itself. A prelude has one to a line.
static void add_builtin(SpCode *to, const char *name, const SpPass *pass)
{
    g_autoptr(SpCode) code = read_builtin(name);
    g_auto(SpTokens) tokens = sp_tokens_read(code);
    for (SpToken *token = tokens.list; *token->text; token++) {
        if (!sp_token_is(token, "uniform"))
            continue;
        const SpDeclaration *own =
            sp_outline_uniform(&pass->outline, sp_token_type_after(token)->next->text);
        for (SpToken *word = token; own && !own->is_conditional && word->line == token->line;
             word++)
            word->text = " ";
    }
    sp_tokens_write(&tokens, code, to);
}

static SpCode *start_stage(const SpPass *pass, const Reading *reading)
{
    SpCode *code = sp_code_new();
    sp_code_printf(code, "#version %d%s", reading->version, reading->version > 100 ? " es" : "");
    add_builtin(code, "stage", pass);
    return code;
}

static void add_preludes(SpCode *code, const SpPass *pass, const Reading *reading)
{
    sp_code_append(code, pass->defines);
    for (int i = 0; i < MOST_PRELUDES && reading->preludes[i]; i++)
        add_builtin(code, reading->preludes[i], pass);
}

static SpCode *assemble_vertex(const SpPass *pass, const Reading *reading)
{
    SpCode *code = start_stage(pass, reading);
    if (!pass->vertex) {
        add_builtin(code, "vertex", pass);
        return code;
    }
    add_builtin(code, "isf_vertex", pass);
    add_preludes(code, pass, reading);
    sp_rewrite(pass->vertex, (SpRewrite){0}, code);
    return code;
}

static SpCode *assemble_fragment(const SpPass *pass, const Reading *reading, SpTrimmings trimmings,
                                 bool defines_undefined)
{
    static const char *const outputs[] = {"OPAQUE", "BYTES", "FLOATS"};
    SpCode *code = start_stage(pass, reading);
    sp_code_printf(code, "#define SP_%s", outputs[trimmings.output]);
    if (trimmings.checks_loops)
        sp_code_printf(code, "#define SP_CHECKS_LOOPS");
    if (reading->calls_main_image)
        sp_code_printf(code, "#define SP_CALLS_MAIN_IMAGE");
    add_builtin(code, "head", pass);
    if (defines_undefined)
        add_builtin(code, "defined", pass);
    add_preludes(code, pass, reading);

    SpRewrite rewrite = {
        .is_fragment = true,
        .supplies_varyings = !pass->vertex,
        // One attempt leaves code that WebGL 2 accepts as nearly as it is as can be.
        .frees_globals = defines_undefined || reading != readings[SP_DIALECT_SHADERTOY],
        .defines_undefined = defines_undefined,
    };
    sp_rewrite(pass->code, rewrite, code);
    add_builtin(code, "tail", pass);
    return code;
}

bool sp_dialect_assemble(const SpPass *pass, SpTrimmings trimmings, int attempt, SpStages *stages)
{
    const Reading *list[MOST_READINGS];
    int count = list_readings(pass, list);
    if (attempt >= 2 * count)
        return false;
    stages->defines_undefined = attempt < count;
    const Reading *reading = list[attempt < count ? attempt : attempt - count];
    stages->vertex = assemble_vertex(pass, reading);
    stages->fragment = assemble_fragment(pass, reading, trimmings, stages->defines_undefined);
    return true;
}

void sp_stages_clear(SpStages *stages)
{
    g_clear_pointer(&stages->vertex, sp_code_free);
    g_clear_pointer(&stages->fragment, sp_code_free);
}

void sp_dialect_list_uniforms(const SpPass *pass, GHashTable *names)
{
    const Reading *first = readings[pass->dialect];
    for (int i = 0; i < MOST_PRELUDES && first->preludes[i]; i++) {
        g_autoptr(SpCode) code = read_builtin(first->preludes[i]);
        SpOutline outline = sp_outline_make(code);
        g_autofree const char **declared =
            (const char **)g_hash_table_get_keys_as_array(outline.uniforms, NULL);
        for (const char **name = declared; *name; name++)
            g_hash_table_add(names, g_strdup(*name));
        sp_outline_clear(&outline);
    }
}
