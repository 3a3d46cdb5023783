// The uniforms that get their values from the shot: time, resolution, pointer and so on.
#pragma once

#include "gl/source.h"

typedef enum {
    SP_AUTO_NONE,
    SP_AUTO_TIME,
    SP_AUTO_PHASE,
    SP_AUTO_FRAME,
    SP_AUTO_DATE,
    SP_AUTO_TIME_DELTA,
    SP_AUTO_FRAME_RATE,
    SP_AUTO_RESOLUTION,
    SP_AUTO_SURFACE_SIZE,
    SP_AUTO_DPR,
    SP_AUTO_POINTER,
    SP_AUTO_POINTER_PX,
    SP_AUTO_SHADERTOY_MOUSE,
    SP_AUTO_SEED,
    SP_AUTO_SAMPLE_RATE,
    // sp_automatic_value() does not give these, which depend on the program.
    SP_AUTO_COLORS,
    SP_AUTO_COLOR_COUNT,
    SP_AUTO_IMAGE_SIZE,
} SpAutomatic;

SpAutomatic sp_automatic_find(const char *uniform);
const char *sp_automatic_help(SpAutomatic kind);

// The sampler whose size a uniform would give, such as u_tex0 for u_tex0Resolution; or NULL.
char *sp_automatic_sampler(const char *uniform, int element);

// `size_px` is that of what the pass draws: the frame, or a buffer.
void sp_automatic_value(SpAutomatic kind, const SpShot *shot, SpSize size_px, double value[4]);

// The number of the last frame that starts at or before the shot's time, counted from time 0.
double sp_shot_frame(const SpShot *shot);

// The value of a formula of $TIME, $WIDTH and so on. One that has none is an input error.
bool sp_shot_evaluate(const SpShot *shot, const char *formula, double *value, GError **error);

// Whether a formula has a variable that follows the same thing as such a uniform.
bool sp_formula_reads(const char *formula, SpAutomatic kind);
