#include "job/request.h"

#include "base/error.h"
#include "base/text.h"
#include "encode/format.h"
#include "job/device.h"
#include "job/options.h"
#include "job/preset.h"

static SpRequest *request_with_defaults(void)
{
    SpRequest *self = g_new(SpRequest, 1);
    *self = (SpRequest){
        .job = {.css_size = {1280, 720},
                .dpr = 1,
                .duration_s = 8,
                .speed = 1,
                .fps = {30, 1},
                .melt_ease_s = 0.3,
                .supersample = 1,
                .motion_blur = 1,
                .quality = SP_QUALITY_DEFAULT},
        .device = SP_DEVICE_DEFAULT,
        .time_limit_s = 120,
        .shard = {0, 1},
        .sizes = g_array_new(false, false, sizeof(SpSize)),
        .dprs = g_array_new(false, false, sizeof(double)),
        .seeds = g_array_new(false, false, sizeof(uint32_t)),
        .melt = g_array_new(false, false, sizeof(SpPalette)),
        .outputs = g_ptr_array_new_with_free_func(g_free),
        .values = g_ptr_array_new_with_free_func(g_free),
        .defines = g_ptr_array_new_with_free_func(g_free),
        .include_dirs = g_ptr_array_new_with_free_func(g_free),
        .textures = g_ptr_array_new_with_free_func(g_free),
    };
    return self;
}

void sp_request_free(SpRequest *request)
{
    if (!request)
        return;
    sp_options_clear(request);
    g_array_unref(request->sizes);
    g_array_unref(request->dprs);
    g_array_unref(request->seeds);
    g_array_unref(request->melt);
    sp_look_free(request->look);
    g_free(request->description);
    g_free(request);
}

// Moves `cell` from the look's values to the job.
static bool take_cell(SpRequest *self, bool has_inks, GError **error)
{
    for (guint i = 0; i < self->values->len;) {
        g_auto(GStrv) halves = g_strsplit(self->values->pdata[i], "=", 2);
        SpParameter cell = sp_cell_parameter;
        if (g_ascii_strcasecmp(halves[0], cell.name) != 0) {
            i++;
            continue;
        }
        if (!has_inks)
            return sp_fail_input(
                error, "cell is the size of an ink dot; add --dither to print this look in inks");
        if (g_ascii_strcasecmp(halves[1], "auto") != 0 &&
            !sp_parameter_set(&cell, halves[1], error))
            return false;
        self->job.cell_css = cell.value;
        g_ptr_array_remove_index(self->values, i);
    }
    return true;
}

// Files and the live module both read the look's parameter, so they agree.
static void scale_speed(SpLook *look, double factor)
{
    for (guint i = 0; i < look->parameters->len; i++) {
        SpParameter *parameter = &g_array_index(look->parameters, SpParameter, i);
        if (g_str_equal(parameter->name, "speed")) {
            parameter->value *= factor;
            parameter->recolored *= factor;
        }
    }
}

static SpLook *make_look(SpRequest *self, const SpSubject *subject, GError **error)
{
    bool is_ink_look = g_strcmp0(sp_json_string(subject->look, "kind"), "ink") == 0;
    bool is_image = subject->shader_path && sp_is_image_name(subject->shader_path);
    // An image is printed in inks as soon as it has colours, which a batch gives it later.
    bool has_inks = is_ink_look || is_image || self->job.dither;
    if ((has_inks || subject->look) && !take_cell(self, has_inks, error))
        return NULL;
    if (!subject->look && !is_image) {
        SpShaderRequest shader = {subject->shader_path, subject->passes,
                                  subject->passes_dir,  self->defines,
                                  self->include_dirs,   self->textures,
                                  self->vertex,         (SpAlphaChoice)self->alpha_choice};
        return sp_look_new_shader(&shader, self->values, error);
    }
    if (self->defines->len || self->include_dirs->len || self->textures->len || self->vertex ||
        self->alpha_choice) {
        sp_fail_input(error, "-D, -I, --texture, --vertex and --alpha-mode are for a shader file; "
                             "a built-in look or an image takes --set");
        return NULL;
    }
    SpLook *look = is_image ? sp_look_new_image(subject->shader_path, self->values, error)
                            : sp_look_new_builtin(subject->look, self->values, error);
    if (look)
        scale_speed(look, self->job.speed);
    return look;
}

// Points the job at what the options gathered.
static void complete_job(SpRequest *self)
{
    SpJob *job = &self->job;
    job->look = self->look;
    if (sp_card_is_wanted(&job->card_options))
        job->css_size = (SpSize){1200, 630}; // what social networks ask for
    if (self->sizes->len > 0)
        job->css_size = g_array_index(self->sizes, SpSize, 0);
    if (self->dprs->len > 0)
        job->dpr = g_array_index(self->dprs, double, 0);
    if (job->fade_s > 0 && job->loop <= SP_LOOP_AUTO)
        job->loop = SP_LOOP_CROSSFADE;
    if (self->seeds->len > 0)
        job->seed = g_array_index(self->seeds, uint32_t, 0);
    if (self->pointer.orbits || self->pointer.count > 0)
        job->pointer = &self->pointer;

    // With no other colours given, a melt of several palettes starts on its first.
    if (job->colors.count == 0 && self->melt->len > 1 && !self->palettes) {
        job->colors = g_array_index(self->melt, SpPalette, 0);
        g_array_remove_index(self->melt, 0);
    }
    if (self->melt->len > 0)
        job->melt = self->melt;
    if (self->sort_colors) {
        sp_palette_sort(&job->colors);
        for (guint i = 0; i < self->melt->len; i++)
            sp_palette_sort(&g_array_index(self->melt, SpPalette, i));
    }
    if (job->look)
        sp_job_resolve(job);
}

SpRequest *sp_request_new(const char *look, const GArray *settings, GError **error)
{
    g_autoptr(SpRequest) self = request_with_defaults();
    self->look_name = look;
    self->settings = settings;
    g_auto(SpSubject) subject = {0};
    if (look && !sp_preset_load(look, self, &subject, error))
        return NULL;
    guint preset_values = self->values->len;
    if (!sp_options_apply(self, settings, "--", error))
        return NULL;
    bool only_preset_sets = preset_values > 0 && self->values->len == preset_values;
    self->look = look ? make_look(self, &subject, error) : NULL;
    if (look && !self->look) {
        // A shader's errors name their own file.
        if (subject.look && only_preset_sets)
            g_prefix_error(error, "%s: ", look);
        return NULL;
    }
    complete_job(self);
    if (self->job.fade_s > 0 && self->job.loop == SP_LOOP_PINGPONG) {
        sp_fail_input(error, "--fade and --loop pingpong are two ways to close a loop; choose one");
        return NULL;
    }
    return g_steal_pointer(&self);
}
