#include "gl/shader/link.h"

#include <GLES3/gl31.h>

#include "base/error.h"
#include "glsl/webgl/diagnostic.h"

enum { FIRST_PREFIX_BYTES = 16 << 10, PREFIX_GROWTH = 4 };

// Of the variants that fail, the one that gets furthest is taken for what the user meant.
static void keep_furthest(SpDiagnostic *furthest, SpDiagnostic diagnostic)
{
    bool is_further = !furthest->message || diagnostic.reach > furthest->reach;
    sp_diagnostic_clear(is_further ? furthest : &diagnostic);
    if (is_further)
        *furthest = diagnostic;
}

// The log from the stage's compiler, or NULL if it compiles.
static char *compile_errors(GLenum stage, const SpCode *code)
{
    char *log = NULL;
    glDeleteShader(sp_stage_compile(stage, code->text->str, &log));
    return log;
}

// Fails if every variant has a syntax error in the first `bytes`, which nothing later can mend.
static bool check_prefix(const SpPass *pass, size_t bytes, GError **error)
{
    g_autoptr(SpCode) code = sp_code_prefix(pass->code, bytes);
    SpPass prefix = *pass;
    prefix.code = code;
    g_auto(SpDiagnostic) furthest = {0};
    for (int variant = 0; variant < sp_dialect_count_variants(pass); variant++) {
        g_auto(SpStages) stages = sp_dialect_assemble(&prefix, variant, (SpBuildOptions){0});
        g_autofree char *log = compile_errors(GL_FRAGMENT_SHADER, stages.fragment);
        SpDiagnostic diagnostic =
            sp_diagnostic_from_log(stages.fragment, log ? log : "", pass->name);
        keep_furthest(&furthest, diagnostic);
        if (!diagnostic.is_users_syntax)
            return true;
    }
    return sp_fail_input(error, "%s", furthest.message);
}

static SpDiagnostic explain(const SpPass *pass, const SpStages *stages, const char *log)
{
    g_autofree char *vertex_log =
        pass->vertex ? compile_errors(GL_VERTEX_SHADER, stages->vertex) : NULL;
    return sp_diagnostic_from_log(vertex_log ? stages->vertex : stages->fragment, log, pass->name);
}

// One that needs what only a fragment has, such as a derivative or discard, gives 0.
static GLuint link_as_compute(const SpPass *pass, int variant, SpBuildOptions options)
{
    g_auto(SpStages) stages = sp_dialect_assemble(pass, variant, options);
    GLuint id = glCreateShaderProgramv(GL_COMPUTE_SHADER, 1,
                                       (const char *const *)&stages.fragment->text->str);
    GLint linked = GL_FALSE;
    glGetProgramiv(id, GL_LINK_STATUS, &linked);
    if (!linked)
        glDeleteProgram(id);
    return linked ? id : 0;
}

static SpLinked link_first_variant(const SpPass *pass, SpBuildOptions options,
                                   SpDiagnostic *furthest)
{
    SpBuildOptions as_fragment = options;
    as_fragment.is_compute = false;
    for (int variant = 0; variant < sp_dialect_count_variants(pass); variant++) {
        g_auto(SpStages) stages = sp_dialect_assemble(pass, variant, as_fragment);
        g_autofree char *log = NULL;
        GLuint id = sp_program_link(stages.vertex->text->str, stages.fragment->text->str, &log);
        GLuint computed = id && options.is_compute ? link_as_compute(pass, variant, options) : 0;
        if (computed)
            glDeleteProgram(id);
        if (id)
            return (SpLinked){computed ? computed : id, options.defines_undefined, computed != 0};
        if (!options.defines_undefined) // or its messages could quote words that are not the user's
            keep_furthest(furthest, explain(pass, &stages, log));
    }
    return (SpLinked){0};
}

SpLinked sp_pass_link(const SpPass *pass, SpBuildOptions options, GError **error)
{
    // Each variant of a long text takes long, and one that is not GLSL shows that early.
    for (size_t bytes = FIRST_PREFIX_BYTES; bytes * PREFIX_GROWTH < pass->code->text->len;
         bytes *= PREFIX_GROWTH)
        if (!check_prefix(pass, bytes, error))
            return (SpLinked){0};

    g_auto(SpDiagnostic) furthest = {0};
    options.defines_undefined = true;
    SpLinked linked = link_first_variant(pass, options, &furthest);
    options.defines_undefined = false;
    if (!linked.id)
        linked = link_first_variant(pass, options, &furthest);
    if (!linked.id)
        sp_fail_input(error, "%s", furthest.message);
    return linked;
}
