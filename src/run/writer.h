// Writes those of an output's files that a run has to make.
#pragma once

#include "run/frames.h"
#include "run/result.h"
#include "run/stamp.h"

typedef struct {
    const SpOutput *output;
    SpResult *result;
    int first, end;       // frames
    GByteArray *is_fresh; // for each frame of a sequence from `first` on; NULL if none is
    SpTools tools;
    char *scene; // a GRefString; see sp_scene_key
    int quality;
    bool keeps_draft; // its one file goes to the result, instead of into place
    SpSink *meter;    // takes every frame of the loop; or NULL
    SpFile *trial;    // with --max-size, the latest file, which waits to be judged
} SpWriter;

void sp_writer_clear(SpWriter *writer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SpWriter, sp_writer_clear)

// The track that feeds its encoders. A file is opened with its first picture.
SpTrack sp_writer_track(SpWriter *writer);

// Puts a finished file in place or keeps it as the draft, and counts it. Any thread may call it.
bool sp_writer_deliver(SpWriter *writer, SpFile **file, GError **error);
