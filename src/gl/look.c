#include "gl/look.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/simd.h"
#include "frame/ramp.h"
#include "gl/draw.h"
#include "gl/image.h"
#include "glsl/library.h"
#include "job/flow.h"

// The look compiled for one clear side, with or without a background and the user's colours.
typedef struct {
    GLuint field, ramp; // an ink look has only the first
    GLuint paint, hues; // a sharp look's paint gives only tones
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

enum { RAMP_SIDE = 128 }; // sp_ramp_side in passes/ramp.glsl
enum { COLOR_UNIT = 1 };  // holds the ramp or the image

typedef struct {
    SpSource source;
    const SpLook *look;
    Programs compiled[SP_CLEAR_COUNT][2][2]; // each when it is first needed
    Programs *programs;                      // those in use
    SpTarget field, ramp, paint;
    Scene shaded;  // what the field's target holds
    Paints mixed;  // what the ramp's target holds
    SpRamp *table; // a sharp look's ramp
    Paints tabled; // what that holds
    SpImageTexture image;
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

static bool compile(const SpLook *look, const SpShot *shot, const char *main_file,
                    const char *defines, GLuint *program, GError **error)
{
    if (*program)
        return true;
    g_autofree char *vertex = sp_glsl_builtin("passes/corner.vert", error);
    g_autofree char *main_text = vertex ? sp_glsl_builtin(main_file, error) : NULL;
    if (!main_text)
        return false;
    g_autofree char *fragment = g_strdup_printf(
        "#define SP_FIXED\n#define SP_CLEAR %d\n#define SP_HAS_BACKGROUND %d\n"
        "#define SP_IS_RECOLORED %d\n%s%s%s",
        shot->clear, shot->has_background, shot->is_recolored, defines, look->glsl, main_text);
    g_autofree char *log = NULL;
    *program = sp_program_link(vertex, fragment, &log);
    return *program || sp_fail_run(error, "the driver cannot compile this look: %s", log);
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

static bool shade_field(LookSource *self, const SpShot *shot, GError **error)
{
    Scene scene = scene_of(shot);
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): a Scene has no padding
    if (memcmp(&scene, &self->shaded, sizeof scene) == 0)
        return true;
    glBindTexture(GL_TEXTURE_2D, 0);
    if (!start_pass(self->look, self->programs->field, &self->field, &scene, error))
        return false;
    sp_draw();
    self->shaded = scene;
    return true;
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

static bool mix_ramp(LookSource *self, const SpShot *shot, const Paints *paints, GError **error)
{
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): Paints has no padding
    if (memcmp(paints, &self->mixed, sizeof *paints) == 0)
        return true;
    if (!compile(self->look, shot, "passes/mix.glsl", "", &self->programs->ramp, error))
        return false;
    use_paints(self->programs->ramp, paints);
    if (!sp_target_bind(&self->ramp, (SpSize){RAMP_SIDE, RAMP_SIDE}, error))
        return false;
    glBindTexture(GL_TEXTURE_2D, 0);
    sp_draw();
    self->mixed = *paints;
    return true;
}

static bool paint(LookSource *self, GLuint program, const SpShot *shot, GError **error)
{
    Scene scene = scene_of(shot);
    Paints paints = paints_of(shot);
    if (!start_pass(self->look, program, &self->paint, &scene, error))
        return false;
    use_paints(program, &paints);
    glUniform1i(glGetUniformLocation(program, "sp_ramp"), COLOR_UNIT);
    glActiveTexture(GL_TEXTURE0 + COLOR_UNIT);
    glBindTexture(GL_TEXTURE_2D, self->ramp.texture);
    if (self->look->image)
        sp_image_texture_use(&self->image, program, COLOR_UNIT);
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

// Reads the target that was drawn last.
static SpPlane *read_plane(LookSource *self, SpPlaneFormat format, SpRect rect, GError **error)
{
    g_byte_array_set_size(self->packed, rect.width * rect.height * 4);
    if (!sp_read_pixels((SpSize){rect.width, rect.height}, self->packed->data, error))
        return NULL;
    SpPlane *plane = sp_plane_new(format, rect);
    unpack(self->packed->data, plane);
    return plane;
}

static bool choose_programs(LookSource *self, const SpShot *shot, GError **error)
{
    Programs *programs = &self->compiled[shot->clear][shot->has_background][shot->is_recolored];
    if (programs != self->programs) {
        self->programs = programs;
        self->shaded = (Scene){0};
        self->mixed = self->tabled = (Paints){0};
    }
    const char *file = self->look->kind == SP_LOOK_INK ? "passes/tone.glsl" : "passes/field.glsl";
    return compile(self->look, shot, file, "", &programs->field, error);
}

static SpPlane *draw(SpSource *source, const SpShot *shot, GError **error)
{
    LookSource *self = (LookSource *)source;
    if (!choose_programs(self, shot, error) || !shade_field(self, shot, error))
        return NULL;
    if (self->look->kind == SP_LOOK_INK)
        return read_plane(self, SP_PLANE_TONE, shot->rect, error);
    Paints paints = paints_of(shot);
    if (!compile(self->look, shot, "passes/paint.glsl", "", &self->programs->paint, error))
        return NULL;
    bool reads_ramp = glGetUniformLocation(self->programs->paint, "sp_ramp") >= 0;
    if ((reads_ramp && !mix_ramp(self, shot, &paints, error)) ||
        !paint(self, self->programs->paint, shot, error))
        return NULL;
    return read_plane(self, SP_PLANE_RGB16, shot->rect, error);
}

static SpPlane *read_ramp(LookSource *self, const SpShot *shot, const Paints *paints,
                          GError **error)
{
    return mix_ramp(self, shot, paints, error)
               ? read_plane(self, SP_PLANE_RGB16, (SpRect){0, 0, RAMP_SIDE, RAMP_SIDE}, error)
               : NULL;
}

static bool fill_table(LookSource *self, const SpShot *shot, GError **error)
{
    Paints paints = paints_of(shot), cover = paints;
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): Paints has no padding
    if (memcmp(&paints, &self->tabled, sizeof paints) == 0)
        return true;
    cover.draws_alpha = 1;
    bool is_opaque = !shot->has_background || shot->ground.a == UINT8_MAX;
    g_autoptr(SpPlane) alphas = is_opaque ? NULL : read_ramp(self, shot, &cover, error);
    g_autoptr(SpPlane) colors = is_opaque || alphas ? read_ramp(self, shot, &paints, error) : NULL;
    if (!colors)
        return false;
    sp_ramp_fill(self->table, colors, alphas);
    self->tabled = paints;
    return true;
}

// Where the shot asks for every pixel, those of one speck share a sample, up to three each way.
static int sample_side(const SpLook *look, const SpShot *shot)
{
    int speck_px = MAX((int)lround(sp_look_value(look, "speck", false) * shot->dpr), 1);
    return shot->step_px > 1 ? 1 : speck_px % 2 == 0 ? 2 : speck_px % 3 == 0 ? 3 : 1;
}

// The grid of at least `least_step_px` that a sharp look's paint reads its field from, with a
// sample to spare all round.
static SpShot field_under(const SpLook *look, const SpShot *shot, int least_step_px)
{
    SpShot field = *shot;
    field.step_px = MAX(sp_look_grid_step_px(look, shot->size_px.height), least_step_px);
    field.jitter_px = (SpPoint){0};
    double scale = (double)shot->step_px / field.step_px;
    field.rect =
        (SpRect){(int)floor(shot->rect.x * scale) - 1, (int)floor(shot->rect.y * scale) - 1,
                 (int)(shot->rect.width * scale) + 4, (int)(shot->rect.height * scale) + 4};
    return field;
}

static bool paint_quads(LookSource *self, const SpShot *quads, const char *part, GLuint *program,
                        uint8_t *bytes, GError **error)
{
    return compile(self->look, quads, "passes/sharp.glsl", part, program, error) &&
           paint(self, *program, quads, error) && sp_read_pixels(self->paint.size, bytes, error);
}

static SpPlane *draw_sharp(SpSource *source, const SpShot *shot, GError **error)
{
    LookSource *self = (LookSource *)source;
    int side = sample_side(self->look, shot);
    SpShot quads = *shot;
    quads.step_px *= 2 * side;
    quads.rect = sp_quads_cover(shot->rect, side);
    SpShot field = field_under(self->look, &quads, quads.step_px / 2);
    if (!choose_programs(self, shot, error) || !fill_table(self, shot, error) ||
        !shade_field(self, &field, error))
        return NULL;
    guint size = quads.rect.width * quads.rect.height * 4;
    uint8_t *tones = g_byte_array_set_size(self->packed, 2 * size)->data, *hues = tones + size;
    if (!paint_quads(self, &quads, "#define SP_PART 0\n", &self->programs->paint, tones, error) ||
        (self->table->has_hues &&
         !paint_quads(self, &quads, "#define SP_PART 1\n", &self->programs->hues, hues, error)))
        return NULL;
    return sp_ramp_apply(self->table, &(SpQuads){quads.rect, side, tones, hues}, shot->rect);
}

static SpPlane *draw_image(SpSource *source, const SpShot *shot, GError **error)
{
    LookSource *self = (LookSource *)source;
    const SpLook *look = self->look;
    Programs *programs = self->programs = &self->compiled[0][0][0];
    SpShot field = field_under(look, shot, shot->step_px);
    // An image that nothing flows through is spared compiling and shading the field.
    if (sp_look_is_still(look))
        self->shaded = scene_of(&field);
    else if (!compile(look, shot, "passes/field.glsl", "", &programs->field, error))
        return NULL;
    g_autoptr(SpPlane) plane = sp_plane_new(SP_PLANE_RGBA8, shot->rect);
    bool ok = shade_field(self, &field, error) &&
              sp_image_texture_update(&self->image, look, shot, error) &&
              compile(look, shot, "passes/picture.glsl", "", &programs->paint, error) &&
              paint(self, programs->paint, shot, error) &&
              sp_read_pixels(self->paint.size, plane->data, error);
    return ok ? g_steal_pointer(&plane) : NULL;
}

static void look_source_free(SpSource *source)
{
    LookSource *self = (LookSource *)source;
    for (int i = 0; i < SP_CLEAR_COUNT * 4; i++) {
        const Programs *programs = &self->compiled[i / 4][i / 2 % 2][i % 2];
        glDeleteProgram(programs->field);
        glDeleteProgram(programs->ramp);
        glDeleteProgram(programs->paint);
        glDeleteProgram(programs->hues);
    }
    sp_target_clear(&self->field);
    sp_target_clear(&self->ramp);
    sp_target_clear(&self->paint);
    sp_image_texture_clear(&self->image);
    g_byte_array_unref(self->packed);
    g_free(self->table);
    g_free(self);
}

SpSource *sp_look_source_new(const SpLook *look)
{
    bool is_smooth = look->kind == SP_LOOK_SMOOTH;
    LookSource *self = g_new(LookSource, 1);
    *self = (LookSource){
        .source = {.draw = look->image      ? draw_image
                           : look->is_sharp ? draw_sharp
                                            : draw,
                   .free = look_source_free,
                   .reads_time = !sp_look_is_still(look),
                   .reads_colors = is_smooth},
        .look = look,
        .table = look->is_sharp ? g_new(SpRamp, 1) : NULL,
        .packed = g_byte_array_new(),
    };
    return &self->source;
}
