#include "job/options.h"

#include "base/error.h"
#include "encode/format.h"
#include "job/option_types.h"

static const char *const loops[] = {"auto", "none", "crossfade", "pingpong", NULL};
static const char *const sides[] = {"none", "left", "right", "top", "bottom", "center", NULL};
static const char *const alpha_modes[] = {"ignored", "straight", "premultiplied", NULL};
static const char *const matches[] = {"color", "tone", NULL};
static const char *const devices[] = {"software", "gpu", NULL};

enum {
    FILES = SP_IN_RENDER | SP_IN_BATCH,
    MAKING = FILES | SP_IN_BUNDLE,
    PICTURE = MAKING | SP_IN_SHOW | SP_IN_PRESET,
    EXPLORED = PICTURE | SP_IN_EXPLORE, // what the explorer can draw
    CARD = FILES | SP_IN_PRESET,
    BUNDLE = SP_IN_BUNDLE,
};

// Every row ends in one of these, and so says whether the option makes files stale. Each names a
// type, and the member of SpRequest that the value is parsed into.
#define STORED(kind, member) .type = &sp_option_types.kind, .offset = offsetof(SpRequest, member)
// The value reaches a job as `resolved`, which is a member of SpJob or the whole of it.
#define VIA(kind, member, resolved, scope)                                                         \
    STORED(kind, member),                                                                          \
        .resolved_offset = offsetof(SpRequest, resolved) - offsetof(SpRequest, job),               \
        .affects = SP_AFFECTS_##scope
#define IN_JOB(kind, member, scope) VIA(kind, job.member, job.member, scope)
#define ON_CARD(kind, member) VIA(kind, job.card_options.member, job, COLORS)
#define ON_PAGE(kind, member) STORED(kind, bundle.member), .affects = SP_AFFECTS_PAGE
// The option chooses which files are made, or how the run goes, but nothing that a file holds.
#define FOR_RUN(kind, member) STORED(kind, member), .affects = SP_AFFECTS_RUN

// clang-format off
const SpOption sp_options[] = {
    {"output", 'o', "FILE", "where to write; repeatable", MAKING | SP_IN_EXPLORE | SP_IN_IMPORT, FOR_RUN(texts, outputs)},
    {"format", 0, "NAME", "the format of '-o -': y4m, rgba or png", SP_IN_RENDER, FOR_RUN(text, format)},
    {"size", 0, "WxH", "size in CSS pixels (1280x720; for a card 1200x630)", EXPLORED, VIA(sizes, sizes, job.css_size, FIELD)},
    {"dpr", 0, "N", "device pixel ratio (1; for bundle 1,2)", EXPLORED, VIA(dprs, dprs, job.dpr, FIELD)},
    {"time", 0, "T", "the still's time, or where the range starts, in seconds", EXPLORED, IN_JOB(seconds, start_s, FIELD), .min = -1e9, .max = 1e9},
    {"speed", 0, "X", "run time this many times as fast (1)", EXPLORED, IN_JOB(number, speed, FIELD), .min = 0.001, .max = 1000},
    {"duration", 0, "D", "length in seconds (8)", EXPLORED, VIA(duration, job, job, MOTION), .min = 0.001, .max = 86400},
    {"fps", 0, "F", "frames a second, such as 29.97 or 30000/1001 (30; 25 for GIF)", PICTURE, VIA(rate, job, job, MOTION)},
    {"loop", 0, "HOW", "how the end meets the start", PICTURE, loops, IN_JOB(choice, loop, MOTION), .min = SP_LOOP_AUTO},
    {"fade", 0, "SECONDS", "close the loop with a fade of this length", PICTURE, IN_JOB(seconds, fade_s, MOTION), .min = 0.001, .max = 86400},
    {"colors", 0, "A,B,C", "CSS colours, in the order that 'show' gives", EXPLORED, VIA(colors, job.colors, job, COLORS)},
    {"palette", 0, "NAME|FILE", "a built-in palette, or swatches, design tokens or CSS variables", EXPLORED, VIA(palette, job.colors, job, COLORS)},
    {"sort-colors", 0, NULL, "order colours dark to light", EXPLORED, VIA(sorting, sort_colors, job, COLORS)},
    {"background", 0, "COLOR", "what the art rests on, and what transparency is laid over", EXPLORED, IN_JOB(color, background, COLORS)},
    {"clear", 0, "SIDE", "keep this part plain, for text", EXPLORED, sides, IN_JOB(choice, clear, FIELD)},
    {"seed", 0, "N", "another composition (0); in a batch also a list or range, such as 1-8", EXPLORED, VIA(seeds, seeds, job.seed, FIELD)},
    {"set", 0, "NAME=VALUE", "a look's parameter or a shader's uniform; repeatable", EXPLORED, VIA(look_values, values, job, FIELD)},
    {"dither", 0, "SCREEN", "print in inks through this screen", EXPLORED, sp_finish_names, VIA(finish, job.dither, job.finish, FIELD)},
    {"match", 0, "WHAT", "choose the inks for an image or shader by this (color)", PICTURE, matches, VIA(match, job.match, job.finish, FIELD), .min = SP_MATCH_COLOR},
    {"cell-pixels", 0, NULL, "write inks at one pixel a cell", FILES | SP_IN_PRESET, IN_JOB(flag, cell_pixels, FIELD)},
    {"melt", 0, "PALETTES", "pass through these palettes and back; repeatable", PICTURE, VIA(melt, melt, job, MOTION)},
    {"melt-ease", 0, "MS", "the time from one palette to the next (300ms)", PICTURE, IN_JOB(seconds, melt_ease_s, MOTION), .min = 0.001, .max = 86400},
    {"pointer", 0, "PATH", "X,Y from 0,0 at the top left to 1,1; several points; or orbit", PICTURE, VIA(pointer, pointer, job.pointer, FIELD)},
    {"scrim", 0, NULL, "darken the left side for light text", PICTURE, IN_JOB(flag, scrim, COLORS)},
    {"alpha", 0, NULL, "keep transparency", FILES | SP_IN_PRESET, IN_JOB(flag, alpha, FIELD)},
    {"supersample", 0, "N", "average NxN samples a pixel (1)", PICTURE, IN_JOB(whole, supersample, FIELD), .min = 1, .max = 16},
    {"motion-blur", 0, "N", "average N moments a frame (1)", PICTURE, IN_JOB(whole, motion_blur, FIELD), .min = 1, .max = 256},
    {"define", 'D', "MACRO", "define NAME or NAME=VALUE in a shader; repeatable", PICTURE, VIA(look_values, defines, job, FIELD)},
    {"include", 'I', "DIR", "search here for #include files; repeatable", PICTURE, VIA(look_folders, include_dirs, job, FIELD)},
    {"vertex", 0, "FILE", "a vertex shader, to run over a quad that fills the frame", PICTURE, VIA(look_file, vertex, job, FIELD)},
    {"alpha-mode", 0, "HOW", "what the alpha that a shader writes means", PICTURE, alpha_modes, VIA(look_choice, alpha_choice, job, FIELD), .min = SP_ALPHA_SAID_IGNORED},
    {"texture", 0, "NAME=FILE", "an image for a sampler; repeatable", PICTURE, VIA(look_images, textures, job, FIELD)},
    {"title", 0, "TEXT", "make a card with this title; in a batch, {field} is an item's field", CARD, ON_CARD(card_text, title)},
    {"subtitle", 0, "TEXT", "smaller text under the title", CARD, ON_CARD(card_text, subtitle)},
    {"logo", 0, "FILE", "an image to set above the title", CARD, ON_CARD(card_logo, logo)},
    {"font", 0, "NAME|FILE", "the card's font (Inter)", CARD, ON_CARD(card_font, font)},
    {"codec", 0, "NAME", "the video codec", FILES | SP_IN_PRESET, sp_codec_names, IN_JOB(codec, codec, ENCODING)},
    {"quality", 0, "N", "0 to 100, for lossy formats", MAKING | SP_IN_PRESET, IN_JOB(whole, quality, ENCODING), .max = 100},
    {"max-size", 0, "BYTES", "the best quality that fits each file in, say, 1.5MB", MAKING | SP_IN_PRESET, IN_JOB(bytes, max_bytes, ENCODING)},

    {"palettes", 0, "FILE", "a palette file, a list of posts, or 'builtin'", SP_IN_BATCH, FOR_RUN(text, palettes)},
    {"vary-seed", 0, NULL, "give each item without a seed its own, from its name", SP_IN_BATCH, FOR_RUN(flag, vary_seed)},
    {"sheet", 0, "FILE", "also write an HTML contact sheet", SP_IN_BATCH, FOR_RUN(text, sheet)},

    {"portrait", 0, "WxH", "add a cut of this size for phones", BUNDLE, ON_PAGE(text, portrait)},
    {"base-url", 0, "URL", "where the files will be served from", BUNDLE, ON_PAGE(text, base_url)},
    {"component", 0, "FILE", "also write a React component", BUNDLE, FOR_RUN(text, bundle.component)},
    {"dark-colors", 0, "A,B,C", "add a dark theme in these colours", BUNDLE, ON_PAGE(text, dark_colors)},
    {"dark-palette", 0, "NAME|FILE", "add a dark theme in this palette", BUNDLE, ON_PAGE(text, dark_palette)},
    {"dark-background", 0, "COLOR", "add a dark theme on this background", BUNDLE, ON_PAGE(color, dark_background)},
    {"dark-selector", 0, "CSS", "what turns the dark theme on, instead of the system", BUNDLE, ON_PAGE(text, dark_selector)},
    {"text-color", 0, "COLOR", "measure contrast for text of this colour, and add a scrim", BUNDLE, ON_PAGE(color, text_color)},
    {"dark-text-color", 0, "COLOR", "the same for the dark theme", BUNDLE, ON_PAGE(color, dark_text_color)},
    {"text-box", 0, "X,Y,W,H", "where that text stands", BUNDLE, ON_PAGE(text, text_box)},
    {"allow-flashes", 0, NULL, "accept a loop that breaks WCAG's flash rule", BUNDLE, ON_PAGE(flag, allow_flashes)},
    {"live", 0, NULL, "add the look as a WebGL module", BUNDLE, ON_PAGE(flag, live)},

    {"canvas", 0, "CSS", "a selector for the canvas, or for what holds it (the largest)", SP_IN_IMPORT, FOR_RUN(text, canvas)},
    {"browser", 0, "FILE", "the Chromium or Chrome to use (the first on the PATH)", SP_IN_IMPORT, FOR_RUN(text, browser)},

    {"device", 0, "WHICH", "a number from 'doctor', or a kind", MAKING | SP_IN_BUILD | SP_IN_SHOW | SP_IN_IMPORT, devices, FOR_RUN(device, device), .max = 1000},
    {"time-limit", 0, "SECONDS", "stop a shader that takes longer over one draw, or a page over its import (120)", MAKING | SP_IN_BUILD | SP_IN_SHOW | SP_IN_IMPORT, FOR_RUN(seconds, time_limit_s), .min = 0.01, .max = 1e6},
    {"shard", 0, "I/N", "make only the Ith of N parts", FILES | SP_IN_BUILD, FOR_RUN(shard, shard)},
    {"check", 0, NULL, "write nothing; exit 3 if a file is missing or stale", MAKING | SP_IN_BUILD | SP_IN_EXPLORE, FOR_RUN(flag, check)},
    {"force", 0, NULL, "also replace files that are up to date, edited or not shaderpress's", MAKING | SP_IN_BUILD | SP_IN_EXPLORE | SP_IN_IMPORT, FOR_RUN(flag, force)},
    {"json", 0, NULL, "report on standard output", MAKING | SP_IN_BUILD | SP_IN_SHOW | SP_IN_LIST | SP_IN_DOCTOR | SP_IN_IMPORT, FOR_RUN(flag, json)},
    {"quiet", 'q', NULL, "no progress or summary", MAKING | SP_IN_BUILD | SP_IN_EXPLORE | SP_IN_IMPORT, FOR_RUN(flag, quiet)},
    {0},
};
// clang-format on

const SpOption *sp_option_find(const char *name, unsigned place, const char *prefix, GError **error)
{
    g_autoptr(GPtrArray) known = g_ptr_array_new_null_terminated(1, g_free, true);
    for (const SpOption *option = sp_options; option->name; option++) {
        bool is_named = g_str_equal(option->name, name);
        if (is_named && (option->places & place))
            return option;
        if (is_named) {
            sp_fail_input(error, "%s%s has no meaning %s", prefix, name,
                          place == SP_IN_PRESET ? "in a preset" : "for this command");
            return NULL;
        }
        if (option->places & place)
            g_ptr_array_add(known, g_strconcat(prefix, option->name, NULL));
    }
    g_autofree char *written = g_strconcat(prefix, name, NULL);
    const char *const *names = (const char *const *)known->pdata;
    if (!*prefix && !sp_nearest_name(written, names))
        sp_fail_input(error, "unknown key '%.80s'; a parameter or uniform goes inside \"set\"",
                      name);
    else
        sp_fail_unknown(error, *prefix ? "option" : "key", written, names);
    return NULL;
}

bool sp_option_takes_path(const SpOption *option)
{
    const char *value = option->value_name;
    return option->type->is_path ||
           (value && (g_str_has_suffix(value, "FILE") || g_str_has_suffix(value, "DIR")));
}

static bool has_setting(const GArray *settings, const char *name)
{
    for (guint i = 0; i < settings->len; i++)
        if (g_str_equal(g_array_index(settings, SpSetting, i).option->name, name))
            return true;
    return false;
}

// Forgets those of a preset's values that would defeat the later `settings`.
static void drop_overruled(SpJob *job, const GArray *settings, bool had_alpha)
{
    if (job->alpha && !had_alpha && !has_setting(settings, "background"))
        job->background.count = 0;
    if (has_setting(settings, "fade") && !has_setting(settings, "loop"))
        job->loop = SP_LOOP_UNSAID;
    if (job->loop == SP_LOOP_PINGPONG && has_setting(settings, "loop") &&
        !has_setting(settings, "fade"))
        job->fade_s = 0;
}

bool sp_options_apply(SpRequest *request, const GArray *settings, const char *prefix,
                      GError **error)
{
    if (has_setting(settings, "colors") && has_setting(settings, "palette"))
        return sp_fail_input(error, "give %scolors or %spalette, not both", prefix, prefix);
    bool had_alpha = request->job.alpha;
    if (has_setting(settings, "melt"))
        g_array_set_size(request->melt, 0);
    for (guint i = 0; i < settings->len; i++) {
        const SpSetting *setting = &g_array_index(settings, SpSetting, i);
        const SpOption *option = setting->option;
        if (!option->type->parse(option, setting->value, (char *)request + option->offset, error)) {
            g_prefix_error(error, "%s%s: ", prefix, option->name);
            return false;
        }
    }
    drop_overruled(&request->job, settings, had_alpha);
    return true;
}

void sp_options_describe(const SpRequest *request, const SpJob *job, unsigned scopes, GString *text)
{
    for (const SpOption *option = sp_options; option->name; option++) {
        if (!(option->affects & scopes))
            continue;
        g_string_append_c(g_string_append(text, option->name), ' ');
        option->type->print(option->affects == SP_AFFECTS_PAGE
                                ? (const char *)request + option->offset
                                : (const char *)job + option->resolved_offset,
                            text);
        g_string_append_c(text, '\n');
    }
}

void sp_options_clear(SpRequest *request)
{
    for (const SpOption *option = sp_options; option->name; option++)
        if (option->type->clear)
            option->type->clear((char *)request + option->offset);
}
