#include "job/option_types.h"

#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "color/palette_file.h"
#include "job/device.h"
#include "job/values.h"

#define PARSER(name)                                                                               \
    static bool name(G_GNUC_UNUSED const SpOption *option, const char *text, void *field,          \
                     G_GNUC_UNUSED GError **error)

enum { MOST_IN_A_LIST = 64 };

#define PARSED_BY(name, parser)                                                                    \
    PARSER(name)                                                                                   \
    {                                                                                              \
        return parser(text, field, error);                                                         \
    }
PARSED_BY(parse_colors, sp_palette_parse)
PARSED_BY(parse_palette, sp_palette_find)
PARSED_BY(parse_pointer, sp_parse_pointer)
PARSED_BY(parse_bytes, sp_parse_bytes)

PARSER(parse_flag)
{
    int place = true;
    if (text &&
        !sp_parse_choice(text, "value", (const char *[]){"false", "true", NULL}, &place, error))
        return false;
    *(bool *)field = place;
    return true;
}

PARSER(parse_text)
{
    g_free(*(char **)field);
    *(char **)field = g_strdup(text);
    return true;
}

PARSER(add_text)
{
    if (g_str_has_prefix(option->value_name, "NAME=") && (!strchr(text, '=') || *text == '='))
        return sp_fail_input(error, "'%.80s' is not %s", text, option->value_name);
    g_ptr_array_add(*(GPtrArray **)field, g_strdup(text));
    return true;
}

// Into an enum, in which the first choice has the value `min`.
PARSER(parse_choice)
{
    int place;
    if (!sp_parse_choice(text, "value", option->choices, &place, error))
        return false;
    *(int *)field = place + (int)option->min;
    return true;
}

PARSER(parse_codec)
{
    int place;
    if (!sp_parse_choice(text, "codec", option->choices, &place, error))
        return false;
    *(const char **)field = option->choices[place];
    return true;
}

PARSER(parse_whole)
{
    double number;
    if (!sp_parse_whole(text, option->min, option->max, &number, error))
        return false;
    *(uint32_t *)field = (uint32_t)(int64_t)number;
    return true;
}

PARSER(parse_number)
{
    return sp_parse_number(text, option->min, option->max, field, error);
}

PARSER(parse_seconds)
{
    double bare_unit_s = g_str_equal(option->value_name, "MS") ? 0.001 : 1;
    return sp_parse_seconds(text, bare_unit_s, option->min, option->max, field, error);
}

PARSER(parse_duration)
{
    SpJob *job = field;
    job->has_duration = true;
    return parse_seconds(option, text, &job->duration_s, error);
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

PARSER(parse_sizes)
{
    GArray *sizes = *(GArray **)field;
    g_auto(GStrv) items = start_list(text, sizes, error);
    for (guint i = 0; items && items[i]; i++)
        if (!sp_parse_size(items[i], &g_array_index(sizes, SpSize, i), error))
            return false;
    return items != NULL;
}

PARSER(parse_dprs)
{
    GArray *dprs = *(GArray **)field;
    g_auto(GStrv) items = start_list(text, dprs, error);
    for (guint i = 0; items && items[i]; i++)
        if (!sp_parse_number(items[i], 0.05, 64, &g_array_index(dprs, double, i), error))
            return false;
    return items != NULL;
}

PARSER(parse_seeds)
{
    return sp_parse_seeds(text, *(GArray **)field, error);
}

PARSER(parse_rate)
{
    SpJob *job = field;
    job->has_fps = true;
    return sp_parse_rate(text, &job->fps, error);
}

// Into a palette, so that "none" can be told from any colour.
PARSER(parse_color)
{
    SpPalette *one = field;
    one->count = 1;
    return sp_color_parse(text, one->colors, error);
}

PARSER(add_melt)
{
    return sp_parse_melt(text, *(GArray **)field, error);
}

PARSER(parse_device)
{
    if (g_ascii_isdigit(*text))
        return parse_whole(option, text, field, error);
    int place;
    if (!sp_parse_choice(text, "device", option->choices, &place, error))
        return false;
    *(int *)field = place == 0 ? SP_DEVICE_SOFTWARE : SP_DEVICE_GPU;
    return true;
}

PARSER(parse_shard)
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

static void print_flag(const void *field, GString *text)
{
    g_string_append_c(text, *(const bool *)field ? '1' : '0');
}

static void print_whole(const void *field, GString *text)
{
    g_string_append_printf(text, "%d", *(const int32_t *)field);
}

static void print_number(const void *field, GString *text)
{
    g_string_append_printf(text, "%a", *(const double *)field);
}

static void print_text(const void *field, GString *text)
{
    const char *value = *(const char *const *)field;
    g_string_append(text, value ? value : "");
}

static void print_size(const void *field, GString *text)
{
    const SpSize *size = field;
    g_string_append_printf(text, "%dx%d", size->width, size->height);
}

static void print_rate(const void *job, GString *text)
{
    SpRate fps = ((const SpJob *)job)->fps;
    g_string_append_printf(text, "%d/%d", fps.frames, fps.seconds);
}

static void print_frames(const void *job, GString *text)
{
    g_string_append_printf(text, "%d %d", sp_job_frames(job), sp_job_has_free_length(job));
}

static void print_look(const void *field, GString *text)
{
    const SpJob *job = field;
    g_string_append_printf(text, "%s %d", job->look->digest, job->finish.cell_px);
}

static void print_card(const void *field, GString *text)
{
    const SpJob *job = field;
    g_string_append(text, job->card ? job->card->digest : "");
}

static void print_finish(const void *field, GString *text)
{
    for (int i = 1; sp_finish_names[i]; i++)
        if (sp_finish_types[i] == ((const SpFinish *)field)->type)
            g_string_append(text, sp_finish_names[i]);
}

static void print_match(const void *field, GString *text)
{
    const SpFinish *finish = field;
    g_string_append(text, finish->has_inks && finish->params.matches_color ? "color" : "");
}

static void print_palette(const void *field, GString *text)
{
    const SpPalette *palette = field;
    for (int i = 0; i < palette->count; i++)
        g_string_append(text, sp_color_hex(palette->colors[i]).text);
}

static void print_palettes(const SpJob *job, int count, GString *text)
{
    for (int i = 0; i < count; i++) {
        SpPalette palette = sp_job_palette(job, i);
        print_palette(&palette, text);
        g_string_append_printf(text, " %d", sp_job_is_recolored(job));
    }
}

static void print_colors(const void *job, GString *text)
{
    print_palettes(job, 1, text);
}

static void print_melt(const void *job, GString *text)
{
    print_palettes(job, sp_job_palette_count(job), text);
}

static void print_pointer(const void *field, GString *text)
{
    const SpPointerPath *path = *(const SpPointerPath *const *)field;
    for (int i = 0; path && i < MAX(path->count, 1); i++)
        g_string_append_printf(text, "%d %a %a ", path->orbits, path->stops[i].x, path->stops[i].y);
}

static bool is_always_path(G_GNUC_UNUSED const char *text, G_GNUC_UNUSED const char *resolved)
{
    return true;
}

// Or else it is a built-in's name. Images and palettes are told apart in the same way.
static bool has_path_marks(const char *text, G_GNUC_UNUSED const char *resolved)
{
    return sp_palette_is_file(text);
}

// An empty value leaves out the logo of the preset that is extended.
static bool is_named(const char *text, G_GNUC_UNUSED const char *resolved)
{
    return *text;
}

static bool is_font_file(const char *text, G_GNUC_UNUSED const char *resolved)
{
    return sp_font_is_file(text);
}

// Or else it is a list of palettes.
static bool is_palette_file(G_GNUC_UNUSED const char *text, const char *resolved)
{
    g_autofree char *path = sp_palette_file_path(resolved);
    return g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

static void clear_text(void *field)
{
    g_free(*(char **)field);
}

static void clear_texts(void *field)
{
    g_ptr_array_unref(*(GPtrArray **)field);
}

#define CARD_TEXT .parse = parse_text, .print = print_card, .clear = clear_text
#define TEXTS .parse = add_text, .clear = clear_texts, .repeats = true

const SpOptionTypes sp_option_types = {
    .flag = {.parse = parse_flag, .print = print_flag},
    .whole = {.parse = parse_whole, .print = print_whole},
    .number = {.parse = parse_number, .print = print_number},
    .choice = {.parse = parse_choice, .print = print_whole},
    .seconds = {.parse = parse_seconds, .print = print_number},
    .bytes = {.parse = parse_bytes, .print = print_number},
    .text = {.parse = parse_text, .print = print_text, .clear = clear_text},
    .texts = {TEXTS},
    .sizes = {.parse = parse_sizes, .print = print_size},
    .dprs = {.parse = parse_dprs, .print = print_number},
    .seeds = {.parse = parse_seeds, .print = print_whole},
    .color = {.parse = parse_color, .print = print_palette},
    .duration = {.parse = parse_duration, .print = print_frames},
    .rate = {.parse = parse_rate, .print = print_rate},
    .colors = {.parse = parse_colors, .print = print_colors},
    .palette = {.parse = parse_palette, .print = print_colors, .is_path = has_path_marks},
    .sorting = {.parse = parse_flag, .print = print_colors},
    .melt = {.parse = add_melt, .print = print_melt, .is_path = is_palette_file, .repeats = true},
    .pointer = {.parse = parse_pointer, .print = print_pointer},
    .finish = {.parse = parse_choice, .print = print_finish},
    .match = {.parse = parse_choice, .print = print_match},
    .codec = {.parse = parse_codec, .print = print_text},
    .look_values = {TEXTS, .print = print_look},
    .look_folders = {TEXTS, .print = print_look, .is_path = is_always_path},
    .look_images = {TEXTS, .print = print_look, .is_path = has_path_marks},
    .look_file = {.parse = parse_text,
                  .print = print_look,
                  .is_path = is_always_path,
                  .clear = clear_text},
    .look_choice = {.parse = parse_choice, .print = print_look},
    .card_text = {CARD_TEXT},
    .card_logo = {CARD_TEXT, .is_path = is_named},
    .card_font = {CARD_TEXT, .is_path = is_font_file},
    .device = {.parse = parse_device},
    .shard = {.parse = parse_shard},
};
