// Names that meet: two outputs for one file, and files that bear the names of a sequence's frames.
#pragma once

#include "run/output.h"

// Refuses two outputs that would write one file. Their places come back in `clash`.
bool sp_outputs_check_names(const GArray *outputs, guint clash[2], GError **error);

typedef struct {
    SpOutput *output;
    char *path;
} SpLeftover;

// An array of SpLeftover: the files that are stamped as frames past the end of their sequences.
GArray *sp_outputs_find_leftovers(const GArray *outputs);
