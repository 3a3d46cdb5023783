// What `bundle` was asked for, checked: the variants of one picture, and how a page gets them.
#pragma once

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
    char *id;         // sets it apart from other heroes on a page; only its address changes it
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

// Whether it has posters alone.
static inline bool sp_variant_is_still(const SpVariant *variant)
{
    return sp_look_is_still(variant->job.look) && !variant->job.melt;
}

// Whether its loop is a stream of cells. Otherwise it is video.
static inline bool sp_variant_is_streamed(const SpVariant *variant)
{
    const SpFinish *finish = &variant->job.finish;
    return finish->has_square_cells && sp_finish_blank(finish).kind == SP_PICTURE_INKS;
}
