// One frame of a job, or a band of its rows, in two stages: shading, on the renderer's thread, and
// the finish, on any.
#pragma once

#include "job/timeline.h"
#include "render/predictor.h"

// The job and the loop outlive it.
typedef struct {
    const SpJob *job;
    const SpLoop *loop;
    int index;
    int top_px, bottom_px; // rows of the job's picture
    bool is_lossy;         // it goes into a lossy video, so it need not be exact
} SpFrame;

// What the source is asked for to shade the frame. It points to `frame`.
SpShot sp_frame_shot(const SpFrame *frame);

// Shades it, with its fade, motion blur and supersampling. Jobs that differ only in their inks or
// encoding can share the result.
SpPlane *sp_frame_shade(SpRenderer *renderer, const SpFrame *frame, GError **error);

typedef struct SpTweener SpTweener;

// What the earlier frames of one job and loop have shown. Zero-initialise it.
typedef struct {
    SpPredictor *layers[2]; // outgoing and incoming
    int next_index;
    SpTweener *tweener;
} SpFrameMemory;

void sp_frame_memory_clear(SpFrameMemory *memory);

// The same, but a lossy frame is predicted in part; see predictor.h and tweener.h. Ask for
// frames in rising order. Any that were skipped are shaded too, so the result is always the same.
SpPlane *sp_frame_shade_next(SpRenderer *renderer, const SpFrame *frame, SpFrameMemory *memory,
                             GError **error);

// Lets the device start on the frame that will be shaded next.
void sp_frame_prepare(SpRenderer *renderer, const SpFrame *frame);

// Whether two frames of one scene (see sp_scene_key) can share what is shaded.
bool sp_frames_shade_alike(const SpFrame *a, const SpFrame *b);

SpPicture sp_frame_finish(const SpFrame *frame, SpPlane *shaded);
