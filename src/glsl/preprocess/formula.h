// Arithmetic in text: the condition of an #if, or a buffer's size such as "floor($WIDTH / 4.0)".
#pragma once

#include <glib.h>
#include <stdbool.h>

// `variables` maps each name to a number as text. If it is NULL, the formula is an #if condition,
// and division drops the remainder. Returns false for a bad formula or a result that is not finite.
bool sp_formula_evaluate(const char *formula, GHashTable *variables, double *result);
