// Arithmetic in text: the condition of an #if, or a buffer's size such as "floor($WIDTH / 4.0)".
#pragma once

#include <glib.h>
#include <stdbool.h>

// `variables` has the text of a number under each name. Without it, division drops the remainder,
// as the preprocessor's does. Returns false for a formula that has no value.
bool sp_formula_evaluate(const char *formula, GHashTable *variables, double *result);
