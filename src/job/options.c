#include "job/options.h"

#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "encode/format.h"
#include "job/device.h"
#include "job/values.h"

#define SETTER(name)                                                                               \
    static bool name(G_GNUC_UNUSED const SpOption *option, const char *text, void *field,          \
                     G_GNUC_UNUSED GError **error)

enum { MOST_IN_A_LIST = 64 };

SETTER(set_flag)
{
    int place = true;
    if (text &&
        !sp_parse_choice(text, "value", (const char *[]){"false", "true", NULL}, &place, error))
        return false;
    *(bool *)field = place;
    return true;
}

SETTER(set_text)
{
    g_free(*(char **)field);
    *(char **)field = g_strdup(text);
    return true;
}

SETTER(add_text)
{
    if (g_str_has_prefix(option->value_name, "NAME=") && (!strchr(text, '=') || *text == '='))
        return sp_fail_input(error, "'%.80s' is not %s", text, option->value_name);
    g_ptr_array_add(*(GPtrArray **)field, g_strdup(text));
    return true;
}

// Into an enum, in which the first choice has the value `min`.
SETTER(set_choice)
{
    int place;
    if (!sp_parse_choice(text, "value", option->choices, &place, error))
        return false;
    *(int *)field = place + (int)option->min;
    return true;
}

SETTER(set_codec)
{
    int place;
    if (!sp_parse_choice(text, "codec", option->choices, &place, error))
        return false;
    *(const char **)field = option->choices[place];
    return true;
}

SETTER(set_whole)
{
    double number;
    if (!sp_parse_whole(text, option->min, option->max, &number, error))
        return false;
    *(uint32_t *)field = (uint32_t)(int64_t)number;
    return true;
}

SETTER(set_seconds)
{
    double bare_unit_s = g_str_equal(option->value_name, "MS") ? 0.001 : 1;
    return sp_parse_seconds(text, bare_unit_s, option->min, option->max, field, error);
}

SETTER(set_duration)
{
    SpJob *job = field;
    job->has_duration = true;
    return set_seconds(option, text, &job->duration_s, error);
}

static GStrv start_list(const char *text, GArray *list, GError **error)
{
    g_auto(GStrv) items = sp_split_list(text, ",");
    if (!*items || g_strv_length(items) > MOST_IN_A_LIST) {
        sp_fail_input(error, "give 1 to %d values", MOST_IN_A_LIST);
        return NULL;
    }
    g_array_set_size(list, g_strv_length(items));
    return g_steal_pointer(&items);
}

SETTER(set_sizes)
{
    GArray *sizes = *(GArray **)field;
    g_auto(GStrv) items = start_list(text, sizes, error);
    for (guint i = 0; items && items[i]; i++)
        if (!sp_parse_size(items[i], &g_array_index(sizes, SpSize, i), error))
            return false;
    return items != NULL;
}

SETTER(set_dprs)
{
    GArray *dprs = *(GArray **)field;
    g_auto(GStrv) items = start_list(text, dprs, error);
    for (guint i = 0; items && items[i]; i++)
        if (!sp_parse_number(items[i], 0.05, 64, &g_array_index(dprs, double, i), error))
            return false;
    return items != NULL;
}

SETTER(set_rate)
{
    SpJob *job = field;
    job->has_fps = true;
    return sp_parse_rate(text, &job->fps, error);
}

SETTER(set_colors)
{
    return sp_palette_parse(text, field, error);
}

SETTER(set_palette)
{
    return sp_palette_find(text, field, error);
}

SETTER(add_melt)
{
    return sp_parse_melt(text, *(GArray **)field, error);
}

SETTER(set_pointer)
{
    return sp_parse_pointer(text, field, error);
}

SETTER(set_bytes)
{
    return sp_parse_bytes(text, field, error);
}

SETTER(set_device)
{
    if (g_ascii_isdigit(*text))
        return set_whole(option, text, field, error);
    int place;
    if (!sp_parse_choice(text, "device", option->choices, &place, error))
        return false;
    *(int *)field = place == 0 ? SP_DEVICE_SOFTWARE : SP_DEVICE_GPU;
    return true;
}

SETTER(set_shard)
{
    g_auto(GStrv) terms = g_strsplit(text, "/", -1);
    double shard, count;
    if (g_strv_length(terms) != 2)
        return sp_fail_input(error, "'%.80s' is not I/N, such as 1/4", text);
    if (!sp_parse_whole(terms[1], 1, SP_MAX_FRAMES, &count, error) ||
        !sp_parse_whole(terms[0], 1, count, &shard, error))
        return false;
    *(SpShard *)field = (SpShard){(int)shard - 1, (int)count};
    return true;
}

static const char *const loops[] = {"auto", "none", "crossfade", "pingpong", NULL};
static const char *const dithers[] = {"none",   "ign",        "bayer",    "bayer2", "bayer4",
                                      "bayer8", "blue-noise", "halftone", NULL};
static const char *const devices[] = {"software", "gpu", NULL};

enum {
    FILES = SP_IN_RENDER | SP_IN_BATCH,
    MAKING = FILES | SP_IN_BUNDLE,
    PICTURE = MAKING | SP_IN_SHOW | SP_IN_PRESET,
    BUNDLE = SP_IN_BUNDLE,
};

#define INTO(setter, member) .set = (setter), .offset = offsetof(SpRequest, member)

// clang-format off
const SpOption sp_options[] = {
    {"output", 'o', "FILE", "where to write; repeatable", MAKING, INTO(add_text, outputs)},
    {"format", 0, "NAME", "the format of '-o -': y4m, rgba or png", SP_IN_RENDER, INTO(set_text, format)},
    {"size", 0, "WxH", "size in CSS pixels (1280x720)", PICTURE, INTO(set_sizes, sizes)},
    {"dpr", 0, "N", "device pixel ratio (1; for bundle 1,2)", PICTURE, INTO(set_dprs, dprs)},
    {"time", 0, "T", "the still's time, or where the range starts, in seconds", PICTURE, INTO(set_seconds, job.start_s), .min = -1e9, .max = 1e9},
    {"duration", 0, "D", "length in seconds (8)", PICTURE, INTO(set_duration, job), .min = 0.001, .max = 86400},
    {"fps", 0, "F", "frames a second, such as 29.97 or 30000/1001 (30; 25 for GIF)", PICTURE, INTO(set_rate, job)},
    {"loop", 0, "HOW", "how the end meets the start", PICTURE, loops, INTO(set_choice, job.loop), .min = SP_LOOP_AUTO},
    {"colors", 0, "A,B,C", "CSS colours, in the order that 'show' gives", PICTURE & ~SP_IN_BATCH, INTO(set_colors, job.colors)},
    {"palette", 0, "NAME|FILE", "a built-in palette, or swatches, design tokens or CSS variables", PICTURE & ~SP_IN_BATCH, INTO(set_palette, job.colors)},
    {"sort-colors", 0, NULL, "order colours dark to light", PICTURE, INTO(set_flag, sort_colors)},
    {"seed", 0, "N", "another composition; any 32-bit value (0)", PICTURE, INTO(set_whole, job.seed), .min = INT32_MIN, .max = UINT32_MAX},
    {"set", 0, "NAME=VALUE", "a look's parameter or a shader's uniform; repeatable", PICTURE, INTO(add_text, values)},
    {"dither", 0, "SCREEN", "print in inks through this screen", PICTURE, dithers, INTO(set_choice, job.dither)},
    {"cell-pixels", 0, NULL, "write inks at one pixel a cell", FILES | SP_IN_PRESET, INTO(set_flag, job.cell_pixels)},
    {"melt", 0, "PALETTES", "pass through these palettes and back; repeatable", PICTURE, INTO(add_melt, melt)},
    {"melt-ease", 0, "MS", "the time from one palette to the next (300ms)", PICTURE, INTO(set_seconds, job.melt_ease_s), .min = 0.001, .max = 86400},
    {"pointer", 0, "PATH", "X,Y from 0,0 at the top left to 1,1; several points; or orbit", PICTURE, INTO(set_pointer, pointer)},
    {"scrim", 0, NULL, "darken the left side for light text", PICTURE, INTO(set_flag, job.scrim)},
    {"alpha", 0, NULL, "keep transparency", FILES | SP_IN_PRESET, INTO(set_flag, job.alpha)},
    {"supersample", 0, "N", "average NxN samples a pixel (1)", PICTURE, INTO(set_whole, job.supersample), .min = 1, .max = 16},
    {"motion-blur", 0, "N", "average N moments a frame (1)", PICTURE, INTO(set_whole, job.motion_blur), .min = 1, .max = 256},
    {"define", 'D', "MACRO", "define NAME or NAME=VALUE in a shader; repeatable", PICTURE, INTO(add_text, defines)},
    {"include", 'I', "DIR", "search here for #include files; repeatable", PICTURE, INTO(add_text, include_dirs)},
    {"texture", 0, "NAME=FILE", "an image for a sampler; repeatable", PICTURE, INTO(add_text, textures)},
    {"codec", 0, "NAME", "the video codec", FILES | SP_IN_PRESET, sp_codec_names, INTO(set_codec, job.codec)},
    {"quality", 0, "N", "0 to 100, for lossy formats", MAKING | SP_IN_PRESET, INTO(set_whole, job.quality), .max = 100},
    {"max-size", 0, "BYTES", "the best quality that fits each file in, say, 1.5MB", MAKING | SP_IN_PRESET, INTO(set_bytes, job.max_bytes)},

    {"palettes", 0, "FILE", "a palette file, or 'builtin'", SP_IN_BATCH, INTO(set_text, palettes)},
    {"vary-seed", 0, NULL, "give each item without a seed its own, from its name", SP_IN_BATCH, INTO(set_flag, vary_seed)},
    {"sheet", 0, "FILE", "also write an HTML contact sheet", SP_IN_BATCH, INTO(set_text, sheet)},

    {"portrait", 0, "WxH", "add a cut of this size for phones", BUNDLE, INTO(set_text, bundle.portrait)},
    {"base-url", 0, "URL", "where the files will be served from", BUNDLE, INTO(set_text, bundle.base_url)},
    {"component", 0, "FILE", "also write a React component", BUNDLE, INTO(set_text, bundle.component)},
    {"dark-colors", 0, "A,B,C", "add a dark theme in these colours", BUNDLE, INTO(set_text, bundle.dark_colors)},
    {"dark-palette", 0, "NAME|FILE", "add a dark theme in this palette", BUNDLE, INTO(set_text, bundle.dark_palette)},
    {"dark-selector", 0, "CSS", "what turns the dark theme on, instead of the system", BUNDLE, INTO(set_text, bundle.dark_selector)},
    {"text-color", 0, "COLOR", "measure contrast for text of this colour, and add a scrim", BUNDLE, INTO(set_text, bundle.text_color)},
    {"text-box", 0, "X,Y,W,H", "where that text stands", BUNDLE, INTO(set_text, bundle.text_box)},
    {"allow-flashes", 0, NULL, "accept a loop that breaks WCAG's flash rule", BUNDLE, INTO(set_flag, bundle.allow_flashes)},
    {"live", 0, NULL, "add the look as a WebGL module", BUNDLE, INTO(set_flag, bundle.live)},

    {"device", 0, "WHICH", "a number from 'doctor', or a kind", MAKING | SP_IN_SHOW, devices, INTO(set_device, device), .max = 1000},
    {"time-limit", 0, "SECONDS", "stop a shader that takes longer over one draw (120)", MAKING | SP_IN_SHOW, INTO(set_seconds, time_limit_s), .min = 0.01, .max = 1e6},
    {"shard", 0, "I/N", "make only the Ith of N parts", FILES, INTO(set_shard, shard)},
    {"check", 0, NULL, "write nothing; exit 3 if a file is missing or stale", MAKING, INTO(set_flag, check)},
    {"force", 0, NULL, "also replace files that are up to date, edited or not shaderpress's", MAKING, INTO(set_flag, force)},
    {"json", 0, NULL, "report on standard output", MAKING | SP_IN_SHOW | SP_IN_LIST | SP_IN_DOCTOR, INTO(set_flag, json)},
    {"quiet", 'q', NULL, "no progress or summary", MAKING, INTO(set_flag, quiet)},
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
    sp_fail_unknown(error, place == SP_IN_PRESET ? "key" : "option", written,
                    (const char *const *)known->pdata);
    if (error && place == SP_IN_PRESET && !g_str_has_suffix((*error)->message, "?")) {
        g_clear_error(error);
        sp_fail_input(error, "unknown key '%.80s'; a parameter or uniform goes inside \"set\"",
                      name);
    }
    return NULL;
}

bool sp_option_repeats(const SpOption *option)
{
    return option->set == add_text || option->set == add_melt;
}

static bool has_setting(const GArray *settings, const char *name)
{
    for (guint i = 0; i < settings->len; i++)
        if (g_str_equal(g_array_index(settings, SpSetting, i).option->name, name))
            return true;
    return false;
}

bool sp_options_apply(SpRequest *request, const GArray *settings, const char *prefix,
                      GError **error)
{
    if (has_setting(settings, "colors") && has_setting(settings, "palette"))
        return sp_fail_input(error, "give %scolors or %spalette, not both", prefix, prefix);
    if (has_setting(settings, "melt"))
        g_array_set_size(request->melt, 0);
    for (guint i = 0; i < settings->len; i++) {
        const SpSetting *setting = &g_array_index(settings, SpSetting, i);
        const SpOption *option = setting->option;
        if (!option->set(option, setting->value, (char *)request + option->offset, error)) {
            g_prefix_error(error, "%s%s: ", prefix, option->name);
            return false;
        }
    }
    return true;
}

void sp_options_clear(SpRequest *request)
{
    for (const SpOption *option = sp_options; option->name; option++) {
        void *field = (char *)request + option->offset;
        if (option->set == set_text)
            g_free(*(char **)field);
        else if (option->set == add_text)
            g_ptr_array_unref(*(GPtrArray **)field);
    }
}
