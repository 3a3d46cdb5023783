// One picture or animation to make, as plain data. Copy a job and vary it freely, then resolve and
// check it. What it points to belongs to the request.
#pragma once

#include "base/geometry.h"
#include "finish/finish.h"
#include "job/card.h"
#include "job/clear.h"
#include "job/look.h"

enum {
    SP_MAX_SIDE_PX = 65535,
    SP_MAX_FRAMES = 1000000,
    SP_MAX_CELL_PX = 1024,
    SP_MAX_MELT = 64,
    SP_MAX_POINTER_STOPS = 64,
};

typedef enum {
    SP_LOOP_UNSAID, // an output or a hero settles it before anything is planned
    SP_LOOP_AUTO,
    SP_LOOP_NONE,
    SP_LOOP_CROSSFADE,
    SP_LOOP_PINGPONG,
} SpLoopChoice;

// How a shader's or an image's colours become inks.
typedef enum { SP_MATCH_UNSAID, SP_MATCH_COLOR, SP_MATCH_TONE } SpMatch;

typedef struct {
    bool orbits;
    int count;
    SpPoint stops[SP_MAX_POINTER_STOPS]; // 0..1 from the top left
} SpPointerPath;

typedef struct {
    const SpLook *look;
    SpSize css_size;
    double dpr;
    uint32_t seed;

    double start_s, duration_s;
    double speed; // for a user's shader; a built-in look's own parameter has been multiplied by it
    bool has_duration, has_fps; // the user gave them
    SpRate fps;
    SpLoopChoice loop;
    double fade_s;                // 0 to let the planner choose
    const SpPointerPath *pointer; // NULL at rest

    SpPalette colors;   // the user's, as given; empty for the look's own
    const GArray *melt; // of SpPalette: those that follow `colors`; or NULL
    double melt_ease_s;
    SpPalette background; // one colour, or none
    SpClear clear;
    SpCardOptions card_options;
    SpCard *card; // made by the output that holds the job, or NULL

    int dither; // its place in sp_finish_names; 0 for the look's own finish
    SpMatch match;
    double cell_css;  // 0 for the default
    bool cell_pixels; // write one pixel a cell
    bool scrim, alpha;
    int supersample, motion_blur;

    const char *codec; // or NULL
    int quality;       // or negative
    double max_bytes;  // or 0

    SpFinish finish; // follows from the rest
} SpJob;

// Works out the job's finish.
void sp_job_resolve(SpJob *job);

// Refuses options that do not go together, and sizes and lengths past the limits.
bool sp_job_check(const SpJob *job, GError **error);

// round(size * dpr).
SpSize sp_job_size_px(const SpJob *job);

// Whether it is a link's preview, by its card or by its size, with no quality or budget given.
bool sp_job_is_preview(const SpJob *job);

// round(duration * fps).
int sp_job_frames(const SpJob *job);

// Whether planning its loop may change its number of frames, to fit a shader's period.
bool sp_job_has_free_length(const SpJob *job);

// Whether the look's field is painted in the user's colours.
bool sp_job_is_recolored(const SpJob *job);

// The palettes that it passes through: one, or more in a melt. All have the length that is drawn.
int sp_job_palette_count(const SpJob *job);
SpPalette sp_job_palette(const SpJob *job, int index);

// The background if there is one, and otherwise what the picture rests on by itself: its first
// colour, or for a shader, black or with --alpha nothing. An image rests on black or white,
// whichever it shows against, or on the ink nearest to that.
SpColor sp_job_ground(const SpJob *job);

// The ground's place among the job's colours, where a melt changes it with them, or else -1.
int sp_job_ground_place(const SpJob *job);
