#include "job/job.h"

#include <math.h>

#include "base/error.h"

SpSize sp_job_size_px(const SpJob *job)
{
    // Nudged, since a product such as 50 * 1.15 falls just short of its half.
    return (SpSize){(int)lround(job->css_size.width * job->dpr + 1e-9),
                    (int)lround(job->css_size.height * job->dpr + 1e-9)};
}

SpSize sp_job_picture_size(const SpJob *job)
{
    SpSize size = sp_job_size_px(job);
    int cell = job->cell_pixels ? sp_job_cell_px(job) : 1;
    return (SpSize){sp_divide_up(size.width, cell), sp_divide_up(size.height, cell)};
}

int sp_job_frames(const SpJob *job)
{
    return (int)lround(job->duration_s * sp_rate_value(job->fps) + 1e-9);
}

SpDither sp_job_dither(const SpJob *job)
{
    return !job->dither && job->look->kind == SP_LOOK_INK ? SP_DITHER_IGN : job->dither;
}

int sp_job_cell_px(const SpJob *job)
{
    if (job->cell_css > 0)
        return MAX((int)lround(job->cell_css * job->dpr), 1);
    // An even cell lies on the chroma grid of 4:2:0 video. A round dot needs room to be round.
    double wanted_css = job->dither == SP_DITHER_HALFTONE ? 8 : 1.5;
    return 2 * MAX((int)floor(wanted_css * job->dpr / 2 + 0.5), 1);
}

int sp_job_shading_step_px(const SpJob *job)
{
    int step =
        job->look->is_sharp ? 1 : sp_look_grid_step_px(job->look, sp_job_size_px(job).height);
    if (!sp_job_dither(job))
        return step;
    // A round dot needs a few samples across; a square one needs one, or its share of the grid.
    int cell = sp_job_cell_px(job);
    if (job->dither == SP_DITHER_HALFTONE)
        return MAX(step, cell / 4);
    return MAX(step / cell, 1) * cell;
}

double sp_job_tone_gain(const SpJob *job)
{
    // An ink look's tones gather round the middle. This keeps the outer inks' share as at three.
    int inks = sp_job_palette(job, 0).count;
    return job->look->kind == SP_LOOK_INK && inks > 3 ? 2.0 * (inks - 2) / (inks - 1) : 1;
}

SpPicture sp_job_blank_picture(const SpJob *job)
{
    SpPicture picture = {
        .kind = SP_PICTURE_PIXELS, .size_px = sp_job_picture_size(job), .step_px = 1};
    if (!sp_job_dither(job) && job->look->kind == SP_LOOK_SMOOTH) {
        bool is_still = job->look->has_still_grain;
        picture.kind = SP_PICTURE_SMOOTH;
        picture.step_px = sp_job_shading_step_px(job);
        picture.grain = (SpGrain){
            .strength = (float)sp_look_value(job->look, "grain", sp_job_is_recolored(job)),
            .size_px = is_still ? MAX((int)lround(job->dpr), 1) : 1,
            .is_still = is_still,
        };
    } else if (sp_job_dither(job) && !job->scrim) {
        picture.kind = SP_PICTURE_INKS;
        if (!job->cell_pixels)
            picture.step_px = sp_screen_ink_step_px(job->dither, sp_job_cell_px(job));
    }
    return picture;
}

bool sp_job_is_recolored(const SpJob *job)
{
    return !sp_job_dither(job) && (job->colors.count > 0 || job->melt);
}

int sp_job_palette_count(const SpJob *job)
{
    return 1 + (job->melt ? (int)job->melt->len : 0);
}

static const SpPalette *given_palette(const SpJob *job, int index)
{
    if (index > 0)
        return &g_array_index(job->melt, SpPalette, index - 1);
    return job->colors.count > 0 ? &job->colors : &job->look->colors;
}

SpPalette sp_job_palette(const SpJob *job, int index)
{
    int length = 0;
    for (int i = 0; i < sp_job_palette_count(job); i++)
        length = MAX(length, given_palette(job, i)->count);
    if (!sp_job_dither(job) && job->look->kind == SP_LOOK_SMOOTH)
        length = job->look->colors.count;
    const SpPalette *given = given_palette(job, index);
    return given->count > 0 ? sp_palette_spread(given, length) : *given;
}

static bool check_extent(const SpJob *job, GError **error)
{
    SpSize size = sp_job_size_px(job);
    if (MIN(size.width, size.height) < 1 || MAX(size.width, size.height) > SP_MAX_SIDE_PX)
        return sp_fail_input(error, "--size and --dpr give %dx%d pixels; each side must be 1 to %d",
                             size.width, size.height, SP_MAX_SIDE_PX);
    int frames = sp_job_frames(job);
    if (frames < 1 || frames > SP_MAX_FRAMES)
        return sp_fail_input(error, "--duration and --fps give %d frames; there must be 1 to %d",
                             frames, SP_MAX_FRAMES);
    return true;
}

static bool check_palette(const SpJob *job, const SpPalette *palette, GError **error)
{
    if (sp_job_dither(job) && palette->count == 0)
        return sp_fail_input(error, "--dither needs inks; give --colors or --palette");
    if (sp_job_dither(job) && palette->count < 2)
        return sp_fail_input(error, "inks take 2 to %d colours, and only one was given",
                             SP_PALETTE_MAX);
    if (sp_palette_is_opaque(palette))
        return true;
    if (!sp_job_dither(job) && job->look->kind == SP_LOOK_SMOOTH)
        return sp_fail_input(error, "only inks can be transparent; make the colours opaque, or "
                                    "add --dither");
    return job->alpha ||
           sp_fail_input(error, "a colour is transparent; add --alpha, or make it opaque");
}

bool sp_job_check(const SpJob *job, GError **error)
{
    for (int i = 0; i < sp_job_palette_count(job); i++)
        if (!check_palette(job, given_palette(job, i), error))
            return false;
    SpPalette first = sp_job_palette(job, 0);
    if (job->alpha && job->dither && job->look->shader && !job->melt &&
        sp_palette_is_opaque(&first))
        return sp_fail_input(error, "with --dither, only inks can be transparent, not the shader; "
                                    "make one so, as in --colors transparent,navy");
    if (sp_job_dither(job) && sp_job_cell_px(job) > SP_MAX_CELL_PX)
        return sp_fail_input(error, "cell and --dpr give a cell of %d pixels; the limit is %d",
                             sp_job_cell_px(job), SP_MAX_CELL_PX);
    if (job->cell_pixels && !sp_job_dither(job))
        return sp_fail_input(error, "--cell-pixels needs an ink look or --dither");
    if (job->cell_pixels && job->dither == SP_DITHER_HALFTONE)
        return sp_fail_input(error, "--cell-pixels cannot draw round dots, which need more than "
                                    "one pixel a cell; choose another --dither");
    return check_extent(job, error);
}
