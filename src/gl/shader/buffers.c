#include "gl/shader/buffers.h"

#include <string.h>

#include "base/error.h"
#include "gl/shader/readback.h"
#include "glsl/preprocess/formula.h"

enum { DRAWN, READ }; // the framebuffers

static const SpBuffer *buffer_at(const SpBuffers *buffers, int number)
{
    return &buffers->shader->buffers[number];
}

static void find_feedback(SpBuffers *buffers)
{
    bool is_drawn[SP_MAX_PASSES] = {0};
    for (guint i = 0; i < buffers->programs->len; i++) {
        const SpProgram *program = buffers->programs->pdata[i];
        for (guint unit = 0; unit < program->samplers->len; unit++) {
            const SpInput *input = g_array_index(program->samplers, SpSampler, unit).input;
            if (input->buffer == SP_NO_BUFFER)
                continue;
            buffers->has_mipmaps[input->buffer] |= input->sampling.filter == SP_FILTER_MIPMAP;
            buffers->has_feedback |=
                !is_drawn[input->buffer] && buffer_at(buffers, input->buffer)->is_persistent;
        }
        int target = program->pass->target;
        if (target == SP_NO_BUFFER)
            continue;
        // A discarded pixel keeps what the last frame left, and a blended one mixes with it.
        const SpPass *pass = program->pass;
        buffers->has_feedback |=
            buffer_at(buffers, target)->is_persistent && !pass->clears && !is_drawn[target] &&
            (pass->blend.factors[0] || sp_outline_mentions(&pass->outline, "discard"));
        is_drawn[target] = true;
    }
}

void sp_buffers_init(SpBuffers *buffers, const GPtrArray *programs, const GPtrArray *assignments)
{
    *buffers = (SpBuffers){
        .shader = ((SpProgram *)programs->pdata[0])->shader,
        .programs = programs,
        .variables = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
    };
    for (guint i = 0; i < assignments->len; i++) {
        const char *assignment = assignments->pdata[i];
        size_t length = strcspn(assignment, "=");
        g_hash_table_insert(buffers->variables, g_strndup(assignment, length),
                            sp_value_normalize(assignment + length + 1));
    }
    glGenFramebuffers(G_N_ELEMENTS(buffers->framebuffers), buffers->framebuffers);
    find_feedback(buffers);
}

void sp_buffers_clear(SpBuffers *buffers)
{
    sp_buffer_set_clear(&buffers->spare);
    glDeleteFramebuffers(G_N_ELEMENTS(buffers->framebuffers), buffers->framebuffers);
    g_hash_table_unref(buffers->variables);
}

void sp_buffer_set_clear(SpBufferSet *set)
{
    glDeleteTextures(SP_MAX_PASSES, set->textures);
    *set = (SpBufferSet){0};
}

static bool size_buffer(SpBuffers *buffers, int number, GError **error)
{
    const SpBuffer *buffer = buffer_at(buffers, number);
    double width, height;
    if (!sp_formula_evaluate(buffer->width, buffers->variables, &width) ||
        !sp_formula_evaluate(buffer->height, buffers->variables, &height))
        return sp_fail_input(error,
                             "cannot work out the size of %s, '%.80s' by '%.80s'; write formulas "
                             "such as \"$WIDTH / 2\"",
                             buffer->name, buffer->width, buffer->height);
    if (MAX(width, height) > SP_MAX_SHOT_SIDE)
        return sp_fail_input(error,
                             "%s would be %.0fx%.0f, over the limit for a buffer of %d pixels a "
                             "side; use a smaller --size",
                             buffer->name, width, height, SP_MAX_SHOT_SIDE);
    buffers->sizes[number] = (SpSize){(int)MAX(width, 1), (int)MAX(height, 1)};
    return true;
}

bool sp_buffers_resize(SpBuffers *buffers, const SpShot *shot, size_t *set_bytes, GError **error)
{
    g_hash_table_insert(buffers->variables, g_strdup("WIDTH"),
                        g_strdup_printf("%d", shot->size_px.width));
    g_hash_table_insert(buffers->variables, g_strdup("HEIGHT"),
                        g_strdup_printf("%d", shot->size_px.height));
    g_hash_table_insert(buffers->variables, g_strdup("DPR"), g_strdup_printf("%.17g", shot->dpr));
    *set_bytes = 0;
    for (int i = 0; i < buffers->shader->buffer_count; i++) {
        if (!size_buffer(buffers, i, error))
            return false;
        *set_bytes += (size_t)buffers->sizes[i].width * buffers->sizes[i].height *
                      (buffer_at(buffers, i)->is_float ? 16 : 4);
    }
    sp_buffer_set_clear(&buffers->spare);
    return sp_buffers_fill(buffers, &buffers->spare, NULL, error);
}

static void attach(GLenum use, GLuint framebuffer, GLuint texture)
{
    glBindFramebuffer(use, framebuffer);
    glFramebufferTexture2D(use, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
}

// Makes `texture` the target, and starts it as a copy of `from`, or as zero if that is 0.
static void start_texture(const SpBuffers *buffers, SpSize size, GLuint texture, GLuint from)
{
    attach(GL_FRAMEBUFFER, buffers->framebuffers[DRAWN], texture);
    if (!from) {
        glClearBufferfv(GL_COLOR, 0, (const GLfloat[4]){0});
        return;
    }
    attach(GL_READ_FRAMEBUFFER, buffers->framebuffers[READ], from);
    glBlitFramebuffer(0, 0, size.width, size.height, 0, 0, size.width, size.height,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, buffers->framebuffers[DRAWN]);
}

static void update_mipmaps(const SpBuffers *buffers, int number, GLuint texture)
{
    if (!buffers->has_mipmaps[number])
        return;
    glBindTexture(GL_TEXTURE_2D, texture);
    glGenerateMipmap(GL_TEXTURE_2D);
}

bool sp_buffers_fill(SpBuffers *buffers, SpBufferSet *set, const SpBufferSet *from, GError **error)
{
    for (int i = 0; i < buffers->shader->buffer_count; i++) {
        if (!set->textures[i])
            set->textures[i] = sp_gl_texture_new(
                buffers->sizes[i], buffer_at(buffers, i)->is_float ? GL_RGBA32F : GL_RGBA8);
        if (!sp_gl_check(error))
            return false;
        start_texture(buffers, buffers->sizes[i], set->textures[i], from ? from->textures[i] : 0);
        if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
            return sp_fail_run(error, "the device cannot draw into %s; try --device software",
                               buffer_at(buffers, i)->name);
        update_mipmaps(buffers, i, set->textures[i]);
    }
    return sp_gl_check(error);
}

static bool draw_blended(SpProgram *program, const SpView *view, GError **error)
{
    const double *clear = program->pass->clear_color;
    const SpBlendFactor *const *factors = program->pass->blend.factors;
    if (program->pass->clears)
        glClearBufferfv(
            GL_COLOR, 0,
            (GLfloat[]){(float)clear[0], (float)clear[1], (float)clear[2], (float)clear[3]});
    if (factors[0]) {
        glEnable(GL_BLEND);
        glBlendFuncSeparate(factors[0]->code, factors[1]->code, factors[2]->code, factors[3]->code);
    }
    bool is_drawn = sp_program_run(program, view, error);
    glDisable(GL_BLEND);
    return is_drawn;
}

static bool run_pass(SpBuffers *buffers, SpBufferSet *set, SpProgram *program, SpView view,
                     GError **error)
{
    int number = program->pass->target;
    GLuint drawn = buffers->spare.textures[number], last = set->textures[number];
    view.whole_px = view.target = buffers->sizes[number];
    const SpPass *pass = program->pass;
    if (!pass->clears && (program->general->geometry || pass->blend.factors[0] ||
                          sp_outline_mentions(&pass->outline, "discard")))
        start_texture(buffers, view.target, drawn, view.buffers[number]);
    else
        attach(GL_FRAMEBUFFER, buffers->framebuffers[DRAWN], drawn);
    glViewport(0, 0, view.target.width, view.target.height);
    if (!draw_blended(program, &view, error))
        return false;
    if (program->options.checks_loops &&
        sp_target_has_loop_mark(view.target, buffer_at(buffers, number)->is_float))
        return sp_program_fail_loops(program, error);
    update_mipmaps(buffers, number, drawn);
    set->textures[number] = drawn;
    buffers->spare.textures[number] = last;
    return true;
}

bool sp_buffers_draw(SpBuffers *buffers, SpBufferSet *set, const SpShot *shot, GError **error)
{
    // A buffer that is not persistent reads black until it is drawn.
    SpBufferSet readable = {0};
    for (int i = 0; i < buffers->shader->buffer_count; i++)
        readable.textures[i] = buffer_at(buffers, i)->is_persistent ? set->textures[i] : 0;
    SpView view = {
        .shot = shot, .step_px = 1, .buffers = readable.textures, .buffer_sizes = buffers->sizes};
    for (guint i = 0; i + 1 < buffers->programs->len; i++) {
        SpProgram *program = buffers->programs->pdata[i];
        if (!run_pass(buffers, set, program, view, error))
            return false;
        readable.textures[program->pass->target] = set->textures[program->pass->target];
    }
    return sp_gl_check(error);
}
