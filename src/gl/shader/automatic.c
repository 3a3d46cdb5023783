#include "gl/shader/automatic.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "glsl/preprocess/formula.h"

// Each pattern is tried on the whole name, in any letter case. The first that fits counts.
#define PREFIX "(?:u_?|i|_)"
#define ANY_PREFIX PREFIX "?"

static const struct {
    const char *pattern, *help;
} kinds[] = {
    [SP_AUTO_TIME] = {ANY_PREFIX "(?:global|elapsed|channel)?_?time", "the time in seconds"},
    [SP_AUTO_PHASE] = {PREFIX "phase", "0 to 1 through the loop"},
    [SP_AUTO_FRAME] = {ANY_PREFIX "frame_?(?:count|index|number)?", "the frame's number"},
    [SP_AUTO_DATE] = {ANY_PREFIX "date", "a fixed date, and the time"},
    [SP_AUTO_TIME_DELTA] = {ANY_PREFIX "(?:time_?delta|delta_?time)|u_delta", "seconds a frame"},
    [SP_AUTO_FRAME_RATE] = {ANY_PREFIX "frame_?rate", "frames a second"},
    [SP_AUTO_RESOLUTION] = {ANY_PREFIX "(?:res|resolution|rendersize)", "the size in pixels"},
    [SP_AUTO_SURFACE_SIZE] = {"surfaceSize", "the size in heights"},
    [SP_AUTO_DPR] = {ANY_PREFIX "(?:dpr|(?:device)?_?pixel_?ratio)", "the device pixel ratio"},
    [SP_AUTO_POINTER] = {"u?mouse|" ANY_PREFIX "pointer", "the pointer, 0 to 1"},
    [SP_AUTO_POINTER_PX] = {"u_mouse", "the pointer in pixels"},
    [SP_AUTO_SHADERTOY_MOUSE] = {"iMouse", "the pointer in pixels; 0 at rest"},
    [SP_AUTO_SEED] = {"u_?seed", "the --seed"},
    [SP_AUTO_SAMPLE_RATE] = {"iSampleRate", "44100"},
    [SP_AUTO_COLORS] = {"u_?colou?rs", "the --colors or --palette"},
    [SP_AUTO_COLOR_COUNT] = {"u_?(?:colou?rs?_?(?:count|num|length)|n(?:um)?_?colou?rs)",
                             "how many colours were given"},
    [SP_AUTO_IMAGE_SIZE] = {"iChannelResolution", "an image's size in pixels"},
};

SpAutomatic sp_automatic_find(const char *uniform)
{
    for (size_t kind = SP_AUTO_NONE + 1; kind < G_N_ELEMENTS(kinds); kind++) {
        g_autofree char *whole = g_strdup_printf("\\A(?:%s)\\z", kinds[kind].pattern);
        if (g_regex_match_simple(whole, uniform, G_REGEX_RAW | G_REGEX_CASELESS, 0))
            return (SpAutomatic)kind;
    }
    return SP_AUTO_NONE;
}

const char *sp_automatic_help(SpAutomatic kind)
{
    return kinds[kind].help;
}

char *sp_automatic_sampler(const char *uniform, int element)
{
    if (g_str_equal(uniform, "iChannelResolution"))
        return g_strdup_printf("iChannel%d", element);
    if (!g_str_has_suffix(uniform, "Resolution"))
        return NULL;
    return g_strndup(uniform, strlen(uniform) - strlen("Resolution"));
}

double sp_shot_frame(const SpShot *shot)
{
    // The margin lets a rounded time, such as 0.033333 at 30 fps, reach its frame.
    return floor(shot->moment.time_s * sp_rate_value(shot->fps) + 1e-3);
}

void sp_automatic_value(SpAutomatic kind, const SpShot *shot, SpSize size_px, double value[4])
{
    const SpMoment *moment = &shot->moment;
    double width = size_px.width, height = size_px.height, fps = sp_rate_value(shot->fps);
    double x = moment->pointer.x, y = 1 - moment->pointer.y, held = moment->has_pointer;
    double speed = shot->speed > 0 ? shot->speed : 1, time_s = moment->time_s * speed;
    const double values[G_N_ELEMENTS(kinds)][4] = {
        [SP_AUTO_TIME] = {time_s},
        [SP_AUTO_PHASE] = {moment->phase},
        [SP_AUTO_FRAME] = {sp_shot_frame(shot)},
        // Month 1 is valid whether a host counts from 0 or from 1.
        [SP_AUTO_DATE] = {2025, 1, 1, time_s},
        [SP_AUTO_TIME_DELTA] = {speed / fps},
        [SP_AUTO_FRAME_RATE] = {fps},
        [SP_AUTO_RESOLUTION] = {width, height, 1, 1},
        [SP_AUTO_SURFACE_SIZE] = {width / height, 1},
        [SP_AUTO_DPR] = {shot->dpr},
        [SP_AUTO_POINTER] = {x, y},
        [SP_AUTO_POINTER_PX] = {x * width, y * height},
        // A positive z and a negative w tell that the button is being held.
        [SP_AUTO_SHADERTOY_MOUSE] = {held * x * width, held * y * height, held * x * width,
                                     0 - held * y * height},
        [SP_AUTO_SEED] = {shot->seed},
        [SP_AUTO_SAMPLE_RATE] = {44100},
    };
    for (int i = 0; i < 4; i++)
        value[i] = values[kind][i];
}

// Each variable of a formula is one component of an automatic uniform.
static const struct {
    const char *name;
    SpAutomatic kind;
    int component;
} variables[] = {
    {"$TIME", SP_AUTO_TIME, 0},         {"$FRAME", SP_AUTO_FRAME, 0},
    {"$PHASE", SP_AUTO_PHASE, 0},       {"$WIDTH", SP_AUTO_RESOLUTION, 0},
    {"$HEIGHT", SP_AUTO_RESOLUTION, 1}, {"$DPR", SP_AUTO_DPR, 0},
    {"$POINTER_X", SP_AUTO_POINTER, 0}, {"$POINTER_Y", SP_AUTO_POINTER, 1},
    {"$SEED", SP_AUTO_SEED, 0},
};

bool sp_shot_evaluate(const SpShot *shot, const char *formula, double *value, GError **error)
{
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++) {
        double numbers[4];
        sp_automatic_value(variables[i].kind, shot, shot->size_px, numbers);
        g_hash_table_insert(known, (char *)variables[i].name + 1,
                            g_strdup_printf("%.17g", numbers[variables[i].component]));
    }
    return sp_formula_evaluate(formula, known, value) ||
           sp_fail_input(error,
                         "cannot work out '%.80s'; write a formula such as '0.5 * $TIME' or "
                         "'$WIDTH / $DPR'",
                         formula);
}

bool sp_formula_reads(const char *formula, SpAutomatic kind)
{
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++)
        if (variables[i].kind == kind && strstr(formula, variables[i].name))
            return true;
    return false;
}
