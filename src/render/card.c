#include "render/card.h"

#include <math.h>

#include "base/bayer.h"
#include "base/simd.h"

// WCAG asks for 4.5. The rest allows for grain and for a lossy format's error.
static const double goal_contrast = 5;
// A colour of the palette is used for text if it has this much. Otherwise black or white is.
static const double own_color_contrast = 6;
// A logo with less than this in every part is redrawn in the title's colour.
static const double least_logo_contrast = 1.8;

static const SpColor black = {0, 0, 0, UINT8_MAX};
static const SpColor white = {UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX};

static double contrast(SpColor a, SpColor b)
{
    return sp_contrast_ratio(sp_color_luminance(a), sp_color_luminance(b));
}

static SpColor title_color(SpColor ground, const SpPalette *palette)
{
    SpColor plain = contrast(white, ground) >= contrast(black, ground) ? white : black;
    if (palette->count == 0)
        return plain;
    SpColor own = palette->colors[sp_palette_nearest(palette, plain)];
    // A colour as strong as the art's own would not stand out from it.
    bool is_near_plain = contrast(own, plain) < 1.5;
    return own.a == UINT8_MAX && is_near_plain && contrast(own, ground) >= own_color_contrast
               ? own
               : plain;
}

// The weakest veil under which even art of the text's own extreme leaves it readable.
static float veil_opacity(SpColor ground, SpColor text)
{
    double worst = sp_color_luminance(text) > sp_color_luminance(ground);
    for (int percent = 60; percent < 100; percent += 2) {
        double veil = percent / 100.0, art = (1 - veil) * worst;
        SpColor behind =
            sp_color_from_unit(art + veil * ground.r / 255, art + veil * ground.g / 255,
                               art + veil * ground.b / 255, 1);
        if (contrast(text, behind) >= goal_contrast)
            return (float)veil;
    }
    return 1;
}

SpCardColors sp_card_colors(const SpJob *job, const SpPalette *palette)
{
    SpCardColors colors = {.ground = sp_job_ground(job), .veil = 1};
    int place = sp_job_ground_place(job);
    if (place >= 0) {
        colors.ground = palette->colors[place];
        colors.ground_tone = UINT16_MAX * place / MAX(palette->count - 1, 1);
    }
    colors.title = title_color(colors.ground, palette);
    SpColor softer = sp_color_mix(colors.title, colors.ground, 0.14);
    colors.subtitle = contrast(softer, colors.ground) >= own_color_contrast ? softer : colors.title;
    // Dots of ink behind letters would break up their shapes, however few.
    if (!job->finish.has_inks)
        colors.veil = veil_opacity(colors.ground, colors.subtitle);
    return colors;
}

// How far into the fade a place on one axis is, from 0 within the calm part.
static float beyond(double place_px, int start_px, int length_px, double fade_px, int step_px)
{
    // A sample is spread over its neighbours when it is enlarged.
    double outside = MAX(start_px - place_px, place_px - start_px - length_px) - step_px;
    return (float)(MAX(outside, 0) / fade_px);
}

// `across` holds a row of depths for each calm part, and `down` one depth for each.
SP_VECTORISED static void veil_opacity_row(const float *across, const float down[2], float veil,
                                           int width, float *restrict row)
{
    for (int x = 0; x < width; x++) {
        float kept = 1;
        for (int i = 0; i < 2; i++) {
            float side = across[i * width + x],
                  depth = MIN(sqrtf(side * side + down[i] * down[i]), 1);
            float smooth = depth * depth * (3 - 2 * depth);
            kept = MIN(kept, smooth);
        }
        row[x] = veil * (1 - kept);
    }
}

// Tones sink rather than fade, so the ink ends along its own shapes, and keeps its full range.
static void veil_tones(uint16_t *row, const float *opacity, int width, int ground)
{
    for (int x = 0; x < width; x++) {
        // Most tones are far from the extremes, so this is kept close to the text.
        float square = opacity[x] * opacity[x];
        int most = (int)(square * square * UINT16_MAX);
        row[x] += CLAMP(ground - row[x], -most, most);
    }
}

SP_VECTORISED static void veil_smooth(uint16_t *restrict row, const float *opacity, int width,
                                      SpColor color)
{
    const float ground[3] = {color.r, color.g, color.b};
    for (int x = 0; x < width; x++)
        for (int c = 0; c < 3; c++, row++)
            *row = (uint16_t)((float)*row + (257 * ground[c] - (float)*row) * opacity[x] + 0.5f);
}

SP_VECTORISED static void veil_pixels(uint8_t *restrict row, const float *opacity,
                                      const float *roundings, int width, SpColor color)
{
    const float ground[4] = {color.r, color.g, color.b, UINT8_MAX};
    for (int x = 0; x < width; x++)
        for (int c = 0; c < 4; c++) {
            float value = row[4 * x + c];
            row[4 * x + c] = (uint8_t)(value + (ground[c] - value) * opacity[x] + roundings[x]);
        }
}

SpPlane *sp_card_veil(const SpJob *job, const SpCardColors *colors, const SpPlane *shaded)
{
    enum { SIDE = 8 };
    const SpCard *card = job->card;
    SpRect rect = shaded->rect;
    const SpRect *calm = card->calm;
    SpColor ground = colors->ground;
    int step = job->finish.shading_step_px;
    SpPlane *plane = sp_plane_new(shaded->format, rect);
    sp_plane_paste(plane, shaded);
    g_autofree float *across = g_new0(float, 2 * (size_t)rect.width),
                     *opacity = g_new0(float, rect.width);
    for (int i = 0; i < 2; i++)
        for (int x = 0; x < rect.width; x++)
            across[i * rect.width + x] =
                beyond((rect.x + x + 0.5) * step, calm[i].x, calm[i].width, card->fade_px.x, step);
    // Rounding all pixels alike would leave bands.
    g_autofree float *roundings = g_new0(float, SIDE *(size_t)rect.width);
    for (int i = 0; i < SIDE * rect.width; i++)
        roundings[i] = ((float)sp_bayer_rank(i % rect.width % SIDE, i / rect.width, SIDE) + 0.5f) /
                       (SIDE * SIDE);
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        float down[2];
        for (int i = 0; i < 2; i++)
            down[i] = beyond((y + 0.5) * step, calm[i].y, calm[i].height, card->fade_px.y, step);
        if (MIN(down[0], down[1]) >= 1)
            continue;
        veil_opacity_row(across, down, colors->veil, rect.width, opacity);
        void *row = sp_plane_row(plane, y);
        if (plane->format == SP_PLANE_TONE)
            veil_tones(row, opacity, rect.width, colors->ground_tone);
        else if (plane->format == SP_PLANE_RGB16)
            veil_smooth(row, opacity, rect.width, ground);
        else
            veil_pixels(row, opacity, roundings + (y & (SIDE - 1)) * (size_t)rect.width, rect.width,
                        ground);
    }
    return plane;
}

static SpRect overlap(SpRect a, SpRect b)
{
    int x = MAX(a.x, b.x), y = MAX(a.y, b.y);
    return (SpRect){x, y, MAX(MIN(a.x + a.width, b.x + b.width) - x, 0),
                    MAX(MIN(a.y + a.height, b.y + b.height) - y, 0)};
}

// Lays a premultiplied plane over the pixels: in its own colours, or its shape alone in `tint`.
static void lay_over(SpPlane *pixels, const SpPlane *layer, const SpColor *tint)
{
    SpRect rect = overlap(pixels->rect, layer->rect);
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        const uint8_t *over =
            (uint8_t *)sp_plane_row(layer, y) + 4 * (size_t)(rect.x - layer->rect.x);
        uint8_t *under = (uint8_t *)sp_plane_row(pixels, y) + 4 * (size_t)rect.x;
        for (int x = 0; x < rect.width; x++, over += 4, under += 4) {
            if (over[3] == 0) // as most are
                continue;
            for (int c = 0; c < 4; c++) {
                int added = tint ? ((const uint8_t *)tint)[c] * over[3] : over[c] * UINT8_MAX;
                under[c] = (added + under[c] * (UINT8_MAX - over[3]) + UINT8_MAX / 2) / UINT8_MAX;
            }
        }
    }
}

static void draw_paragraph(const SpParagraph *paragraph, SpColor color, SpPlane *pixels)
{
    SpRect rect = overlap(paragraph->rect, pixels->rect);
    if (!paragraph->text.words || rect.width == 0 || rect.height == 0)
        return;
    g_autoptr(SpPlane) layer = sp_plane_new(SP_PLANE_RGBA8, rect);
    sp_vector_load(NULL)->draw_text(&paragraph->text, &paragraph->place, color, layer);
    lay_over(pixels, layer, NULL);
}

static bool is_lost_on(const SpArtwork *logo, SpColor ground)
{
    double luminance = sp_color_luminance(ground);
    return logo->is_cutout && sp_contrast_ratio(logo->darkest, luminance) < least_logo_contrast &&
           sp_contrast_ratio(logo->lightest, luminance) < least_logo_contrast;
}

void sp_card_draw(const SpCard *card, const SpCardColors *colors, SpPicture *picture)
{
    sp_picture_flatten(picture);
    draw_paragraph(&card->title, colors->title, picture->plane);
    draw_paragraph(&card->subtitle, colors->subtitle, picture->plane);
    if (!card->logo)
        return;
    SpPlane logo = *card->logo_pixels;
    logo.rect = card->logo_rect;
    lay_over(picture->plane, &logo, is_lost_on(card->logo, colors->ground) ? &colors->title : NULL);
}
