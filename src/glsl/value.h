// The value of a uniform, as --set gives it.
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "color/color.h"

typedef enum { SP_SCALAR_FLOAT, SP_SCALAR_INT, SP_SCALAR_UINT, SP_SCALAR_BOOL } SpScalar;

typedef struct {
    SpScalar scalar;
    int components;
    bool is_linear; // a colour is given in linear light, as THREE.Color gives it
} SpValueType;

// Parses any number of values of the type into an array of doubles, one for each component:
// "0.5", "1, 0, 0", "vec2(1, 2)", "[[1, 2], [3, 4]]", "true", or colours for a vec3 or vec4.
// `has_colors` is set if the text gave colours.
GArray *sp_value_parse(const char *text, SpValueType type, bool *has_colors, GError **error);

// Respells a value so that equal ones compare equal, such as "1" and "1.0", or "red" and "#f00".
char *sp_value_normalize(const char *text);

void sp_value_from_color(SpColor color, bool is_linear, double rgba[4]);

// The same value as a list of formulas, one for each component; NULL unless it has a $VARIABLE.
GStrv sp_value_formulas(const char *text);
