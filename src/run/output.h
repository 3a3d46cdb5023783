// One name given to -o: what it is to hold. A run does not change it; see run/result.h.
#pragma once

#include "encode/format.h"
#include "job/names.h"
#include "job/request.h"
#include "job/timeline.h"

typedef enum {
    SP_SHAPE_STILL,
    SP_SHAPE_SEQUENCE, // a still for each frame: numbered files, or one after another in a pipe
    SP_SHAPE_ANIMATION,
} SpShape;

typedef struct {
    SpJob job; // its loop is never UNSAID, and its card belongs to the output
    char *path;
    SpSequenceName name;
    const SpFormat *format;
    SpShape shape;
    bool is_stream;   // standard output, a device or a named pipe
    bool is_named;    // -o gave its whole name, with no placeholder or frame number
    SpShard shard;    // the part of a sequence's frames that is this run's
    int item;         // its place in a batch
    bool is_measured; // an animation whose frames also go to a meter; see SpDrafting
} SpOutput;

// An empty array of SpOutput, which frees its items.
GArray *sp_outputs_new(void);

// How a name was given.
typedef struct {
    const char *format;   // for a name whose extension does not pick one, or NULL
    bool is_literal;      // it is a value of -o, as typed
    bool is_beside_video; // so a format that can be a still or an animation is the poster
} SpNaming;

// Whether any value of -o is a video.
bool sp_request_has_video(const SpRequest *request);

// Resolves and checks the job, and that the format can hold it, then appends the output.
bool sp_outputs_add(GArray *outputs, const SpJob *job, const char *path, SpNaming naming,
                    GError **error);

static inline SpOutput *sp_output_at(const GArray *outputs, guint index)
{
    return &g_array_index(outputs, SpOutput, index);
}

// Whether, at this quality, its frames need only be well within a video codec's error.
bool sp_output_is_lossy_video(const SpOutput *output, int quality);

// The frames in its range; 0 if that depends on its loop, and `loop` is NULL or not planned.
int sp_output_frames(const SpOutput *output, const SpLoop *loop);

// For a file of `frames` frames. The stamp is left blank.
SpEncoding sp_output_encoding(const SpOutput *output, int frames);

// Where a shard's part of `count` things starts, and ends.
void sp_shard_range(SpShard shard, int count, int *first, int *end);
