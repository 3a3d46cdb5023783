// The part of an output that a run has yet to make, and the encoders that write its files.
#pragma once

#include "run/file.h"
#include "run/stamp.h"

typedef struct {
    SpOutput *output;
    int first, end;       // frames
    GByteArray *is_fresh; // for each frame of a sequence from `first` on; NULL if none is
    SpTools tools;
    char *scene; // see sp_scene_key
    int quality;
} SpOrder;

bool sp_order_needs(const SpOrder *order, int index);

// An encoder for the file that starts with frame `index`. The file is opened with its first
// picture, and put in place when the encoder finishes.
SpEncoder *sp_order_open(const SpOrder *order, int index);

// Puts a finished file in place, or takes it as a draft, and counts it. Any thread may call it.
bool sp_order_deliver(SpOutput *output, SpFile **file, GError **error);
