#include "job/job.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "color/ramp.h"
#include "finish/screen.h"

SpSize sp_job_size_px(const SpJob *job)
{
    // Nudged, since a product such as 50 * 1.15 falls just short of its half.
    return (SpSize){(int)lround(job->css_size.width * job->dpr + 1e-9),
                    (int)lround(job->css_size.height * job->dpr + 1e-9)};
}

bool sp_job_is_preview(const SpJob *job)
{
    SpSize size = job->css_size;
    bool has_usual_size = size.width == 1200 && size.height >= 600 && size.height <= 675;
    bool is_small_card = job->finish.params.has_card && MAX(size.width, size.height) <= 1280;
    return (has_usual_size || is_small_card) && job->dpr <= 2 && job->quality < 0 &&
           job->max_bytes == 0;
}

int sp_job_frames(const SpJob *job)
{
    return (int)lround(job->duration_s * sp_rate_value(job->fps) + 1e-9);
}

bool sp_job_has_free_length(const SpJob *job)
{
    return job->look->shader && job->loop == SP_LOOP_AUTO && !job->has_duration;
}

static const SpPalette *given_palette(const SpJob *job, int index)
{
    if (index > 0)
        return &g_array_index(job->melt, SpPalette, index - 1);
    return job->colors.count > 0 ? &job->colors : &job->look->colors;
}

static bool is_nearer_last(const SpPalette *inks, SpColor color)
{
    double lightness = sp_color_to_oklab(color).lightness;
    double to_first = fabs(sp_color_to_oklab(inks->colors[0]).lightness - lightness);
    return fabs(sp_color_to_oklab(inks->colors[inks->count - 1]).lightness - lightness) < to_first;
}

// The ground is the first ink, and the others lead away from it.
static SpPalette on_paper(SpPalette inks, SpColor paper)
{
    bool is_reversed = paper.a > 0 && is_nearer_last(&inks, paper);
    SpPalette all = {1, {paper}};
    for (int i = 0; i < inks.count && all.count < SP_PALETTE_MAX; i++) {
        SpColor ink = inks.colors[is_reversed ? inks.count - 1 - i : i];
        if (memcmp(&ink, &paper, sizeof ink) != 0)
            all.colors[all.count++] = ink;
    }
    return all;
}

// Adds an ink, unless it is there, at the end of the palette that is nearer to it in lightness.
static SpPalette with_ink(SpPalette inks, SpColor ink)
{
    if (sp_palette_place(&inks, ink) >= 0 || inks.count == SP_PALETTE_MAX)
        return inks;
    int place = is_nearer_last(&inks, ink) || ink.a == 0 ? inks.count : 0;
    memmove(&inks.colors[place + 1], &inks.colors[place], (inks.count++ - place) * sizeof ink);
    inks.colors[place] = ink;
    return inks;
}

static const SpFinishType *finish_type(const SpJob *job)
{
    if (job->dither)
        return sp_finish_types[job->dither];
    if (job->look->kind == SP_LOOK_INK)
        return &sp_ign_finish;
    if (job->look->kind == SP_LOOK_SMOOTH && !job->look->is_sharp)
        return sp_palette_is_opaque(&job->background) ? &sp_smooth_finish : &sp_cutout_finish;
    bool is_printed = job->look->image && (job->colors.count > 0 || job->melt);
    return is_printed ? &sp_blue_noise_finish : &sp_pixels_finish;
}

// The ink that the ground adds to the user's, as a palette of one colour or none.
static SpPalette paper_of(const SpJob *job, const SpPalette *inks)
{
    if (job->look->shader && !sp_palette_is_opaque(&job->background))
        return (SpPalette){0};
    if (job->look->image && job->alpha && job->background.count == 0)
        return (SpPalette){.count = sp_palette_is_opaque(inks)};
    return job->background;
}

// A palette as it is drawn, but for its length.
static SpPalette drawn_palette(const SpJob *job, int index)
{
    SpPalette palette = *given_palette(job, index);
    bool has_inks = finish_type(job)->apply == sp_screen_print;
    if (palette.count == 1 && sp_palette_is_opaque(&palette) && (has_inks || !job->look->shader))
        palette = sp_ramp_around(palette.colors[0], has_inks ? 3 : 4);
    SpPalette paper = paper_of(job, &palette);
    if (!has_inks || paper.count == 0 || palette.count == 0)
        return palette;
    return (sp_look_is_users(job->look) ? with_ink : on_paper)(palette, paper.colors[0]);
}

// A transparent ink has no colour to match, so such a palette is printed by tone.
static bool matches_color(const SpJob *job)
{
    bool matches = sp_look_is_users(job->look) && job->match != SP_MATCH_TONE;
    for (int i = 0; i < sp_job_palette_count(job); i++)
        matches = matches && sp_palette_is_opaque(given_palette(job, i));
    return matches;
}

static int longest_palette(const SpJob *job)
{
    int length = 0;
    for (int i = 0; i < sp_job_palette_count(job); i++)
        length = MAX(length, drawn_palette(job, i).count);
    return length;
}

void sp_job_resolve(SpJob *job)
{
    const SpLook *look = job->look;
    SpSize size = sp_job_size_px(job);
    SpFinishParams params = {
        .size_px = size,
        .dpr = job->dpr,
        .grid_step_px = look->is_sharp || look->image ? 1 : sp_look_grid_step_px(look, size.height),
        .grain = {.strength = (float)sp_look_value(look, "grain", job->colors.count || job->melt),
                  .spares_ground = job->background.count > 0 || job->clear},
        .tone_gain = 1,
        .matches_color = matches_color(job),
        .keeps_edges = look->image,
        .cell_css = job->cell_css,
        .cell_pixels = job->cell_pixels,
        .has_wash = job->scrim,
        .has_card = sp_card_is_wanted(&job->card_options),
    };
    // An ink look's tones gather round the middle. This keeps the outer inks' share as at three.
    int inks = longest_palette(job);
    if (look->kind == SP_LOOK_INK && inks > 3)
        params.tone_gain = 2.0 * (inks - 2) / (inks - 1);
    job->finish = sp_finish_resolve(finish_type(job), params);
}

bool sp_job_is_recolored(const SpJob *job)
{
    return !job->finish.has_inks && (job->colors.count > 0 || job->melt);
}

int sp_job_palette_count(const SpJob *job)
{
    return 1 + (job->melt ? (int)job->melt->len : 0);
}

SpPalette sp_job_palette(const SpJob *job, int index)
{
    SpPalette palette = drawn_palette(job, index);
    int length = longest_palette(job);
    if (palette.count == 0 || job->finish.has_inks || job->look->shader)
        return palette.count > 0 ? sp_palette_spread(&palette, length) : palette;
    // A smooth look shows each colour as itself, so a short palette repeats some instead.
    SpPalette longer = {.count = length};
    for (int i = 0; i < length; i++)
        longer.colors[i] =
            palette.colors[sp_divide_up(i * (palette.count - 1), MAX(length - 1, 1))];
    return longer;
}

// A dark logo needs a light ground. Photos, which show theirs only beside text, look best on black.
static SpColor image_ground(const SpJob *job)
{
    const SpArtwork *image = job->look->image;
    double level = image->is_cutout && image->mean_luminance < 0.7;
    SpColor ground = job->alpha ? (SpColor){0} : sp_color_from_unit(level, level, level, 1);
    SpPalette inks = sp_job_palette(job, 0);
    return inks.count > 0 ? inks.colors[sp_palette_nearest(&inks, ground)] : ground;
}

SpColor sp_job_ground(const SpJob *job)
{
    if (job->background.count > 0)
        return job->background.colors[0];
    if (job->look->image)
        return image_ground(job);
    if (job->look->shader && !job->finish.has_inks)
        return (SpColor){.a = job->alpha ? 0 : UINT8_MAX};
    return sp_job_palette(job, 0).colors[0];
}

int sp_job_ground_place(const SpJob *job)
{
    SpPalette palette = sp_job_palette(job, 0);
    bool is_apart = !job->finish.has_inks && (job->look->shader || job->background.count > 0);
    return is_apart || palette.count == 0 ? -1 : sp_palette_nearest(&palette, sp_job_ground(job));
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
    if (job->fade_s > job->duration_s)
        return sp_fail_input(error, "--fade %g is longer than the loop's %g s", job->fade_s,
                             job->duration_s);
    return true;
}

static bool check_palette(const SpJob *job, const SpPalette *palette, GError **error)
{
    if (job->finish.has_inks && palette->count == 0)
        return sp_fail_input(error, "--dither needs inks; give --colors or --palette");
    if (job->finish.has_inks && palette->count < 2 && !sp_palette_is_opaque(palette))
        return sp_fail_input(error, "a transparent ink needs another beside it");
    if (job->finish.has_inks && palette->count == SP_PALETTE_MAX &&
        paper_of(job, palette).count > 0)
        return sp_fail_input(error,
                             "--background is one more ink, and the limit is %d; leave one out",
                             SP_PALETTE_MAX);
    if (sp_palette_is_opaque(palette))
        return true;
    if (!job->finish.has_inks && !job->look->shader)
        return sp_fail_input(error, "only inks can be transparent; make the colours opaque, and "
                                    "give --background transparent or add --dither");
    return job->alpha ||
           sp_fail_input(error, "a colour is transparent; add --alpha, or make it opaque");
}

static bool check_card(const SpJob *job, GError **error)
{
    if (!job->finish.params.has_card)
        return true;
    if (job->scrim)
        return sp_fail_input(error, "a card makes its own room for text; leave out --scrim");
    if (job->cell_pixels)
        return sp_fail_input(error, "a card's text needs every pixel; leave out --cell-pixels");
    return sp_job_ground(job).a == UINT8_MAX ||
           sp_fail_input(
               error,
               "a card needs an opaque ground to be read against; give a colour with --background");
}

bool sp_job_check(const SpJob *job, GError **error)
{
    for (int i = 0; i < sp_job_palette_count(job); i++)
        if (!check_palette(job, given_palette(job, i), error))
            return false;
    if (!sp_palette_is_opaque(&job->background) && job->background.colors[0].a > 0)
        return sp_fail_input(error, "--background must be opaque, or fully transparent");
    if (!sp_palette_is_opaque(&job->background) && !job->alpha)
        return sp_fail_input(error, "the background is transparent; add --alpha");
    SpPalette first = sp_job_palette(job, 0);
    if (job->alpha && job->dither && job->look->shader && !job->melt &&
        sp_palette_is_opaque(&first))
        return sp_fail_input(error, "with --dither, only inks can be transparent, not the shader; "
                                    "make one so, as in --colors transparent,navy");
    if (job->match == SP_MATCH_COLOR && !matches_color(job))
        return sp_fail_input(error, "--match color needs an image or a shader, and opaque inks");
    if (job->finish.cell_px > SP_MAX_CELL_PX)
        return sp_fail_input(error, "cell and --dpr give a cell of %d pixels; the limit is %d",
                             job->finish.cell_px, SP_MAX_CELL_PX);
    if (job->cell_css > 0 && !job->finish.has_inks)
        return sp_fail_input(error, "cell is the size of an ink dot; give --colors or --palette to "
                                    "print this image in inks");
    if (job->cell_pixels && !job->finish.has_square_cells)
        return sp_fail_input(error, "--cell-pixels needs square cells, as an ink look or --dither "
                                    "gives them; round dots take more than one pixel each");
    return check_card(job, error) && check_extent(job, error);
}
