// One frame of a job, or a band of its rows, in two steps: shading, on the studio's thread, and
// the finish, on any.
#pragma once

#include "job/timeline.h"
#include "run/studio.h"

// The job and the loop outlive it.
typedef struct {
    const SpJob *job;
    const SpLoop *loop;
    int index;
    int top_px, bottom_px; // rows of the job's picture
} SpFrame;

// A shot of the whole frame at the job's own step. It points to `frame`.
SpShot sp_frame_shot(const SpFrame *frame);

// Shades it, with its fade, motion blur and supersampling. Jobs that differ only in their inks or
// encoding can share the result.
SpPlane *sp_frame_shade(SpStudio *studio, const SpFrame *frame, GError **error);

// Lets the device start on the frame that will be shaded next.
void sp_frame_prepare(SpStudio *studio, const SpFrame *frame);

// `screen` is the studio's screen for the job.
SpPicture sp_frame_finish(const SpFrame *frame, const SpScreen *screen, SpPlane *shaded);
