// A source shades any rectangle of any moment, in any order. This header needs no GL.
#pragma once

#include "color/palette.h"
#include "frame/tiles.h"
#include "job/clear.h"
#include "job/moment.h"

// Sample (i, j) lies at ((i + 0.5) * step_px, (j + 0.5) * step_px) + jitter_px from the top left of
// the frame. A rectangle is in samples, may reach past the frame, and has sides of at most
// SP_MAX_SHOT_SIDE.
enum { SP_MAX_SHOT_SIDE = 8192 };
typedef struct {
    SpMoment moment;
    SpSize size_px; // of the whole frame
    double dpr;
    SpRate fps;
    double speed; // multiplies the time that a user's shader sees; 0 stands for 1
    int step_px;
    SpPoint jitter_px;
    SpRect rect;
    SpTiles tiles;  // the samples that are needed; a source may leave the others undefined
    bool is_sparse; // the samples are single pixels of the frame, so derivatives are per pixel
    uint32_t seed;
    SpPalette colors;  // as many as were given; empty for a user's shader that was given none
    bool is_recolored; // the colours are the user's, not the look's own

    // What the picture rests on. A shader's transparency is laid over it unless that is kept. Over
    // a transparent one, a smooth look's colours are premultiplied by their alpha.
    SpColor ground;
    bool has_background; // the user chose the ground; or else a look rests on its first colour
    bool draws_alpha; // a smooth look gives that alpha, in all three channels, instead of colours
    SpClear clear;

    // For replaying feedback: the moment at any time, before the range too.
    SpMoment (*moment_at)(const void *timeline, double time_s);
    const void *timeline;
} SpShot;

typedef struct SpSource SpSource;
struct SpSource {
    // TONE from an ink look, RGB16 from a smooth look, RGBA8 from a sharp one, a shader or an
    // image.
    SpPlane *(*draw)(SpSource *source, const SpShot *shot, GError **error);
    // Optional: starts on the shot that the next draw will ask for, without waiting for it.
    void (*prepare)(SpSource *source, const SpShot *shot);
    void (*free)(SpSource *source);

    bool reads_time, reads_phase, reads_colors;
    bool has_feedback;  // a frame depends on earlier ones, so going back in time is costly
    bool can_be_sparse; // it takes sparse shots, and their cost follows their tiles
    bool has_long_loop; // so a sample is likely to be costly
};

void sp_source_free(SpSource *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpSource, sp_source_free)
