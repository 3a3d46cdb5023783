#include "gl/look.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/simd.h"
#include "gl/draw.h"
#include "glsl/library.h"
#include "job/flow.h"

// The look compiled for one clear side, with or without a background and the user's colours.
typedef struct {
    GLuint field, ramp, paint; // an ink look has only the first
} Programs;

// The values of the uniforms in passes/prelude.glsl and passes/grid.glsl.
typedef struct {
    float aspect, pixel, dpr, seed[4], pointer[3], flow[2], grid[4];
    int is_recolored;
    SpSize size;
} Scene;

// The values of the uniforms in passes/ramp.glsl and passes/mixing.glsl.
typedef struct {
    float colors[SP_PALETTE_MAX][3], color_count, background[4], draws_alpha;
} Paints;

enum { RAMP_SIDE = 128, RAMP_UNIT = 1 }; // the side is sp_ramp_side in passes/ramp.glsl

typedef struct {
    SpSource source;
    const SpLook *look;
    Programs compiled[SP_CLEAR_COUNT][2][2]; // each when it is first needed
    const Programs *programs;                // those in use
    SpTarget field, ramp, paint;
    Scene shaded; // what the field's target holds
    Paints mixed; // what the ramp's target holds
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

static bool start_pass(const SpLook *look, GLuint program, SpTarget *target, const Scene *scene,
                       GError **error)
{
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
    return sp_target_bind(target, scene->size, error);
}

static bool shade_field(LookSource *self, const Scene *scene, GError **error)
{
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): a Scene has no padding
    if (memcmp(scene, &self->shaded, sizeof *scene) == 0)
        return true;
    glBindTexture(GL_TEXTURE_2D, 0);
    if (!start_pass(self->look, self->programs->field, &self->field, scene, error))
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

static void store_rgb(SpColor color, float rgb[3])
{
    rgb[0] = (float)color.r / UINT8_MAX;
    rgb[1] = (float)color.g / UINT8_MAX;
    rgb[2] = (float)color.b / UINT8_MAX;
}

static Paints paints_of(const SpShot *shot)
{
    Paints paints = {
        .color_count = (float)shot->colors.count,
        .background[3] = (float)shot->ground.a / UINT8_MAX,
        .draws_alpha = shot->draws_alpha,
    };
    store_rgb(shot->ground, paints.background);
    for (int i = 0; i < shot->colors.count; i++)
        store_rgb(shot->colors.colors[i], paints.colors[i]);
    return paints;
}

static void use_paints(GLuint program, const Paints *paints)
{
    glUseProgram(program);
    glUniform3fv(glGetUniformLocation(program, "u_colors"), SP_PALETTE_MAX, paints->colors[0]);
    glUniform1f(glGetUniformLocation(program, "u_color_count"), paints->color_count);
    glUniform4fv(glGetUniformLocation(program, "u_background"), 1, paints->background);
    glUniform1f(glGetUniformLocation(program, "sp_draws_alpha"), paints->draws_alpha);
}

static bool mix_ramp(LookSource *self, const Paints *paints, GError **error)
{
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): Paints has no padding
    if (memcmp(paints, &self->mixed, sizeof *paints) == 0)
        return true;
    use_paints(self->programs->ramp, paints);
    if (!sp_target_bind(&self->ramp, (SpSize){RAMP_SIDE, RAMP_SIDE}, error))
        return false;
    glBindTexture(GL_TEXTURE_2D, 0);
    sp_draw();
    self->mixed = *paints;
    return true;
}

static bool paint(LookSource *self, const Scene *scene, const SpShot *shot, GError **error)
{
    Paints paints = paints_of(shot);
    GLuint program = self->programs->paint;
    if (!mix_ramp(self, &paints, error) ||
        !start_pass(self->look, program, &self->paint, scene, error))
        return false;
    use_paints(program, &paints);
    glUniform1i(glGetUniformLocation(program, "sp_ramp"), RAMP_UNIT);
    glActiveTexture(GL_TEXTURE0 + RAMP_UNIT);
    glBindTexture(GL_TEXTURE_2D, self->ramp.texture);
    GLint filter = self->look->is_sharp ? GL_LINEAR : GL_NEAREST;
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glActiveTexture(GL_TEXTURE0);
    const Scene *field = &self->shaded;
    glUniform2f(glGetUniformLocation(program, "sp_field_size"), (float)field->size.width,
                (float)field->size.height);
    glUniform4fv(glGetUniformLocation(program, "sp_field_grid"), 1, field->grid);
    glBindTexture(GL_TEXTURE_2D, self->field.texture);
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

static bool compile(const SpLook *look, const SpShot *shot, const char *main_file, GLuint *program,
                    GError **error)
{
    if (*program)
        return true;
    g_autofree char *vertex = sp_glsl_builtin("passes/corner.vert", error);
    g_autofree char *main_text = vertex ? sp_glsl_builtin(main_file, error) : NULL;
    if (!main_text)
        return false;
    g_autofree char *fragment = g_strdup_printf(
        "#define SP_FIXED\n#define SP_CLEAR %d\n#define SP_HAS_BACKGROUND %d\n"
        "#define SP_IS_RECOLORED %d\n%s%s",
        shot->clear, shot->has_background, shot->is_recolored, look->glsl, main_text);
    g_autofree char *log = NULL;
    *program = sp_program_link(vertex, fragment, &log);
    return *program || sp_fail_run(error, "the driver cannot compile this look: %s", log);
}

static bool choose_programs(LookSource *self, const SpShot *shot, GError **error)
{
    Programs *programs = &self->compiled[shot->clear][shot->has_background][shot->is_recolored];
    if (programs != self->programs) {
        self->programs = programs;
        self->shaded = (Scene){0};
        self->mixed = (Paints){0};
    }
    if (self->look->kind == SP_LOOK_INK)
        return compile(self->look, shot, "passes/tone.glsl", &programs->field, error);
    return compile(self->look, shot, "passes/field.glsl", &programs->field, error) &&
           compile(self->look, shot, "passes/mix.glsl", &programs->ramp, error) &&
           compile(self->look, shot, "passes/paint.glsl", &programs->paint, error);
}

static SpPlane *draw(SpSource *source, const SpShot *shot, GError **error)
{
    LookSource *self = (LookSource *)source;
    bool is_smooth = self->look->kind == SP_LOOK_SMOOTH;
    SpShot field_shot = field_shot_of(self->look, shot);
    Scene field = scene_of(&field_shot), scene = scene_of(shot);
    g_byte_array_set_size(self->packed, scene.size.width * scene.size.height * 4);
    if (!choose_programs(self, shot, error) || !shade_field(self, &field, error) ||
        (is_smooth && !paint(self, &scene, shot, error)) ||
        !sp_read_pixels(scene.size, self->packed->data, error))
        return NULL;
    SpPlane *plane = sp_plane_new(is_smooth ? SP_PLANE_RGB16 : SP_PLANE_TONE, shot->rect);
    unpack(self->packed->data, plane);
    return plane;
}

static void look_source_free(SpSource *source)
{
    LookSource *self = (LookSource *)source;
    for (int i = 0; i < SP_CLEAR_COUNT * 4; i++) {
        const Programs *programs = &self->compiled[i / 4][i / 2 % 2][i % 2];
        glDeleteProgram(programs->field);
        glDeleteProgram(programs->ramp);
        glDeleteProgram(programs->paint);
    }
    sp_target_clear(&self->field);
    sp_target_clear(&self->ramp);
    sp_target_clear(&self->paint);
    g_byte_array_unref(self->packed);
    g_free(self);
}

SpSource *sp_look_source_new(const SpLook *look)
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
    return &self->source;
}
