// A finish turns what a source has shaded into a picture. It runs on any thread, and is cheap
// beside the shading. To add one, define an SpFinishType in a file of its own and list it below.
#pragma once

#include "frame/picture.h"

// The finishes that --dither can name.
#define SP_NAMED_FINISHES(ROW)                                                                     \
    ROW("ign", sp_ign_finish)                                                                      \
    ROW("bayer", sp_bayer8_finish)                                                                 \
    ROW("bayer2", sp_bayer2_finish)                                                                \
    ROW("bayer4", sp_bayer4_finish)                                                                \
    ROW("bayer8", sp_bayer8_finish)                                                                \
    ROW("blue-noise", sp_blue_noise_finish)                                                        \
    ROW("halftone", sp_halftone_finish)

// What a job asks of its finish.
typedef struct {
    SpSize size_px;
    double dpr;
    int grid_step_px;   // the widest spacing of samples that the source allows
    SpGrain grain;      // the look's
    double tone_gain;   // stretches tones about their middle before they are printed
    bool matches_color; // inks are mixed to match a plane of colours, not spread over its tones
    bool keeps_edges;   // round dots are cut at the source's edges, so every pixel is shaded
    double cell_css;    // 0 for the finish's own choice
    bool cell_pixels;   // write one pixel a cell
    bool has_wash;      // see finish/wash.h
    bool has_card;      // its pictures become pixels, for text to be drawn on
} SpFinishParams;

typedef struct SpFinishType SpFinishType;

// A finish with all of its sizes worked out for one job.
typedef struct {
    const SpFinishType *type;
    SpFinishParams params;
    bool has_inks;         // it prints a TONE plane, or RGBA8 to match, in the job's colours
    bool has_square_cells; // so its pictures can be scaled without blur
    bool takes_alpha; // its RGB16 plane is premultiplied, and has its alpha in a second half below
    int cell_px;      // the side of a cell or the distance between round dots; 0 without inks
    int shading_step_px; // the spacing of the samples that it needs
    int margin;          // how many more samples it needs beyond each edge
    int pixel_px;        // how many of the frame's pixels each way a pixel of its pictures covers
    SpPicture blank;     // its pictures before any wash or card, without a plane
} SpFinish;

struct SpFinishType {
    // Changes what differs from a finish that passes pixels through.
    void (*resolve)(SpFinish *finish);
    // Gives `picture` its plane. NULL if the shaded plane serves as it is.
    SpPlane *(*apply)(const SpFinish *finish, const SpPlane *shaded, const SpPicture *picture);
    // For a screen that repeats: see finish/screen.h.
    SpPlane *(*make_tile)(int cell_px);
    const char *note; // what a user who chooses it should know, or NULL
};

#define SP_DECLARE_FINISH(name, type) extern const SpFinishType type;
SP_NAMED_FINISHES(SP_DECLARE_FINISH)
extern const SpFinishType sp_pixels_finish, sp_smooth_finish, sp_cutout_finish, sp_half_finish;

// The values of --dither, closed by NULL, and the type of each. The first is "none", with no type.
extern const char *const sp_finish_names[];
extern const SpFinishType *const sp_finish_types[];

SpFinish sp_finish_resolve(const SpFinishType *type, SpFinishParams params);

// A picture with no plane, which has the kind, size, step and grain of the finished ones.
SpPicture sp_finish_blank(const SpFinish *finish);

// The squares of `step_px` in the frame that lie under these rows of the picture.
SpRect sp_finish_squares(const SpFinish *finish, int step_px, int top_px, int bottom_px);

// Completes a copy of `finish->blank` whose rows, inks and grain seed the caller has set.
void sp_finish_apply(const SpFinish *finish, SpPlane *shaded, SpPicture *picture);
