// What each frame of a job shows. A position counts frames from 0, and may lie between them.
#pragma once

#include "frame/fade.h"
#include "job/job.h"
#include "job/moment.h"

typedef enum {
    SP_METHOD_NONE,
    SP_METHOD_NATIVE,    // a built-in look drifts round a circle
    SP_METHOD_PHASE,     // the shader loops itself on u_phase
    SP_METHOD_STILL,     // the shader does not read the time
    SP_METHOD_PERIOD,    // the range is a whole number of the shader's periods
    SP_METHOD_CROSSFADE, // the last frames fade into those that come before the first
    SP_METHOD_DISSOLVE,  // the same, cell by cell
    SP_METHOD_PINGPONG,
} SpLoopMethod;

// How the end of a range meets its start. Position 0 is the same under every method.
typedef struct {
    SpLoopMethod method;
    int frames;
    double period_s; // PERIOD
    int periods;
    int fade_frames;    // CROSSFADE and DISSOLVE
    bool holds_at_zero; // the shader is not sound before time 0, so a fade waits there
    SpWipe wipe;
    SpCells cells; // DISSOLVE
} SpLoop;

const char *sp_loop_method_name(SpLoopMethod method);

SpMoment sp_timeline_moment(const SpJob *job, const SpLoop *loop, double position);

// The moment at a time of the unlooped animation. Before the range, the pointer and phase wait.
SpMoment sp_timeline_at(const SpJob *job, const SpLoop *loop, double time_s);

// How far frame `index` is through the fade, for samples `step_px` apart, and the moment that is
// fading in. The fade points to `loop`.
SpFade sp_timeline_fade(const SpLoop *loop, int index, int step_px);
SpMoment sp_timeline_incoming(const SpJob *job, const SpLoop *loop, double position);

SpPalette sp_timeline_colors(const SpJob *job, const SpLoop *loop, int index);
