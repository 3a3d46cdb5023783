// One uniform that a compiled shader reads, and its value.
#pragma once

#include "gl/draw.h"
#include "gl/shader/automatic.h"
#include "glsl/plan.h"
#include "glsl/value.h"

typedef struct {
    GLenum code;
    const char *name;
    SpScalar scalar;
    int components; // 0 for a sampler
} SpUniformType;

typedef struct {
    char *name;        // as the user wrote it, without "[0]"
    char *linked_name; // as the driver knows it, also without "[0]"
    const SpUniformType *type;
    int length; // as declared; 1 unless it is an array
    int used;   // how many elements the driver kept
    bool is_array;
    bool has_length; // its declaration gives the length as a number
    int first_unit;  // of a sampler: its first element's texture unit
    SpAutomatic automatic;
    double *numbers; // NaN where nothing has set them
    char **formulas; // for each of the numbers, the formula that gives it, or NULL
    // For a uniform that --colors fills:
    double *own_colors; // its numbers when there are none, or NULL
    int color_place;    // in its pass's list, from 1; 0 if it takes them all
} SpUniform;

// The program's active uniforms, as SpUniform.
GArray *sp_uniforms_list(GLuint program, const SpOutline *outline);

// Applies one NAME=VALUE, if it names the uniform or an element of it. `has_colors` is set if the
// value was given as colours.
bool sp_uniform_assign(SpUniform *uniform, const char *assignment, bool is_linear, bool *has_colors,
                       GError **error);

bool sp_uniform_is_set(const SpUniform *uniform);

// Works out the numbers that have formulas.
bool sp_uniform_evaluate(SpUniform *uniform, const SpShot *shot, GError **error);

// Whether it, or a formula in it, follows what such a uniform does.
bool sp_uniform_reads(const SpUniform *uniform, SpAutomatic kind);

// The option that would set it, with a stand-in for the value: "--set uOffset=X,Y".
char *sp_uniform_option(const SpUniform *uniform);

// Sets one element from as many of the numbers as it holds.
void sp_uniform_store(SpUniform *uniform, int element, const double value[4]);

// The arguments of its constructor in GLSL, or NULL if its numbers may change from frame to frame.
// Colours count as changing, or each palette of a batch would compile again. Their count does not.
char *sp_uniform_constant(const SpUniform *uniform);

// Hands the numbers, or the texture units, to the current program, if that reads them.
void sp_uniform_upload(const SpUniform *uniform, GLuint program);
