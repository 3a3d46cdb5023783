#include "gl/shader/program.h"

#include <string.h>

#include "base/error.h"
#include "gl/watchdog.h"
#include "glsl/webgl/rewrite.h"

static bool has_loops(const SpOutline *outline)
{
    return sp_outline_mentions(outline, "for") || sp_outline_mentions(outline, "while");
}

static SpTargetFormat target_format(const SpShader *shader, const SpPass *pass, bool keeps_alpha)
{
    if (pass->target == SP_NO_BUFFER)
        return keeps_alpha ? SP_TARGET_BYTES : SP_TARGET_OPAQUE;
    return shader->buffers[pass->target].is_float ? SP_TARGET_FLOATS : SP_TARGET_BYTES;
}

// A data-centre GPU runs fragment shaders on a few of its cores, and compute shaders on all.
static bool suits_compute(const SpContext *context, const SpPass *pass)
{
    bool has_compute = strcmp(sp_context_driver(context), "OpenGL ES 3.1") >= 0;
    return has_compute && !sp_context_is_software(context) && pass->target == SP_NO_BUFFER &&
           !pass->vertex && g_hash_table_size(pass->inputs) == 0;
}

// Takes the uniforms that are not the user's off the list.
static bool keep_own_uniforms(SpProgram *program, GError **error)
{
    static const char *const ours[] = {
        "sp_view", "sp_sizes", "sp_ground", "sp_runtime_zero", "sp_derivative_scale", NULL};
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

// With every model, view and projection matrix as the identity, the quad fills the frame.
static void reset_matrices(const SpProgram *program)
{
    for (guint i = 0; i < program->uniforms->len; i++) {
        SpUniform *uniform = &g_array_index(program->uniforms, SpUniform, i);
        int side = uniform->type->code == GL_FLOAT_MAT4   ? 4
                   : uniform->type->code == GL_FLOAT_MAT3 ? 3
                                                          : 0;
        if (!g_regex_match_simple("matrix|mvp|model|view|proj|transform", uniform->name,
                                  G_REGEX_CASELESS, 0))
            continue;
        for (int place = 0; place < side * side; place++)
            uniform->numbers[place] = place % (side + 1) == 0;
    }
}

SpProgram *sp_program_new(const SpContext *context, SpShader *shader, const SpPass *pass,
                          SpCompositing compositing, GError **error)
{
    SpBuildOptions options = {
        .format = target_format(shader, pass, compositing.keeps_alpha),
        .alpha = pass->target == SP_NO_BUFFER ? compositing.mode : SP_ALPHA_STRAIGHT,
        .mix = shader->mix,
        .opacity = pass->target == SP_NO_BUFFER ? shader->opacity : 1,
        .checks_loops = sp_context_is_software(context) && has_loops(&pass->outline),
        .relays_uniforms = sp_context_is_software(context),
        .is_compute = suits_compute(context, pass),
    };
    SpExecutable *general = sp_executable_new(pass, &options, error);
    if (!general)
        return NULL;
    if (!options.defines_undefined)
        sp_shader_note(shader,
                       "%s could only be compiled as it is written; where GLSL leaves a result "
                       "open, it may differ from a browser",
                       pass->name);
    g_autoptr(SpProgram) program = g_new(SpProgram, 1);
    *program = (SpProgram){
        .shader = shader,
        .pass = pass,
        .options = options,
        .general = general,
        .uniforms = sp_uniforms_list(general->id, &pass->outline),
        .samplers = g_array_new(false, true, sizeof(SpSampler)),
    };
    g_array_set_clear_func(program->samplers, (GDestroyNotify)sp_sampler_clear);
    if (sp_context_is_software(context))
        program->special = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                                 (GDestroyNotify)sp_executable_free);
    if (general->geometry)
        reset_matrices(program);
    return keep_own_uniforms(program, error) ? g_steal_pointer(&program) : NULL;
}

void sp_program_free(SpProgram *program)
{
    if (!program)
        return;
    sp_executable_free(program->general);
    g_clear_pointer(&program->special, g_hash_table_unref);
    g_array_unref(program->uniforms);
    g_array_unref(program->samplers);
    g_free(program);
}

// On Shadertoy, iChannelTime stays 0 unless the channel is sound or video. Code that came without
// its inputs has no other reason to read it, so it does run for a channel that has no input.
static bool is_stopped_clock(const SpPass *pass, const SpUniform *uniform, int element)
{
    if (!uniform->is_array || !g_str_equal(uniform->name, "iChannelTime"))
        return false;
    g_autofree char *name = g_strdup_printf("iChannel%d", element);
    const SpInput *input = g_hash_table_lookup(pass->inputs, name);
    return input && !input->channel.plays;
}

bool sp_programs_read(const GPtrArray *programs, guint count, SpAutomatic kind)
{
    for (guint i = 0; i < count; i++) {
        const SpProgram *program = programs->pdata[i];
        for (guint j = 0; j < program->uniforms->len; j++) {
            const SpUniform *uniform = &g_array_index(program->uniforms, SpUniform, j);
            for (int element = 0; sp_uniform_reads(uniform, kind) && element < uniform->used;
                 element++)
                if (!is_stopped_clock(program->pass, uniform, element))
                    return true;
        }
    }
    return false;
}

static bool store_colors(const SpProgram *program, SpUniform *uniform, const SpPalette *given,
                         GError **error)
{
    if (uniform->color_place > 0) {
        SpPalette colors =
            sp_palette_spread(given, MIN((int)program->pass->colors->len, SP_PALETTE_MAX));
        double rgba[4];
        sp_value_from_color(colors.colors[MIN(uniform->color_place, colors.count) - 1],
                            program->pass->is_linear, rgba);
        sp_uniform_store(uniform, 0, rgba);
        return true;
    }
    if (given->count == 0 || uniform->length > SP_PALETTE_MAX) {
        g_autofree char *option = sp_uniform_option(uniform);
        return sp_fail_input(error, "%s reads %s; add %s%s", program->pass->name, uniform->name,
                             given->count ? "" : "--colors A,B,C, --palette NAME or ", option);
    }
    // The last colour fills the rest, for a shader that reads all of its array.
    SpPalette colors = sp_palette_spread(given, MIN(given->count, uniform->length));
    for (int i = 0; i < uniform->length; i++) {
        double rgba[4];
        sp_value_from_color(colors.colors[MIN(i, colors.count - 1)], program->pass->is_linear,
                            rgba);
        sp_uniform_store(uniform, i, rgba);
    }
    return true;
}

// How many colours the program's array has been given.
static int count_colors(const SpProgram *program, const SpPalette *given)
{
    int count = given->count;
    for (guint i = 0; i < program->uniforms->len; i++) {
        const SpUniform *uniform = &g_array_index(program->uniforms, SpUniform, i);
        if (uniform->automatic == SP_AUTO_COLORS)
            count = MIN(count, uniform->length);
    }
    return count;
}

static void measure_image(const SpProgram *program, const SpUniform *uniform, int element,
                          const SpView *view, double value[4])
{
    g_autofree char *sampler = sp_automatic_sampler(uniform->name, element);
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
    const SpPalette *colors = &view->shot->colors;
    if (uniform->automatic == SP_AUTO_NONE)
        return sp_uniform_evaluate(uniform, view->shot, error);
    if (uniform->own_colors && colors->count == 0) {
        memcpy(uniform->numbers, uniform->own_colors,
               sizeof(double) * uniform->length * uniform->type->components);
        return true;
    }
    if (uniform->automatic == SP_AUTO_COLORS ||
        (uniform->automatic == SP_AUTO_COLOR_COUNT && colors->count == 0))
        return store_colors(program, uniform, colors, error);
    for (int i = 0; i < uniform->used; i++) {
        double value[4] = {0};
        if (!is_stopped_clock(program->pass, uniform, i))
            sp_automatic_value(uniform->automatic, view->shot, view->whole_px, value);
        if (uniform->automatic == SP_AUTO_COLOR_COUNT)
            value[0] = count_colors(program, colors);
        if (uniform->automatic == SP_AUTO_IMAGE_SIZE)
            measure_image(program, uniform, i, view, value);
        sp_uniform_store(uniform, i, value);
    }
    return true;
}

bool sp_program_suits_parts(const SpProgram *program)
{
    enum { MOST_VERTICES = 16 }; // each part runs the vertex shader again
    const SpMesh *mesh = program->pass->mesh;
    return !program->options.is_compute && !(mesh && mesh->vertex_count > MOST_VERTICES);
}

// The executable for the uniforms' present values; see glsl/webgl/constants.h.
static SpExecutable *specialize(SpProgram *program, GError **error)
{
    g_autoptr(GHashTable) constants = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    g_autoptr(GString) key = g_string_new(NULL);
    for (guint i = 0; i < program->uniforms->len; i++) {
        const SpUniform *uniform = &g_array_index(program->uniforms, SpUniform, i);
        char *value = sp_uniform_constant(uniform);
        if (!value)
            continue;
        g_hash_table_insert(constants, uniform->linked_name, value);
        g_string_append_printf(key, "%s;", value);
    }
    if (key->len == 0)
        return program->general;
    SpExecutable *special = g_hash_table_lookup(program->special, key->str);
    if (special)
        return special;
    SpBuildOptions options = program->options;
    options.constants = constants;
    glFinish();
    sp_watchdog_restart(SP_DRIVER_COMPILES);
    special = sp_executable_new(program->pass, &options, error);
    if (special)
        g_hash_table_insert(program->special, g_strdup(key->str), special);
    return special;
}

bool sp_program_run(SpProgram *program, const SpView *view, GError **error)
{
    for (guint i = 0; i < program->uniforms->len; i++)
        if (!update(program, &g_array_index(program->uniforms, SpUniform, i), view, error))
            return false;
    SpExecutable *executable = program->special ? specialize(program, error) : program->general;
    if (!executable)
        return false;
    GLuint id = executable->id;
    glUseProgram(id);
    glUniform3f(glGetUniformLocation(id, "sp_view"), (float)view->origin_px.x,
                (float)view->origin_px.y, (float)view->step_px);
    glUniform4f(glGetUniformLocation(id, "sp_sizes"), (float)view->whole_px.width,
                (float)view->whole_px.height, (float)view->target.width,
                (float)view->target.height);
    glUniform1f(glGetUniformLocation(id, "sp_derivative_scale"),
                view->shot->is_sparse ? 1 / (float)view->shot->step_px : 1);
    SpColor ground = view->shot->ground;
    glUniform3f(glGetUniformLocation(id, "sp_ground"), ground.r / 255.0f, ground.g / 255.0f,
                ground.b / 255.0f);
    for (guint i = 0; i < program->uniforms->len; i++)
        sp_uniform_upload(&g_array_index(program->uniforms, SpUniform, i), id);
    for (guint i = 0; i < program->samplers->len; i++)
        sp_sampler_bind(&g_array_index(program->samplers, SpSampler, i), i, view->buffers);
    return sp_executable_draw(executable, view->shot, view->target, view->parts, error);
}

bool sp_program_fail_loops(const SpProgram *program, GError **error)
{
    return sp_fail_run(error,
                       "%s: its loops pass llvmpipe's loop limit of 65,535 rounds for a pixel, so "
                       "the picture would be wrong; use fewer rounds, or --device gpu",
                       program->pass->name);
}
