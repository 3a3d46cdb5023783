#include "gl/look.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/simd.h"
#include "gl/draw.h"
#include "glsl/library.h"
#include "job/flow.h"

typedef struct {
    GLuint program;
    SpTarget target;
} Pass;

// The values of the uniforms in passes/prelude.glsl and passes/grid.glsl.
typedef struct {
    float aspect, pixel, dpr, seed[4], pointer[3], flow[2], grid[4];
    int is_recolored;
    SpSize size;
} Scene;

typedef struct {
    SpSource source;
    const SpLook *look;
    Pass field, paint; // an ink look has only the first
    Scene shaded;      // what the field's target holds
    GByteArray *packed;
} LookSource;

static Scene scene_of(const SpShot *shot)
{
    double width = shot->size_px.width, height = shot->size_px.height;
    const SpMoment *moment = &shot->moment;
    Scene scene = {
        .aspect = width / height,
        .pixel = 1 / height,
        .dpr = shot->dpr,
        .pointer = {moment->pointer.x - 0.5, 0.5 - moment->pointer.y, moment->has_pointer},
        .flow = {moment->flow.x, moment->flow.y},
        .grid = {width / 2 - shot->rect.x * shot->step_px - shot->jitter_px.x,
                 height / 2 - shot->rect.y * shot->step_px - shot->jitter_px.y, shot->step_px,
                 height},
        .is_recolored = shot->is_recolored,
        .size = {shot->rect.width, shot->rect.height},
    };
    sp_seed_offsets(shot->seed, scene.seed);
    return scene;
}

static bool start_pass(const SpLook *look, Pass *pass, const Scene *scene, GError **error)
{
    GLuint program = pass->program;
    glUseProgram(program);
    glUniform1f(glGetUniformLocation(program, "u_aspect"), scene->aspect);
    glUniform1f(glGetUniformLocation(program, "u_pixel"), scene->pixel);
    glUniform1f(glGetUniformLocation(program, "u_dpr"), scene->dpr);
    glUniform4fv(glGetUniformLocation(program, "u_seed"), 1, scene->seed);
    glUniform3fv(glGetUniformLocation(program, "u_pointer"), 1, scene->pointer);
    glUniform2fv(glGetUniformLocation(program, "u_flow"), 1, scene->flow);
    glUniform4fv(glGetUniformLocation(program, "sp_grid"), 1, scene->grid);
    for (guint i = 0; i < look->parameters->len; i++) {
        const SpParameter *parameter = &g_array_index(look->parameters, SpParameter, i);
        g_autofree char *name = g_strconcat("u_", parameter->name, NULL);
        glUniform1f(glGetUniformLocation(program, name),
                    (float)sp_parameter_value(parameter, scene->is_recolored));
    }
    return sp_target_bind(&pass->target, scene->size, error);
}

static bool shade_field(LookSource *self, const Scene *scene, GError **error)
{
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): a Scene has no padding
    if (memcmp(scene, &self->shaded, sizeof *scene) == 0)
        return true;
    glBindTexture(GL_TEXTURE_2D, 0);
    if (!start_pass(self->look, &self->field, scene, error))
        return false;
    sp_draw();
    self->shaded = *scene;
    return true;
}

// The coarser grid that a sharp look's paint reads its field from, with a sample to spare all
// round.
static SpShot field_shot_of(const SpLook *look, const SpShot *shot)
{
    SpShot field = *shot;
    if (!look->is_sharp)
        return field;
    field.step_px = MAX(sp_look_grid_step_px(look, shot->size_px.height), shot->step_px);
    field.jitter_px = (SpPoint){0};
    double scale = (double)shot->step_px / field.step_px;
    field.rect =
        (SpRect){(int)floor(shot->rect.x * scale) - 1, (int)floor(shot->rect.y * scale) - 1,
                 (int)(shot->rect.width * scale) + 4, (int)(shot->rect.height * scale) + 4};
    return field;
}

static bool paint(LookSource *self, const Scene *scene, const SpPalette *palette, GError **error)
{
    if (!start_pass(self->look, &self->paint, scene, error))
        return false;
    float colors[SP_PALETTE_MAX][3];
    for (int i = 0; i < palette->count; i++) {
        colors[i][0] = (float)palette->colors[i].r / UINT8_MAX;
        colors[i][1] = (float)palette->colors[i].g / UINT8_MAX;
        colors[i][2] = (float)palette->colors[i].b / UINT8_MAX;
    }
    GLuint program = self->paint.program;
    glUniform3fv(glGetUniformLocation(program, "u_colors"), palette->count, colors[0]);
    const Scene *field = &self->shaded;
    glUniform2f(glGetUniformLocation(program, "sp_field_size"), (float)field->size.width,
                (float)field->size.height);
    glUniform4fv(glGetUniformLocation(program, "sp_field_grid"), 1, field->grid);
    glBindTexture(GL_TEXTURE_2D, self->field.target.texture);
    sp_draw();
    return true;
}

// The inverse of sp_pack in passes/grid.glsl. A value's top bits are repeated below it to fill 16.
static inline uint16_t widen(uint8_t high, unsigned low, int low_bits)
{
    unsigned value = (unsigned)high << 8 | (low & ((1U << low_bits) - 1)) << (8 - low_bits);
    return value | value >> (8 + low_bits);
}

SP_VECTORISED static void unpack(const uint8_t *packed, SpPlane *plane)
{
    uint16_t *restrict out = (uint16_t *)plane->data;
    size_t count = (size_t)plane->rect.width * plane->rect.height;
    if (plane->format == SP_PLANE_TONE) {
        for (size_t i = 0; i < count; i++, packed += 4)
            out[i] = packed[0] << 8 | packed[1];
        return;
    }
    for (size_t i = 0; i < count; i++, packed += 4, out += 3) {
        out[0] = widen(packed[0], packed[3] >> 5, 3);
        out[1] = widen(packed[1], packed[3] >> 2, 3);
        out[2] = widen(packed[2], packed[3], 2);
    }
}

static SpPlane *draw(SpSource *source, const SpShot *shot, GError **error)
{
    LookSource *self = (LookSource *)source;
    bool is_smooth = self->look->kind == SP_LOOK_SMOOTH;
    SpShot field_shot = field_shot_of(self->look, shot);
    Scene field = scene_of(&field_shot), scene = scene_of(shot);
    g_byte_array_set_size(self->packed, scene.size.width * scene.size.height * 4);
    if (!shade_field(self, &field, error) ||
        (is_smooth && !paint(self, &scene, &shot->colors, error)) ||
        !sp_read_pixels(scene.size, self->packed->data, error))
        return NULL;
    SpPlane *plane = sp_plane_new(is_smooth ? SP_PLANE_RGB16 : SP_PLANE_TONE, shot->rect);
    unpack(self->packed->data, plane);
    return plane;
}

static void look_source_free(SpSource *source)
{
    LookSource *self = (LookSource *)source;
    glDeleteProgram(self->field.program);
    glDeleteProgram(self->paint.program);
    sp_target_clear(&self->field.target);
    sp_target_clear(&self->paint.target);
    g_byte_array_unref(self->packed);
    g_free(self);
}

static bool compile(const SpLook *look, const char *main_file, Pass *pass, GError **error)
{
    g_autofree char *vertex = sp_glsl_builtin("passes/corner.vert", error);
    g_autofree char *main_text = vertex ? sp_glsl_builtin(main_file, error) : NULL;
    if (!main_text)
        return false;
    g_autofree char *fragment =
        g_strconcat(look->is_sharp ? "#define SP_SHARP\n" : "", look->glsl, main_text, NULL);
    g_autofree char *log = NULL;
    pass->program = sp_program_link(vertex, fragment, &log);
    return pass->program || sp_fail_run(error, "the driver cannot compile this look: %s", log);
}

SpSource *sp_look_source_new(const SpLook *look, GError **error)
{
    bool is_smooth = look->kind == SP_LOOK_SMOOTH;
    LookSource *self = g_new(LookSource, 1);
    *self = (LookSource){
        .source = {.draw = draw,
                   .free = look_source_free,
                   .reads_time = true,
                   .reads_colors = is_smooth},
        .look = look,
        .packed = g_byte_array_new(),
    };
    g_autoptr(SpSource) source = &self->source;
    if (!compile(look, is_smooth ? "passes/field.glsl" : "passes/tone.glsl", &self->field, error) ||
        (is_smooth && !compile(look, "passes/paint.glsl", &self->paint, error)))
        return NULL;
    return g_steal_pointer(&source);
}
