#include "gl/shader/executable.h"

#include <GLES3/gl31.h>

#include "gl/shader/link.h"
#include "gl/watchdog.h"

enum { GROUP_WIDTH = 16, GROUP_HEIGHT = 8 };

SpExecutable *sp_executable_new(const SpPass *pass, SpBuildOptions *options, GError **error)
{
    g_autoptr(SpExecutable) self = g_new0(SpExecutable, 1);
    self->id = sp_pass_link(pass, options, error);
    self->is_compute = options->is_compute;
    if (!self->id)
        return NULL;
    if (sp_pass_has_geometry(pass)) {
        self->geometry = sp_geometry_new(self->id, pass->mesh, pass->name, error);
        if (!self->geometry)
            return NULL;
    }
    return g_steal_pointer(&self);
}

void sp_executable_free(SpExecutable *executable)
{
    if (!executable)
        return;
    glDeleteProgram(executable->id);
    sp_geometry_free(executable->geometry);
    g_free(executable);
}

static bool submit(const SpExecutable *self, const SpShot *shot, SpSize target, GError **error)
{
    if (self->geometry)
        return sp_geometry_draw(self->geometry, shot, error);
    if (self->is_compute) {
        glDispatchCompute((GLuint)sp_divide_up(target.width, GROUP_WIDTH),
                          (GLuint)sp_divide_up(target.height, GROUP_HEIGHT), 1);
        glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    } else {
        sp_draw();
    }
    return true;
}

// A scissor leaves the triangles as they are, so a part has the very pixels of the whole.
static bool submit_parts(const SpExecutable *self, const SpShot *shot, SpSize target,
                         const GArray *parts, GError **error)
{
    bool is_drawn = true;
    glEnable(GL_SCISSOR_TEST);
    for (guint i = 0; is_drawn && i < parts->len; i++) {
        SpRect part = g_array_index(parts, SpRect, i);
        glScissor(part.x, part.y, part.width, part.height);
        is_drawn = submit(self, shot, target, error);
    }
    glDisable(GL_SCISSOR_TEST);
    return is_drawn;
}

bool sp_executable_draw(SpExecutable *executable, const SpShot *shot, SpSize target,
                        const GArray *parts, GError **error)
{
    // A driver makes its machine code inside a program's first draw call, and shades after that
    // call returns. Each gets its own time limit.
    if (!executable->has_run) {
        glFinish();
        sp_watchdog_restart(SP_DRIVER_COMPILES);
    }
    bool is_drawn = parts ? submit_parts(executable, shot, target, parts, error)
                          : submit(executable, shot, target, error);
    if (!executable->has_run)
        sp_watchdog_restart(SP_DRIVER_DRAWS);
    executable->has_run = executable->has_run || !parts || parts->len > 0;
    return is_drawn;
}
