#include "web/style.h"

#include <math.h>
#include <string.h>

#include "encode/video.h"
#include "web/grain.h"
#include "web/template.h"

// A phone in portrait is narrower than this, and a tablet is wider.
enum { WIDEST_PHONE_CSS = 600 };

// Without a script, a media query has to find the screen's pixel ratio.
static const double COMMON_DPRS[] = {1.25, 1.5, 1.75, 2, 2.25, 2.5, 2.625, 2.75, 3, 3.5};
static const double DPR_SLACK = 0.01;

// A text box whose middle is this near the frame's counts as centred.
static const double CENTER_SLACK = 0.05;

static char *media_query(const SpHero *hero, const SpVariant *variant)
{
    g_autoptr(GString) query = g_string_new(NULL);
    if (variant->is_dark && !hero->options->dark_selector)
        g_string_append(query, " and (prefers-color-scheme: dark)");
    if (variant->is_portrait)
        g_string_append_printf(query, " and (orientation: portrait) and (max-width: %dpx)",
                               MAX(variant->job.css_size.width, WIDEST_PHONE_CSS));
    if (variant->above_dpr > 0)
        g_string_append_printf(query, " and (min-resolution: %gdppx)",
                               variant->above_dpr + DPR_SLACK);
    return g_strdup(query->len > 0 ? query->str + strlen(" and ") : "all");
}

// A snippet from version 0.1.0 has another class, and is known by its poster's address.
static char *selector_of(const SpHero *hero, bool is_dark)
{
    const char *dark = is_dark ? hero->options->dark_selector : NULL;
    g_autofree char *theme =
        dark ? g_strdup_printf(":where(.sp-dark, %s, :is(%s) *)", dark, dark) : g_strdup("");
    return g_strdup_printf(".sp-hero:where(.sp-%s, :has(img[src^=\"%sposter-\"]))%s", hero->id,
                           hero->base_url, theme);
}

// Where the content stands, and which part of the frame a crop keeps.
static json_t *layout_of(const SpHero *hero, const SpVariant *variant)
{
    SpBox box = variant->text_box;
    SpClear clear = variant->job.clear;
    double left = box.x, right = 1 - box.x - box.width;
    double above = box.y, below = 1 - box.y - box.height;
    bool is_centered = fabs(left - right) <= 2 * CENTER_SLACK;
    bool is_high = below - above > 2 * CENTER_SLACK, is_low = above - below > 2 * CENTER_SLACK;
    // The box matters only where the art was cleared or measured for it.
    const SpVariant *last = sp_hero_variant(hero, hero->variants->len - 1);
    bool has_box = clear != SP_CLEAR_NONE || last->text_color.a > 0;
    double anchor_x = clear == SP_CLEAR_LEFT ? 0 : clear == SP_CLEAR_RIGHT ? 1 : 0.5;
    double anchor_y = clear == SP_CLEAR_TOP ? 0 : clear == SP_CLEAR_BOTTOM ? 1 : 0.5;
    const char *align = is_high ? "start" : is_low ? "end" : "center";
    json_t *side =
        is_centered ? NULL : json_pack("{s:f, s:f}", "left", left * 1000, "right", right * 1000);
    g_autofree char *query = media_query(hero, variant);
    return json_pack("{s:s, s:f, s:f, s:f, s:b, s:o?, s:s, s:f, s:s, s:s}", "css_media", query,
                     "anchor_x", anchor_x, "anchor_y", anchor_y, "width",
                     has_box ? box.width * 100 : 100, "is_centered", is_centered, "side", side,
                     "align", align, "gap", MIN(above, below), "above", is_high ? "\"\"" : "none",
                     "below", is_low ? "\"\"" : "none");
}

// Each palette with the frame that it starts on. Only a melt has more than one.
static json_t *palettes_of(const SpJob *job, int frames)
{
    json_t *palettes = json_array();
    const json_t *latest = NULL;
    for (int index = 0; index < frames; index++) {
        g_autoptr(json_t) inks =
            sp_palette_json(sp_timeline_colors(job, &(SpLoop){.frames = frames}, index));
        if (json_equal(inks, latest))
            continue;
        json_array_append_new(palettes, json_pack("{s:i, s:O}", "from", index, "inks", inks));
        latest = inks;
    }
    return palettes;
}

static json_t *video_of(const json_t *entry, double duration_s)
{
    g_auto(GStrv) type = g_strsplit(sp_json_string(entry, "type"), "\"", 3);
    double bits = 8 * json_number_value(json_object_get(entry, "bytes"));
    return json_pack("{s:s, s:s, s:O, s:O, s:I}", "name", sp_json_string(entry, "name"), "codec",
                     type[0] && type[1] ? type[1] : "", "width", json_object_get(entry, "width"),
                     "height", json_object_get(entry, "height"), "bitrate",
                     (json_int_t)ceil(bits / duration_s));
}

// What the script plays: see templates/bundle/loop.d.ts. It chooses a video by itself, so it gets
// those of every pixel ratio of the theme and cut.
static json_t *loop_of(const SpHero *hero, const SpMedia *media, guint place, int frames)
{
    const SpVariant *variant = sp_hero_variant(hero, place);
    double fps = sp_rate_value(variant->job.fps);
    const json_t *stream =
        sp_entries_find(json_array_get(media->by_variant, place), "role", "stream");
    if (stream)
        return json_pack("{s:f, s:s, s:o}", "fps", fps, "stream", sp_json_string(stream, "name"),
                         "palettes", palettes_of(&variant->job, frames));
    json_t *videos = json_array(), *entry;
    size_t i;
    json_array_foreach (media->files, i, entry) {
        if (!g_strcmp0(sp_json_string(entry, "role"), "video") &&
            !g_strcmp0(sp_json_string(entry, "theme"), sp_variant_theme(variant)) &&
            !g_strcmp0(sp_json_string(entry, "cut"), sp_variant_cut(variant)))
            json_array_append_new(videos, video_of(entry, frames / fps));
    }
    return json_pack("{s:f, s:o}", "fps", fps, "videos", videos);
}

// In the variant's pixels. A stream and its poster hold whole cells, which may reach further.
static json_t *geometry_of(const SpVariant *variant)
{
    const SpJob *job = &variant->job;
    SpSize size = sp_job_size_px(job), loop = sp_video_size(size);
    bool has_cells = job->finish.has_square_cells;
    int cell = has_cells ? job->finish.cell_px : size.width;
    if (sp_variant_is_streamed(variant)) {
        loop = size;
        size =
            (SpSize){sp_divide_up(size.width, cell) * cell, sp_divide_up(size.height, cell) * cell};
    }
    return json_pack("{s:i, s:f, s:i, s:i, s:i, s:i, s:i, s:s}", "css_height", job->css_size.height,
                     "dpr", job->dpr, "width", size.width, "height", size.height, "loop_width",
                     loop.width, "loop_height", loop.height, "cell", cell, "rendering",
                     has_cells ? "pixelated" : "auto");
}

// What a theme and cut has at every pixel ratio.
static json_t *findings_of(const SpVariant *variant, const json_t *check, json_t *gradient)
{
    json_t *contrast = json_object_get(check, "contrast");
    json_t *scrim = json_object_get(contrast, "scrim");
    bool is_black = !g_strcmp0(sp_json_string(scrim, "color"), "#000000");
    return json_pack("{s:O, s:s, s:f, s:O?, s:o?}", "gradient", gradient, "grain_mask",
                     sp_grain_mask(&variant->job), "grain_opacity",
                     round(sp_grain_opacity(&variant->job) * 1e4) / 1e4, "text_color",
                     json_object_get(contrast, "text_color"), "scrim",
                     scrim ? json_pack("{s:i, s:O}", "level", is_black ? 0 : UINT8_MAX, "opacity",
                                       json_object_get(scrim, "opacity"))
                           : NULL);
}

static json_t *variants_of(const SpHero *hero, const SpAudit *audit, const SpMedia *media)
{
    json_t *variants = json_array();
    const json_t *check = NULL;
    for (guint place = 0, audited = 0; place < hero->variants->len; place++) {
        const SpVariant *variant = sp_hero_variant(hero, place);
        json_t *values = geometry_of(variant);
        json_array_append_new(variants, values);
        // The rule for the lowest pixel ratio matches denser screens too.
        bool is_lowest = variant->above_dpr == 0;
        if (is_lowest) {
            check = json_array_get(audit->checks, audited);
            json_t *gradient = json_array_get(audit->gradients, audited++);
            json_object_set_new(values, "findings", findings_of(variant, check, gradient));
        }
        int frames =
            (int)json_integer_value(json_object_get(json_object_get(check, "loop"), "frames"));
        bool is_still = sp_variant_is_still(variant);
        if (!is_still && (is_lowest || sp_variant_is_streamed(variant)))
            json_object_set_new(values, "loop", loop_of(hero, media, place, frames));

        const json_t *files = json_array_get(media->by_variant, place);
        g_autofree char *query = media_query(hero, variant);
        g_autofree char *selector = selector_of(hero, variant->is_dark);
        json_object_update_new(
            values, json_pack("{s:i, s:s, s:s, s:s, s:s, s:s}", "index", is_still ? -1 : (int)place,
                              "css_media", query, "selector", selector, "poster",
                              sp_json_string(json_array_get(files, 0), "name"), "poster_type",
                              sp_json_string(json_array_get(files, 0), "type"), "fallback",
                              sp_json_string(json_array_get(files, 1), "name")));
    }
    return variants;
}

char *sp_style_sheet(const SpHero *hero, const char *version, const SpAudit *audit,
                     const SpMedia *media)
{
    json_t *dprs = json_array(), *layouts = json_array();
    for (size_t i = 0; i < G_N_ELEMENTS(COMMON_DPRS); i++)
        json_array_append_new(dprs, json_pack("{s:f, s:f}", "from", COMMON_DPRS[i] - DPR_SLACK,
                                              "dpr", COMMON_DPRS[i]));
    for (guint place = 0; place < hero->variants->len; place++) {
        const SpVariant *variant = sp_hero_variant(hero, place);
        if (!variant->is_dark && variant->above_dpr == 0)
            json_array_append_new(layouts, layout_of(hero, variant));
    }
    g_autofree char *selector = selector_of(hero, false);
    g_autoptr(json_t) values =
        json_pack("{s:s, s:s, s:o, s:o, s:o, s:O?}", "version", version, "hero", selector,
                  "common_dprs", dprs, "layouts", layouts, "variants",
                  variants_of(hero, audit, media), "grain", media->grain);
    return sp_template_fill("templates/bundle/hero.css", values);
}
