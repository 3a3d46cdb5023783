#include "gl/shader/link.h"

#include <GLES3/gl31.h>

#include "base/error.h"
#include "glsl/fault.h"

enum { FIRST_OPENING_BYTES = 16 << 10, OPENING_GROWTH = 4 };

// Of the readings that fail, the one that gets furthest is taken for what the user meant.
static void keep_furthest(SpFault *furthest, SpFault fault)
{
    bool is_further = !furthest->message || fault.reach > furthest->reach;
    sp_fault_clear(is_further ? furthest : &fault);
    if (is_further)
        *furthest = fault;
}

// The log from the stage's compiler, or NULL if it compiles.
static char *complaint_about(GLenum stage, const SpCode *code)
{
    char *log = NULL;
    glDeleteShader(sp_stage_compile(stage, code->text->str, &log));
    return log;
}

// Fails if every reading has a syntax error in the first `bytes`, which nothing later can mend.
static bool check_opening(const SpPass *pass, size_t bytes, GError **error)
{
    g_autoptr(SpCode) code = sp_code_opening(pass->code, bytes);
    SpPass opening = *pass;
    opening.code = code;
    g_auto(SpFault) furthest = {0};
    for (int reading = 0; reading < sp_dialect_count_readings(pass); reading++) {
        g_auto(SpStages) stages = sp_dialect_assemble(&opening, reading, (SpTrimmings){0});
        g_autofree char *log = complaint_about(GL_FRAGMENT_SHADER, stages.fragment);
        SpFault fault = sp_fault_explain(stages.fragment, log ? log : "", pass->name);
        keep_furthest(&furthest, fault);
        if (!fault.is_users_syntax)
            return true;
    }
    return sp_fail_input(error, "%s", furthest.message);
}

static SpFault explain(const SpPass *pass, const SpStages *stages, const char *log)
{
    g_autofree char *vertex_log =
        pass->vertex ? complaint_about(GL_VERTEX_SHADER, stages->vertex) : NULL;
    return sp_fault_explain(vertex_log ? stages->vertex : stages->fragment, log, pass->name);
}

// One that needs what only a fragment has, such as a derivative or discard, gives 0.
static GLuint link_as_compute(const SpPass *pass, int reading, SpTrimmings trimmings)
{
    g_auto(SpStages) stages = sp_dialect_assemble(pass, reading, trimmings);
    GLuint id = glCreateShaderProgramv(GL_COMPUTE_SHADER, 1,
                                       (const char *const *)&stages.fragment->text->str);
    GLint linked = GL_FALSE;
    glGetProgramiv(id, GL_LINK_STATUS, &linked);
    if (!linked)
        glDeleteProgram(id);
    return linked ? id : 0;
}

static SpLinked link_first_reading(const SpPass *pass, SpTrimmings trimmings, SpFault *furthest)
{
    SpTrimmings as_fragment = trimmings;
    as_fragment.is_computed = false;
    for (int reading = 0; reading < sp_dialect_count_readings(pass); reading++) {
        g_auto(SpStages) stages = sp_dialect_assemble(pass, reading, as_fragment);
        g_autofree char *log = NULL;
        GLuint id = sp_program_new(stages.vertex->text->str, stages.fragment->text->str, &log);
        GLuint computed =
            id && trimmings.is_computed ? link_as_compute(pass, reading, trimmings) : 0;
        if (computed)
            glDeleteProgram(id);
        if (id)
            return (SpLinked){computed ? computed : id, trimmings.defines_undefined, computed != 0};
        if (!trimmings
                 .defines_undefined) // or its messages could quote words that are not the user's
            keep_furthest(furthest, explain(pass, &stages, log));
    }
    return (SpLinked){0};
}

SpLinked sp_pass_link(const SpPass *pass, SpTrimmings trimmings, GError **error)
{
    // Each reading of a long text takes long, and one that is not GLSL shows that early.
    for (size_t bytes = FIRST_OPENING_BYTES; bytes * OPENING_GROWTH < pass->code->text->len;
         bytes *= OPENING_GROWTH)
        if (!check_opening(pass, bytes, error))
            return (SpLinked){0};

    g_auto(SpFault) furthest = {0};
    trimmings.defines_undefined = true;
    SpLinked linked = link_first_reading(pass, trimmings, &furthest);
    trimmings.defines_undefined = false;
    if (!linked.id)
        linked = link_first_reading(pass, trimmings, &furthest);
    if (!linked.id)
        sp_fail_input(error, "%s", furthest.message);
    return linked;
}
