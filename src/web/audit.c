#include "web/audit.h"

#include <math.h>

#include "base/error.h"
#include "base/text.h"
#include "web/contrast.h"
#include "web/flashes.h"
#include "web/gradient.h"

typedef struct {
    SpSink base;
    const SpHero *hero;
    const SpVariant *variant;
    double pixels_per_css; // a stream's pictures have one pixel a cell
    SpFlashes *flashes;
    SpContrast contrast;
    json_t *check, *gradient; // the audit's
} Meter;

static json_t *contrast_json(const SpContrast *contrast, SpSize frame)
{
    SpBox box = contrast->box;
    // WCAG allows no rounding up to a threshold.
    double worst = floor(contrast->worst * 100) / 100;
    return json_pack("{s:s, s:[f,f,f,f], s:f, s:{s:s, s:f}}", "text_color",
                     sp_color_hex(contrast->text).text, "text_box", box.x * frame.width,
                     box.y * frame.height, box.width * frame.width, box.height * frame.height,
                     "worst", worst, "scrim", "color",
                     contrast->scrim_is_dark ? "#000000" : "#ffffff", "opacity",
                     sp_contrast_scrim_percent(contrast) / 100.0);
}

static bool refuse_flashing(SpFlashing flashing, const SpVariant *variant, GError **error)
{
    return sp_fail(error, SP_ERROR_CHECK,
                   "the %sloop breaks WCAG 2.3.1 and could cause seizures: at %.1f s, %.0f%% of a "
                   "field of view has more than three %sflashes a second, where the limit is 25%%; "
                   "slow it, soften its colours, or give --allow-flashes",
                   variant->is_dark ? "dark " : "", flashing.time_s, flashing.share * 100,
                   flashing.is_red ? "red " : "");
}

static bool meter_write(SpSink *sink, const SpPicture *picture, G_GNUC_UNUSED GError **error)
{
    Meter *self = (Meter *)sink;
    g_auto(SpSamples) samples = sp_samples_take(picture, self->pixels_per_css);
    sp_flashes_add(self->flashes, &samples);
    if (self->variant->text_color.a > 0)
        sp_contrast_add(&self->contrast, &samples);
    if (json_string_length(self->gradient) == 0) {
        g_autofree char *gradient = sp_gradient_fit(&samples);
        json_string_set(self->gradient, gradient);
    }
    return true;
}

static bool meter_finish(SpSink *sink, GError **error)
{
    Meter *self = (Meter *)sink;
    const SpBundleOptions *options = self->hero->options;
    SpFlashing flashing = sp_flashes_finish(self->flashes);
    json_t *contrast = self->variant->text_color.a > 0
                           ? contrast_json(&self->contrast, self->variant->job.css_size)
                           : NULL;
    json_object_update_new(self->check,
                           json_pack("{s:{s:b, s:f}, s:o?}", "flashes", "passes",
                                     sp_flashing_passes(flashing), "area",
                                     ceil(flashing.share * 1000) / 1000, "contrast", contrast));
    return sp_flashing_passes(flashing) || options->allow_flashes ||
           refuse_flashing(flashing, self->variant, error);
}

static void meter_free(SpSink *sink)
{
    sp_flashes_free(((Meter *)sink)->flashes);
    g_free(sink);
}

SpSink *sp_audit_open(SpAudit *audit, const SpHero *hero, const SpVariant *variant,
                      const SpLoop *loop)
{
    const SpJob *job = &variant->job;
    Meter *self = g_new(Meter, 1);
    *self = (Meter){
        .base = {meter_write, meter_finish, meter_free},
        .hero = hero,
        .variant = variant,
        .pixels_per_css = job->dpr / (sp_variant_is_streamed(variant) ? job->finish.cell_px : 1),
        .flashes = sp_flashes_new(job->css_size, job->fps),
        .contrast = sp_contrast_start(variant->text_color, variant->text_box),
        .check =
            json_pack("{s:s, s:s, s:{s:s, s:i, s:f}}", "theme", sp_variant_theme(variant), "cut",
                      sp_variant_cut(variant), "loop", "method", sp_loop_method_name(loop->method),
                      "frames", loop->frames, "duration", loop->frames / sp_rate_value(job->fps)),
        .gradient = json_string(""),
    };
    json_array_append_new(audit->checks, self->check);
    json_array_append_new(audit->gradients, self->gradient);
    return &self->base;
}

SpAudit sp_audit_start(void)
{
    return (SpAudit){json_array(), json_array()};
}

void sp_audit_clear(SpAudit *audit)
{
    g_clear_pointer(&audit->checks, json_decref);
    g_clear_pointer(&audit->gradients, json_decref);
}
