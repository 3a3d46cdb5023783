#include "gl/shader/source.h"

#include <string.h>

#include "frame/resize.h"
#include "gl/shader/canvas.h"
#include "gl/shader/history.h"
#include "gl/shader/inputs.h"
#include "gl/shader/readback.h"
#include "glsl/webgl/dialect.h"

typedef struct {
    SpSource source;
    GPtrArray *programs;
    SpProgram *picture; // the last of them
    SpCompositing compositing;
    SpBuffers buffers;
    SpHistory *history;  // NULL for a single pass
    SpTarget targets[2]; // by is_sparse, since such shots take turns with whole ones
    bool takes_tiles;
    SpReadback readback;
    bool is_started; // prepare() has begun to draw `started`
    SpShot started;
} ShaderSource;

int sp_shader_es_version(const SpShader *shader)
{
    const SpPass *pass = shader->passes->pdata[0];
    bool is_simple = shader->passes->len == 1 && g_hash_table_size(pass->inputs) == 0;
    return is_simple ? sp_dialect_es_version(pass) : 3;
}

// Derivatives are taken within squares of 2x2 samples, counted from the frame's bottom left. This
// margin to the left of and below a shot lines its squares up with those of the whole frame.
static SpSize margin_of(const ShaderSource *self, const SpShot *shot)
{
    if (self->picture->options.is_compute)
        return (SpSize){0};
    int rows_below =
        sp_divide_up(shot->size_px.height, shot->step_px) - shot->rect.y - shot->rect.height;
    return (SpSize){shot->rect.x & 1, rows_below & 1};
}

static SpView view_of(const ShaderSource *self, const SpShot *shot, const SpShot *canvas,
                      const SpBufferSet *set)
{
    double scale = MIN((double)canvas->size_px.width / shot->size_px.width,
                       (double)canvas->size_px.height / shot->size_px.height);
    SpSize margin = margin_of(self, shot);
    SpRect rect = shot->rect;
    double left = rect.x - margin.width, bottom = rect.y + rect.height + margin.height;
    return (SpView){
        .shot = canvas,
        .whole_px = canvas->size_px,
        .target = {rect.width + margin.width, rect.height + margin.height},
        .origin_px = {(left * shot->step_px + shot->jitter_px.x) * scale,
                      (shot->size_px.height - bottom * shot->step_px - shot->jitter_px.y) * scale},
        .step_px = shot->step_px * scale,
        .buffers = set ? set->textures : NULL,
        .buffer_sizes = self->buffers.sizes,
    };
}

// The rectangles of samples that are drawn.
static GArray *parts_of(const ShaderSource *self, const SpShot *shot)
{
    return sp_tiles_cover(self->takes_tiles ? shot->tiles : (SpTiles){0}, shot->rect);
}

static bool start_drawing(ShaderSource *self, const SpShot *shot, SpView view, GError **error)
{
    if (!sp_target_bind(&self->targets[shot->is_sparse], view.target, error))
        return false;
    if (self->picture->general->geometry ||
        sp_outline_mentions(&self->picture->pass->outline, "discard")) {
        double rgba[4];
        sp_shader_undrawn_color(self->picture->shader, self->compositing, shot->ground, rgba);
        glClearColor((float)rgba[0], (float)rgba[1], (float)rgba[2], (float)rgba[3]);
        glClear(GL_COLOR_BUFFER_BIT);
    }
    SpSize margin = margin_of(self, shot);
    g_autoptr(GArray) parts = parts_of(self, shot);
    for (guint i = 0; i < parts->len; i++) {
        SpRect *part = &g_array_index(parts, SpRect, i);
        part->x += margin.width - shot->rect.x;
        part->y = margin.height + shot->rect.y + shot->rect.height - part->y - part->height;
    }
    view.parts = self->takes_tiles && shot->tiles.marks ? parts : NULL;
    if (!sp_program_run(self->picture, &view, error))
        return false;
    sp_readback_start(&self->readback, margin.width, margin.height,
                      (SpSize){shot->rect.width, shot->rect.height});
    return true;
}

static bool start(ShaderSource *self, const SpShot *shot, GError **error)
{
    SpShot canvas;
    if (!sp_canvas_shot(self->picture->shader, shot, &canvas, error))
        return false;
    const SpBufferSet *set = self->history ? sp_history_seek(self->history, &canvas, error) : NULL;
    if (self->history && !set)
        return false;
    SpView view = view_of(self, shot, &canvas, set);
    if (!self->picture->options.is_compute)
        return start_drawing(self, shot, view, error);
    sp_readback_bind_storage(&self->readback, view.target);
    return sp_program_run(self->picture, &view, error);
}

// A failure here happens again in the draw that follows, which reports it.
static void prepare(SpSource *source, const SpShot *shot)
{
    ShaderSource *self = (ShaderSource *)source;
    self->started = sp_canvas_refine(self->picture->shader, shot);
    self->is_started = start(self, &self->started, NULL);
    glFlush();
}

static bool is_same_shot(const SpShot *a, const SpShot *b)
{
    return sp_shots_share_scene(a, b) && a->step_px == b->step_px && a->is_sparse == b->is_sparse &&
           !a->tiles.marks && a->jitter_px.x == b->jitter_px.x &&
           a->jitter_px.y == b->jitter_px.y &&
           memcmp(&a->ground, &b->ground, sizeof a->ground) == 0 &&
           memcmp(&a->rect, &b->rect, sizeof a->rect) == 0;
}

static SpPlane *shade(ShaderSource *self, const SpShot *shot, GError **error)
{
    bool is_started = self->is_started && is_same_shot(&self->started, shot);
    self->is_started = false;
    if (!is_started && !start(self, shot, error))
        return NULL;
    SpSize margin = margin_of(self, shot);
    glBindFramebuffer(GL_FRAMEBUFFER, self->targets[shot->is_sparse].framebuffer);
    g_autoptr(GArray) parts = parts_of(self, shot);
    g_autoptr(SpPlane) plane =
        sp_readback_finish(&self->readback, margin.width, margin.height, shot->rect, parts, error);
    if (plane && self->picture->options.checks_loops && sp_plane_has_loop_mark(plane, parts)) {
        sp_program_fail_loops(self->picture, error);
        return NULL;
    }
    if (plane && self->picture->general->geometry)
        sp_canvas_extend_edges(plane, shot);
    return g_steal_pointer(&plane);
}

static SpPlane *draw(SpSource *source, const SpShot *shot, GError **error)
{
    ShaderSource *self = (ShaderSource *)source;
    SpShot fine = sp_canvas_refine(self->picture->shader, shot);
    g_autoptr(SpPlane) plane = shade(self, &fine, error);
    bool is_finer = fine.rect.width > shot->rect.width;
    return plane && is_finer ? sp_plane_halve(plane) : g_steal_pointer(&plane);
}

static void free_source(SpSource *source)
{
    ShaderSource *self = (ShaderSource *)source;
    if (self->history) {
        sp_history_free(self->history);
        sp_buffers_clear(&self->buffers);
    }
    sp_readback_clear(&self->readback);
    sp_target_clear(&self->targets[false]);
    sp_target_clear(&self->targets[true]);
    g_ptr_array_unref(self->programs);
    g_free(self);
}

static GPtrArray *compile(const SpContext *context, SpShader *shader, SpCompositing compositing,
                          GError **error)
{
    g_autoptr(GPtrArray) programs = g_ptr_array_new_with_free_func((GDestroyNotify)sp_program_free);
    for (guint i = 0; i < shader->passes->len; i++) {
        SpProgram *program =
            sp_program_new(context, shader, shader->passes->pdata[i], compositing, error);
        if (!program)
            return NULL;
        g_ptr_array_add(programs, program);
    }
    return g_steal_pointer(&programs);
}

static bool any_reads(const GPtrArray *programs, SpAutomatic kind)
{
    return sp_programs_read(programs, programs->len, kind);
}

SpSource *sp_shader_source_new(SpContext *context, SpShader *shader, const GPtrArray *values,
                               SpCompositing compositing, GError **error)
{
    g_autoptr(GPtrArray) programs = compile(context, shader, compositing, error);
    g_autoptr(GPtrArray) assignments =
        programs ? sp_inputs_gather(shader, programs, values, error) : NULL;
    if (!assignments)
        return NULL;
    for (guint i = 0; i < programs->len; i++)
        if (!sp_inputs_connect(programs->pdata[i], assignments, error))
            return NULL;

    ShaderSource *self = g_new0(ShaderSource, 1);
    self->programs = g_ptr_array_ref(programs);
    self->picture = programs->pdata[programs->len - 1];
    self->compositing = compositing;
    self->readback = sp_readback_make(context);
    // A GPU shades a whole frame sooner than it is told the parts.
    self->takes_tiles = sp_context_is_software(context) && sp_program_suits_parts(self->picture);
    if (programs->len > 1) {
        sp_buffers_init(&self->buffers, programs, assignments);
        self->history = sp_history_new(&self->buffers);
    }
    self->source = (SpSource){
        .draw = draw,
        .prepare = prepare,
        .free = free_source,
        .reads_time = self->buffers.has_feedback || any_reads(programs, SP_AUTO_TIME) ||
                      any_reads(programs, SP_AUTO_FRAME) || any_reads(programs, SP_AUTO_DATE),
        .reads_phase = any_reads(programs, SP_AUTO_PHASE),
        .reads_colors = any_reads(programs, SP_AUTO_COLORS),
        .has_feedback = self->buffers.has_feedback,
        .has_long_loop = self->picture->pass->outline.has_long_loop,
        .can_be_sparse = self->takes_tiles && programs->len == 1,
    };
    return &self->source;
}

json_t *sp_shader_describe(SpContext *context, SpShader *shader, const GPtrArray *values,
                           GError **error)
{
    g_autoptr(GPtrArray) programs =
        compile(context, shader, sp_shader_compositing(shader, false, false), error);
    return programs ? sp_inputs_describe(programs, values) : NULL;
}
