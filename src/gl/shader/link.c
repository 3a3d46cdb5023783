#include "gl/shader/link.h"

#include <GLES3/gl31.h>

#include "base/error.h"
#include "glsl/webgl/diagnostic.h"

enum { FIRST_PREFIX_BYTES = 16 << 10, PREFIX_GROWTH = 4 };

// If every variant fails, the one whose first error comes latest is likely what the user meant.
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

// Fails if every variant has a syntax error in the first `bytes`, which no later code can fix.
static bool check_prefix(const SpPass *pass, size_t bytes, GError **error)
{
    g_autoptr(SpCode) code = sp_code_prefix(pass->code, bytes);
    SpPass prefix = *pass;
    prefix.code = code;
    g_auto(SpDiagnostic) furthest = {0};
    const SpVariant *variant;
    for (int i = 0; (variant = sp_dialect_variant(pass, i)); i++) {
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

// Returns 0 if the code needs what only a fragment shader has, such as derivatives or discard.
static GLuint link_as_compute(const SpPass *pass, const SpVariant *variant, SpBuildOptions options)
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

static GLuint link_first_variant(const SpPass *pass, SpBuildOptions *options,
                                 SpDiagnostic *furthest)
{
    SpBuildOptions as_fragment = *options;
    as_fragment.is_compute = false;
    const SpVariant *variant;
    for (int i = 0; (variant = sp_dialect_variant(pass, i)); i++) {
        g_auto(SpStages) stages = sp_dialect_assemble(pass, variant, as_fragment);
        g_autofree char *log = NULL;
        GLuint id = sp_program_link(stages.vertex->text->str, stages.fragment->text->str, &log);
        if (id) {
            GLuint compute = options->is_compute ? link_as_compute(pass, variant, *options) : 0;
            options->is_compute = compute != 0;
            if (compute)
                glDeleteProgram(id);
            return compute ? compute : id;
        }
        // A message about the rewritten code could quote names that the user did not write.
        if (!options->defines_undefined)
            keep_furthest(furthest, explain(pass, &stages, log));
    }
    return 0;
}

GLuint sp_pass_link(const SpPass *pass, SpBuildOptions *options, GError **error)
{
    // Trying every variant on a long file is slow. One that is not GLSL fails in its first lines.
    for (size_t bytes = FIRST_PREFIX_BYTES; bytes * PREFIX_GROWTH < pass->code->text->len;
         bytes *= PREFIX_GROWTH)
        if (!check_prefix(pass, bytes, error))
            return 0;

    g_auto(SpDiagnostic) furthest = {0};
    options->defines_undefined = true;
    GLuint id = link_first_variant(pass, options, &furthest);
    if (id)
        return id;
    options->defines_undefined = false;
    id = link_first_variant(pass, options, &furthest);
    if (!id)
        sp_fail_input(error, "%s", furthest.message);
    return id;
}
