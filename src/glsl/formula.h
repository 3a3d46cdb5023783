// The size of a buffer, as ISF writes it: "floor($WIDTH / 4.0)".
#pragma once

#include "glsl/plan.h"

// Takes each formula from a JSON string or number. Anything else leaves the frame's size.
void sp_buffer_set_size(SpBuffer *buffer, const json_t *width, const json_t *height);

// Works a formula out. `variables` has the text of a number under each name.
bool sp_formula_evaluate(const char *formula, GHashTable *variables, double *result,
                         GError **error);
