// What `bundle` was asked for, checked: the variants of one picture, and how a page gets them.
#pragma once

#include "encode/video.h"
#include "job/request.h"
#include "web/samples.h"

// The picture in one theme and cut, at one pixel ratio.
typedef struct {
    SpJob job;
    bool is_dark, is_portrait;
    double above_dpr;   // it serves screens denser than this; 0 for the first of its theme and cut
    SpColor text_color; // transparent if none was given
    SpBox text_box;
} SpVariant;

typedef struct {
    const SpBundleOptions *options;
    const char *folder;
    char *base_url;   // safe in any URL attribute, and ending in a slash
    GArray *variants; // by theme, then cut, then pixel ratio: each is more specific than the last
} SpHero;

// The request outlives the hero.
bool sp_hero_plan(const SpRequest *request, SpHero *hero, GError **error);
void sp_hero_clear(SpHero *hero);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SpHero, sp_hero_clear)

static inline const SpVariant *sp_hero_variant(const SpHero *hero, guint index)
{
    return &g_array_index(hero->variants, SpVariant, index);
}

static inline const char *sp_variant_theme(const SpVariant *variant)
{
    return variant->is_dark ? "dark" : "light";
}

static inline const char *sp_variant_cut(const SpVariant *variant)
{
    return variant->is_portrait ? "portrait" : "landscape";
}

// Video has even sides, so it may lack the poster's last pixels.
static inline SpSize sp_variant_video_size(const SpVariant *variant)
{
    return sp_video_size(sp_job_size_px(&variant->job));
}
