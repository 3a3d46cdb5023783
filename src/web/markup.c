#include "web/markup.h"

#include "web/document.h"
#include "web/template.h"

static char *art_of(bool is_live)
{
    g_autoptr(json_t) values = json_pack("{s:b}", "is_live", is_live);
    return sp_template_fill("templates/bundle/art.html", values);
}

// Fills a template with what they all need, and takes more values that go over those.
static char *fill(const char *path, const SpHero *hero, bool is_live, json_t *more)
{
    g_autofree char *art = art_of(is_live);
    g_autoptr(json_t) values = json_pack("{s:s, s:s, s:b, s:s}", "id", hero->id, "base",
                                         hero->base_url, "is_live", is_live, "art", art);
    json_object_update_new(values, more);
    return sp_template_fill(path, values);
}

char *sp_markup_snippet(const SpHero *hero, bool is_live)
{
    return fill("templates/bundle/snippet.html", hero, is_live,
                json_pack("{s:b, s:b}", "has_links", true, "is_snippet", true));
}

// The preview lies among the files, wherever they are served from.
static void add_sample(json_t *samples, const SpHero *hero, bool is_live, bool is_dark)
{
    bool is_first = json_array_size(samples) == 0;
    g_autofree char *text =
        fill("templates/bundle/snippet.html", hero, is_live,
             json_pack("{s:s, s:b, s:b, s:b, s:b}", "base", "", "is_first", is_first, "has_links",
                       is_first, "is_dark", is_dark, "is_live_sample", is_live));
    json_array_append_new(samples, json_string(text));
}

char *sp_markup_preview(const SpHero *hero)
{
    json_t *samples = json_array();
    add_sample(samples, hero, false, false);
    if (hero->options->dark_selector)
        add_sample(samples, hero, false, true);
    if (hero->options->live)
        add_sample(samples, hero, true, false);
    return fill("templates/bundle/preview.html", hero, false,
                json_pack("{s:o}", "heroes", samples));
}

char *sp_markup_component(const SpHero *hero)
{
    return sp_document_sign(fill("templates/bundle/component.tsx", hero, false, json_object()));
}
