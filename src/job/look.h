// What is drawn: a built-in look with its parameters set, or a user's shader with its values.
#pragma once

#include "color/palette.h"
#include "glsl/shader.h"
#include "image/artwork.h"
#include "job/parameter.h"

typedef enum { SP_LOOK_INK, SP_LOOK_SMOOTH, SP_LOOK_SHADER, SP_LOOK_IMAGE } SpLookKind;

typedef struct {
    SpLookKind kind;
    // A checksum of a shader's text and inputs, or of a built-in look's name and parameters. The
    // render revision stands for the rest of a built-in look.
    char *digest;

    // A built-in look.
    char *glsl;         // a fragment shader that lacks only main(); see docs/looks.md
    GArray *parameters; // of SpParameter
    SpPalette colors;
    GStrv color_names;
    double grid_rows; // what its field needs in the frame's height; 0 for every pixel
    bool is_sharp;    // it is painted at every pixel, and only its field is on that grid
    SpArtwork *image; // what an image look shows

    // A user's shader.
    SpShader *shader;
    GPtrArray *values; // NAME=VALUE
} SpLook;

// From the "look" value of a built-in preset. `values` holds NAME=VALUE strings; the later wins.
SpLook *sp_look_new_builtin(const json_t *definition, const GPtrArray *values, GError **error);
SpLook *sp_look_new_image(const char *path, const GPtrArray *values, GError **error);
SpLook *sp_look_new_shader(const SpShaderRequest *request, GPtrArray *values, GError **error);
void sp_look_free(SpLook *look);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpLook, sp_look_free)

// The distance between the samples of its field, in a frame of this height.
int sp_look_grid_step_px(const SpLook *look, int height_px);

const char *sp_look_kind_name(const SpLook *look);

// The value of a parameter, or 0 if the look has none of that name.
double sp_look_value(const SpLook *look, const char *name, bool is_recolored);

// Whether it is a shader or an image, whose colours are the user's own. Such a look knows nothing
// of grounds and inks, so it is faded to make room, and printed by matching its colours.
bool sp_look_is_users(const SpLook *look);

// Whether it is an image that nothing flows through, and so the same at every moment.
bool sp_look_is_still(const SpLook *look);

// Whether it sprays its colours in specks, as `grain` does.
bool sp_look_has_specks(const SpLook *look);

// Whether it is an image that is shown whole, rather than cropped to fill the frame.
bool sp_look_is_contained(const SpLook *look);
