#include "web/markup.h"

#include <string.h>

#include "web/document.h"
#include "web/template.h"

// A phone in portrait is narrower than this, and a tablet is wider.
enum { WIDEST_PHONE_CSS = 600 };

// Without a script, a media query has to find the screen's pixel ratio.
static const double COMMON_DPRS[] = {1.25, 1.5, 1.75, 2, 2.25, 2.5, 2.625, 2.75, 3, 3.5};
static const double DPR_SLACK = 0.01;

struct SpMarkup {
    const SpHero *hero;
    json_t *values; // for every template
};

// Fills a template with the common values, and takes more that go over them.
static char *fill(const SpMarkup *self, const char *name, json_t *more)
{
    g_autofree char *path = g_strconcat("templates/bundle/", name, NULL);
    g_autoptr(json_t) values = json_copy(self->values);
    json_object_update_new(values, more);
    return sp_template_fill(path, values);
}

// NULL if the variant suits every screen.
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
    return query->len > 0 ? g_strdup(query->str + strlen(" and ")) : NULL;
}

// The variant's posters or videos, each with the media query that picks it.
static json_t *sources_of(const SpHero *hero, const json_t *media, guint place, const char *role)
{
    g_autofree char *query = media_query(hero, sp_hero_variant(hero, place));
    size_t share = json_array_size(media) / hero->variants->len;
    json_t *sources = json_array();
    for (size_t i = place * share; i < (place + 1) * share; i++) {
        if (!g_str_equal(sp_json_string(json_array_get(media, i), "role"), role))
            continue;
        json_t *source = json_copy(json_array_get(media, i));
        json_object_set_new(source, "media", json_pack("s?", query));
        json_array_append_new(sources, source);
    }
    return sources;
}

static bool show_same_cells(const SpVariant *one, const SpVariant *other)
{
    SpSize size = sp_variant_video_size(one), other_size = sp_variant_video_size(other);
    int cell = one->job.finish.cell_px, other_cell = other->job.finish.cell_px;
    return one->job.finish.has_square_cells && size.width * other_cell == other_size.width * cell &&
           size.height * other_cell == other_size.height * cell;
}

static json_int_t bytes_of(const json_t *entry)
{
    return json_integer_value(json_object_get(entry, "bytes"));
}

// H.264 needs several times more bytes for cells of 2 px than for the same cells at 4 px. So the
// denser fallback goes first where it is the smaller, and leaves the other to weak decoders.
static json_t *videos_of(const SpHero *hero, const json_t *media, guint place)
{
    json_t *videos = sources_of(hero, media, place, "video");
    const SpVariant *variant = sp_hero_variant(hero, place);
    if (place + 1 == hero->variants->len || variant[1].above_dpr == 0 ||
        !show_same_cells(variant, variant + 1))
        return videos;
    g_autoptr(json_t) denser = sources_of(hero, media, place + 1, "video");
    size_t last = json_array_size(videos) - 1;
    if (bytes_of(json_array_get(denser, last)) < bytes_of(json_array_get(videos, last)))
        json_array_insert(videos, last, json_array_get(denser, last));
    return videos;
}

// A <picture> takes the first source that matches, so the most specific variant leads.
static json_t *picture_of(const SpHero *hero, const json_t *media, guint first, guint end,
                          const char *class)
{
    json_t *sources = json_array();
    for (guint place = end; place-- > first;) {
        g_autoptr(json_t) posters = sources_of(hero, media, place, "poster");
        json_array_extend(sources, posters);
    }
    json_t *fallback = json_incref(json_array_get(sources, json_array_size(sources) - 1));
    json_array_remove(sources, json_array_size(sources) - 1);
    return json_pack("{s:s?, s:o, s:o}", "class", class, "sources", sources, "fallback", fallback);
}

// A <source> cannot follow a selector. Each theme then has its own picture, which is lazy so that
// the hidden one is not fetched.
static json_t *pictures_of(const SpHero *hero, const json_t *media)
{
    guint count = hero->variants->len;
    if (!hero->options->dark_selector)
        return json_pack("[o]", picture_of(hero, media, 0, count, NULL));
    return json_pack("[o, o]", picture_of(hero, media, 0, count / 2, "sp-light"),
                     picture_of(hero, media, count / 2, count, "sp-dark"));
}

static json_t *variant_values(const SpHero *hero, const json_t *media, guint place)
{
    const SpVariant *variant = sp_hero_variant(hero, place);
    const SpJob *job = &variant->job;
    SpSize size = sp_job_size_px(job);
    SpSize video = sp_variant_video_size(variant);
    g_autofree char *query = media_query(hero, variant);
    return json_pack("{s:i, s:s, s:s?, s:i, s:f, s:i, s:i, s:i, s:i, s:i, s:s, s:o}", "index",
                     place, "css_media", query ? query : "all", "selector",
                     variant->is_dark ? hero->options->dark_selector : NULL, "css_height",
                     job->css_size.height, "dpr", job->dpr, "width", size.width, "height",
                     size.height, "video_width", video.width, "video_height", video.height, "cell",
                     job->finish.has_square_cells ? job->finish.cell_px : size.width, "rendering",
                     job->finish.has_square_cells ? "pixelated" : "auto", "videos",
                     videos_of(hero, media, place));
}

static json_t *variants_of(const SpHero *hero, const SpAudit *audit, const json_t *media)
{
    json_t *variants = json_array();
    for (guint place = 0, audited = 0; place < hero->variants->len; place++) {
        json_t *values = variant_values(hero, media, place);
        json_array_append_new(variants, values);
        // The rule for the lowest pixel ratio matches denser screens too.
        if (sp_hero_variant(hero, place)->above_dpr > 0)
            continue;
        json_t *contrast = json_object_get(json_array_get(audit->checks, audited), "contrast");
        json_t *scrim = json_object_get(contrast, "scrim");
        json_object_set(values, "gradient", json_array_get(audit->gradients, audited++));
        json_object_set(values, "text_color", json_object_get(contrast, "text_color"));
        if (scrim) {
            bool is_black = g_str_equal(sp_json_string(scrim, "color"), "#000000");
            json_object_set_new(values, "scrim",
                                json_pack("{s:i, s:O}", "level", is_black ? 0 : UINT8_MAX,
                                          "opacity", json_object_get(scrim, "opacity")));
        }
    }
    return variants;
}

SpMarkup *sp_markup_new(const SpHero *hero, const char *id, const SpAudit *audit,
                        const json_t *media)
{
    json_t *dprs = json_array();
    for (size_t i = 0; i < G_N_ELEMENTS(COMMON_DPRS); i++)
        json_array_append_new(dprs, json_pack("{s:f, s:f}", "from", COMMON_DPRS[i] - DPR_SLACK,
                                              "dpr", COMMON_DPRS[i]));
    SpMarkup *self = g_new(SpMarkup, 1);
    self->hero = hero;
    self->values =
        json_pack("{s:s, s:s, s:s?, s:o, s:o, s:o}", "id", id, "base", hero->base_url,
                  "dark_selector", hero->options->dark_selector, "common_dprs", dprs, "variants",
                  variants_of(hero, audit, media), "pictures", pictures_of(hero, media));
    return self;
}

void sp_markup_free(SpMarkup *markup)
{
    if (markup)
        json_decref(markup->values);
    g_free(markup);
}

// The preview lies among the files, wherever they are served from.
static json_t *setting(const SpMarkup *self, bool is_live, bool is_preview)
{
    return json_pack("{s:b, s:b, s:b, s:b, s:s}", "is_live", is_live, "is_video", !is_live,
                     "is_preview", is_preview, "is_snippet", !is_preview, "base",
                     is_preview ? "" : self->hero->base_url);
}

static char *snippet(const SpMarkup *self, bool is_live, bool is_preview)
{
    g_autofree char *art = fill(self, "art.html", setting(self, is_live, is_preview));
    json_t *values = setting(self, is_live, is_preview);
    json_object_set_new(values, "art", json_string(art));
    return fill(self, "snippet.html", values);
}

char *sp_markup_snippet(const SpMarkup *markup, bool is_live)
{
    return snippet(markup, is_live, false);
}

char *sp_markup_style(const SpMarkup *markup)
{
    return fill(markup, "hero.css", json_object());
}

char *sp_markup_preview(const SpMarkup *markup)
{
    const SpBundleOptions *options = markup->hero->options;
    g_autofree char *video = snippet(markup, false, true);
    g_autofree char *live = options->live ? snippet(markup, true, true) : NULL;
    SpBox box = sp_hero_variant(markup->hero, 0)->text_box;
    return fill(markup, "preview.html",
                json_pack("{s:[s, s*], s:b, s:f, s:f, s:f, s:f}", "heroes", video, live,
                          "has_labels", options->text_color.count == 0, "box_left", box.x * 100,
                          "box_top", box.y * 100, "box_width", box.width * 100, "box_height",
                          box.height * 100));
}

char *sp_markup_component(const SpMarkup *markup)
{
    g_autofree char *art = fill(markup, "art.html", setting(markup, false, false));
    g_autofree char *css = sp_markup_style(markup);
    return sp_document_sign(
        fill(markup, "component.tsx", json_pack("{s:s, s:s}", "art", art, "css", css)));
}
