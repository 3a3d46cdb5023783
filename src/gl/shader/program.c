#include "gl/shader/program.h"

#include <GLES3/gl31.h>
#include <string.h>

#include "base/error.h"
#include "gl/shader/link.h"
#include "gl/watchdog.h"
#include "glsl/webgl/rewrite.h"

enum { GROUP_WIDTH = 16, GROUP_HEIGHT = 8 };

static bool has_loops(const SpOutline *outline)
{
    return sp_outline_mentions(outline, "for") || sp_outline_mentions(outline, "while");
}

static SpTargetFormat target_format(const SpShader *shader, const SpPass *pass, bool keeps_alpha)
{
    if (pass->target == SP_NO_BUFFER)
        return keeps_alpha ? SP_TARGET_BYTES : SP_TARGET_OPAQUE;
    const SpBuffer *buffer = shader->buffers->pdata[pass->target];
    return buffer->is_float ? SP_TARGET_FLOATS : SP_TARGET_BYTES;
}

// A data-centre GPU runs fragment shaders on a few of its cores, and compute shaders on all.
static bool suits_compute(const SpContext *context, const SpPass *pass)
{
    bool has_compute = strcmp(sp_context_driver(context), "OpenGL ES 3.1") >= 0;
    return has_compute && !sp_context_is_software(context) && pass->target == SP_NO_BUFFER &&
           !pass->vertex && g_hash_table_size(pass->inputs) == 0;
}

static void clear_sampler(void *sampler)
{
    sp_sampler_clear(sampler);
}

// Takes the uniforms that are not the user's off the list.
static bool keep_own_uniforms(SpProgram *program, GError **error)
{
    static const char *const ours[] = {"sp_view", "sp_sizes", "sp_ground", "sp_runtime_zero", NULL};
    for (guint i = program->uniforms->len; i-- > 0;) {
        const char *name = g_array_index(program->uniforms, SpUniform, i).name;
        if (g_str_has_prefix(name, SP_MISSING_VARYING))
            return sp_fail_input(error,
                                 "%s: the varying %s cannot be supplied without its vertex shader; "
                                 "work it out from 'varying vec2 vUv' or gl_FragCoord",
                                 program->pass->name, name + strlen(SP_MISSING_VARYING));
        if (g_strv_contains(ours, name) || g_str_has_prefix(name, "gl_"))
            g_array_remove_index(program->uniforms, i);
    }
    return true;
}

// The sampler whose size an element of a uniform gives, as in u_tex0Resolution.
static char *sampler_named_by(const SpUniform *uniform, int element)
{
    if (g_str_equal(uniform->name, "iChannelResolution"))
        return g_strdup_printf("iChannel%d", element);
    if (!g_str_has_suffix(uniform->name, "Resolution"))
        return NULL;
    return g_strndup(uniform->name, strlen(uniform->name) - strlen("Resolution"));
}

static void find_image_sizes(SpProgram *program)
{
    for (guint i = 0; i < program->uniforms->len; i++) {
        SpUniform *uniform = &g_array_index(program->uniforms, SpUniform, i);
        g_autofree char *sampler = sampler_named_by(uniform, 0);
        const SpDeclaration *declared =
            sampler ? sp_outline_uniform(&program->pass->outline, sampler) : NULL;
        if (declared && strstr(declared->type, "sampler") && uniform->type->code == GL_FLOAT_VEC2)
            uniform->automatic = SP_AUTO_IMAGE_SIZE;
    }
}

// Samplers take the texture units in the order of their names.
static void number_samplers(const SpProgram *program)
{
    glUseProgram(program->id);
    GLint unit = 0;
    for (guint i = 0; i < program->uniforms->len; i++) {
        const SpUniform *uniform = &g_array_index(program->uniforms, SpUniform, i);
        if (uniform->type->code != GL_SAMPLER_2D)
            continue;
        g_autofree GLint *units = g_new(GLint, uniform->used);
        for (int element = 0; element < uniform->used; element++)
            units[element] = unit++;
        glUniform1iv(uniform->location, uniform->used, units);
    }
}

SpProgram *sp_program_new(const SpContext *context, const SpShader *shader, const SpPass *pass,
                          SpCompositing compositing, GError **error)
{
    bool checks_loops = sp_context_is_software(context) && has_loops(&pass->outline);
    SpBuildOptions options = {
        .format = target_format(shader, pass, compositing.keeps_alpha),
        .alpha = pass->target == SP_NO_BUFFER ? compositing.mode : SP_ALPHA_STRAIGHT,
        .checks_loops = checks_loops,
        .relays_uniforms = sp_context_is_software(context),
        .is_compute = suits_compute(context, pass),
    };
    SpLinked linked = sp_pass_link(pass, options, error);
    if (!linked.id)
        return NULL;
    if (!linked.defines_undefined)
        sp_shader_note(shader,
                       "%s could only be compiled as it is written; where GLSL leaves a result "
                       "open, it may differ from a browser",
                       pass->name);
    g_autoptr(SpProgram) program = g_new(SpProgram, 1);
    *program = (SpProgram){
        .shader = shader,
        .pass = pass,
        .id = linked.id,
        .checks_loops = checks_loops,
        .is_compute = linked.is_compute,
        .uniforms = sp_uniforms_list(linked.id, &pass->outline),
        .samplers = g_array_new(false, true, sizeof(SpSampler)),
    };
    g_array_set_clear_func(program->samplers, clear_sampler);
    find_image_sizes(program);
    number_samplers(program);
    return keep_own_uniforms(program, error) ? g_steal_pointer(&program) : NULL;
}

void sp_program_free(SpProgram *program)
{
    if (!program)
        return;
    glDeleteProgram(program->id);
    g_array_unref(program->uniforms);
    g_array_unref(program->samplers);
    g_free(program);
}

bool sp_programs_read(const GPtrArray *programs, guint count, SpAutomatic kind)
{
    for (guint i = 0; i < count; i++) {
        const GArray *uniforms = ((SpProgram *)programs->pdata[i])->uniforms;
        for (guint j = 0; j < uniforms->len; j++)
            if (g_array_index(uniforms, SpUniform, j).automatic == kind)
                return true;
    }
    return false;
}

static bool store_colors(const SpProgram *program, SpUniform *uniform, const SpPalette *given,
                         GError **error)
{
    if (given->count == 0 || uniform->length > SP_PALETTE_MAX) {
        g_autofree char *option = sp_uniform_option(uniform);
        return sp_fail_input(error, "%s reads %s; add %s%s", program->pass->name, uniform->name,
                             given->count ? "" : "--colors A,B,C, --palette NAME or ", option);
    }
    SpPalette colors = sp_palette_spread(given, uniform->length);
    for (int i = 0; i < uniform->length; i++) {
        double rgba[4];
        sp_value_from_color(colors.colors[i], program->pass->dialect == SP_DIALECT_THREE, rgba);
        sp_uniform_store(uniform, i, rgba);
    }
    return true;
}

static void measure_image(const SpProgram *program, const char *sampler, const SpView *view,
                          double value[4])
{
    const SpInput *input = sampler ? g_hash_table_lookup(program->pass->inputs, sampler) : NULL;
    SpSize size = {0};
    if (input && input->image)
        size = (SpSize){input->image->rect.width, input->image->rect.height};
    else if (input && input->buffer != SP_NO_BUFFER)
        size = view->buffer_sizes[input->buffer];
    value[0] = size.width;
    value[1] = size.height;
    value[2] = size.width > 0;
}

static bool update(const SpProgram *program, SpUniform *uniform, const SpView *view, GError **error)
{
    if (uniform->automatic == SP_AUTO_COLORS)
        return store_colors(program, uniform, &view->shot->colors, error);
    for (int i = 0; i < uniform->used; i++) {
        double value[4];
        sp_automatic_value(uniform->automatic, view->shot, view->whole_px, value);
        if (uniform->automatic == SP_AUTO_IMAGE_SIZE) {
            g_autofree char *sampler = sampler_named_by(uniform, i);
            measure_image(program, sampler, view, value);
        }
        sp_uniform_store(uniform, i, value);
    }
    return true;
}

static void submit(const SpProgram *program, SpSize target)
{
    if (program->is_compute) {
        glDispatchCompute((GLuint)sp_divide_up(target.width, GROUP_WIDTH),
                          (GLuint)sp_divide_up(target.height, GROUP_HEIGHT), 1);
        glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    } else {
        sp_draw();
    }
}

// A driver makes its machine code inside a program's first draw call, and shades after it returns.
static void submit_first(SpProgram *program, SpSize target)
{
    glFinish();
    sp_watchdog_restart(SP_DRIVER_COMPILES);
    submit(program, target);
    sp_watchdog_restart(SP_DRIVER_DRAWS);
    program->has_run = true;
}

bool sp_program_run(SpProgram *program, const SpView *view, GError **error)
{
    GLuint id = program->id;
    glUseProgram(id);
    glUniform3f(glGetUniformLocation(id, "sp_view"), (float)view->origin_px.x,
                (float)view->origin_px.y, (float)view->step_px);
    glUniform4f(glGetUniformLocation(id, "sp_sizes"), (float)view->whole_px.width,
                (float)view->whole_px.height, (float)view->target.width,
                (float)view->target.height);
    SpColor ground = view->shot->ground;
    glUniform3f(glGetUniformLocation(id, "sp_ground"), ground.r / 255.0f, ground.g / 255.0f,
                ground.b / 255.0f);
    for (guint i = 0; i < program->uniforms->len; i++) {
        SpUniform *uniform = &g_array_index(program->uniforms, SpUniform, i);
        if (uniform->automatic == SP_AUTO_NONE)
            continue;
        if (!update(program, uniform, view, error))
            return false;
        sp_uniform_upload(uniform);
    }
    for (guint i = 0; i < program->samplers->len; i++)
        sp_sampler_bind(&g_array_index(program->samplers, SpSampler, i), i, view->buffers);
    if (program->has_run)
        submit(program, view->target);
    else
        submit_first(program, view->target);
    return true;
}

bool sp_program_fail_loops(const SpProgram *program, GError **error)
{
    return sp_fail_run(error,
                       "%s: its loops pass llvmpipe's loop limit of 65,535 rounds for a pixel, so "
                       "the picture would be wrong; use fewer rounds, or --device gpu",
                       program->pass->name);
}
