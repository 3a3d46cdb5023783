// File names that clash: two outputs for one file, and files left from a longer sequence.
#pragma once

#include "run/output.h"
#include "run/result.h"

// Refuses two outputs that would write one file. Their places come back in `clash`.
bool sp_outputs_check_names(const GArray *outputs, guint clash[2], GError **error);

typedef struct {
    SpResult *result; // of its sequence
    char *path;
} SpLeftover;

// An array of SpLeftover: the files that are stamped as frames past the end of their sequences.
GArray *sp_outputs_find_leftovers(const GArray *outputs, const GArray *results);
