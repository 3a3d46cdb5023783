// All that the user asked for: the defaults, then a preset, then the command line.
#pragma once

#include "job/job.h"

// One of `count` parts of the work, from 0.
typedef struct {
    int index, count;
} SpShard;

// The options of `bundle`, mostly as typed. NULL for one that was not given.
typedef struct {
    char *portrait, *component, *base_url;
    char *dark_colors, *dark_palette, *dark_selector;
    char *text_box;
    SpPalette dark_background, text_color, dark_text_color; // one colour each, or none
    bool allow_flashes, live;
} SpBundleOptions;

typedef struct {
    // As typed: the look, and an array of SpSetting. Both outlive the request.
    const char *look_name;
    const GArray *settings;
    const char *operand; // the command's own word, such as the page of `import`

    // At the first of `sizes`, `dprs` and `seeds`. Its look is NULL for a command that takes none.
    SpJob job;
    GArray *sizes;     // of SpSize; empty if none was given
    GArray *dprs;      // of double; the same
    GArray *seeds;     // of uint32_t; the same
    char *description; // the preset's, or NULL

    GPtrArray *outputs; // the values of -o
    char *format;
    int device; // see job/device.h
    double time_limit_s;
    SpShard shard;
    bool check, force, json, quiet;
    bool is_asset; // of a project, so a part of a larger run

    char *palettes, *sheet;
    bool vary_seed, sort_colors;
    SpBundleOptions bundle;
    char *canvas, *browser;

    // What the job is built from, and points to.
    GPtrArray *values, *defines, *include_dirs, *textures;
    char *vertex;
    int alpha_choice; // an SpAlphaChoice
    GArray *melt;
    SpPointerPath pointer;
    SpLook *look;
} SpRequest;

typedef struct SpOption SpOption;

// An option with its value, which is NULL for a flag.
typedef struct {
    const SpOption *option;
    const char *value;
} SpSetting;

// `look` is a built-in's name, a preset file, a shader file, or NULL. `settings` is an array of
// SpSetting. The job is not checked yet, since commands vary it.
SpRequest *sp_request_new(const char *look, const GArray *settings, GError **error);
void sp_request_free(SpRequest *request);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpRequest, sp_request_free)
