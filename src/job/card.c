// The one layout: logo, title and subtitle in a stack, which stands in the clear part of the frame.
// Lengths are in *points*, of which a 1200x630 card has one to a pixel.
#include "job/card.h"

#include <math.h>

#include "base/error.h"
#include "image/image.h"
#include "job/paragraph.h"

static const double margin = 68, logo_gap = 36, shrinkage = 0.95;
// Below the first size, text may take the whole frame and break within words.
static const double cramped_title_size = 40, least_title_size = 14;

typedef struct {
    SpPoint side;  // where the stack stands, from 0 at the top left to 1
    SpPoint share; // the most that it takes of the space within the margins
    double title_size;
    SpPoint fade; // how far beyond it the art is back in full
} Position;

static const Position positions[SP_CLEAR_COUNT] = {
    [SP_CLEAR_NONE] = {{0, 1}, {0.76, 0.7}, 84, {440, 260}},
    [SP_CLEAR_LEFT] = {{0, 1}, {0.52, 1}, 80, {220, 220}},
    [SP_CLEAR_RIGHT] = {{1, 1}, {0.52, 1}, 80, {220, 220}},
    [SP_CLEAR_TOP] = {{0, 0}, {0.92, 0.6}, 76, {360, 130}},
    [SP_CLEAR_BOTTOM] = {{0, 1}, {0.92, 0.6}, 76, {360, 130}},
    [SP_CLEAR_CENTER] = {{0.5, 0.5}, {0.68, 0.62}, 80, {170, 130}},
};

typedef struct {
    SpCard *card;
    Position position;
    double point_px;
    SpPoint frame, logo; // sizes
    SpFlowedText title, subtitle;
} Layout;

static bool is_given(const char *text)
{
    return text && *text;
}

bool sp_card_is_wanted(const SpCardOptions *options)
{
    return is_given(options->title) || is_given(options->subtitle) || is_given(options->logo);
}

void sp_card_free(SpCard *card)
{
    if (!card)
        return;
    sp_text_clear(&card->title.text);
    sp_text_clear(&card->subtitle.text);
    sp_plane_unref(card->logo_pixels);
    g_free(card->digest);
    g_free(card);
}

// A batch's cards share their logo, which is read once and lasts as long as the process.
static const SpArtwork *find_logo(const char *path, GError **error)
{
    static GData *logos;
    if (!g_datalist_get_data(&logos, path))
        g_datalist_set_data(&logos, path, sp_artwork_read(path, error));
    return g_datalist_get_data(&logos, path);
}

static SpPlane *draw_logo(const SpArtwork *logo, SpSize size, GError **error)
{
    static GData *drawn;
    g_autofree char *key = g_strdup_printf("%s %dx%d", logo->digest, size.width, size.height);
    if (!g_datalist_get_data(&drawn, key))
        g_datalist_set_data(&drawn, key, sp_artwork_draw(logo, size, error));
    SpPlane *plane = g_datalist_get_data(&drawn, key);
    return plane ? sp_plane_ref(plane) : NULL;
}

// A wide wordmark is set lower than a square mark, so that they weigh about the same.
static SpPoint logo_size(const Layout *self, bool is_alone)
{
    double aspect = self->card->logo->aspect;
    double height = (is_alone ? 190 : 72) / pow(MAX(aspect, 1), 0.28);
    height = MIN(height, (self->frame.x - 2 * margin) * self->position.share.x / aspect);
    return (SpPoint){height * aspect, height};
}

static double subtitle_gap(const Layout *self)
{
    return self->title.lines && self->subtitle.lines
               ? 0.3 * self->title.size + 0.62 * self->subtitle.size
               : 0;
}

static double text_height(const Layout *self)
{
    return self->title.height + subtitle_gap(self) + self->subtitle.height;
}

static double stack_height(const Layout *self)
{
    double text = text_height(self);
    return self->logo.y + (self->logo.y > 0 && text > 0 ? logo_gap : 0) + text;
}

// Finds the largest type that fits.
static bool fit_text(Layout *self, GError **error)
{
    SpCard *card = self->card;
    double most_type = self->position.share.y == 1 ? 300 : 200;
    for (int step = -4;; step++) {
        double size = self->position.title_size * pow(shrinkage, step);
        if (size < least_title_size)
            return sp_fail_input(error, "the title and subtitle do not fit the card; shorten them");
        bool is_cramped = size < cramped_title_size;
        double growth = is_cramped ? cramped_title_size / size : 1;
        double width = (self->frame.x - 2 * margin) * MIN(self->position.share.x * growth, 1);
        double height = (self->frame.y - 2 * margin) * MIN(self->position.share.y * growth, 1);
        double subtitle_size = MIN(19 + 0.16 * size, 0.7 * size);
        card->title.text.breaks_words = card->subtitle.text.breaks_words = is_cramped;
        if (!sp_text_flow(&card->title.text, size, width, &self->title, error) ||
            !sp_text_flow(&card->subtitle.text, subtitle_size, width, &self->subtitle, error))
            return false;
        // Only a single line is set above the usual size. Many large lines are a wall, even if they
        // fit.
        int lines = self->title.lines;
        bool is_wall = step < 0 ? lines != 1 : lines * size > most_type && !is_cramped;
        if (MAX(self->title.width, self->subtitle.width) <= width && !is_wall &&
            (stack_height(self) <= height || text_height(self) == 0))
            return true;
    }
}

static SpRect to_pixels(const Layout *self, double x, double y, double width, double height)
{
    double scale = self->point_px;
    return (SpRect){(int)lround(x * scale), (int)lround(y * scale),
                    MAX((int)lround(width * scale), 1), MAX((int)lround(height * scale), 1)};
}

// `x` is where its lines are aligned to, and `top` is the top of its capitals.
static void place_text(const Layout *self, const SpFlowedText *flowed, double x, double top,
                       double alignment, SpParagraph *paragraph)
{
    double scale = self->point_px, spare = flowed->size;
    paragraph->place = (SpTextPlace){
        .anchor = {x * scale, round((top + flowed->ascent) * scale)},
        .alignment = alignment,
        .size_px = flowed->size * scale,
        .leading_px = MAX(round(flowed->leading * scale), 1),
    };
    paragraph->rect = to_pixels(self, x - alignment * flowed->width - spare, top - spare,
                                flowed->width + 2 * spare, flowed->height + 2 * spare);
}

// Along each axis, a calm part reaches a little past what stands in it, and to any edge that is
// near.
static SpRect calm_round(const Layout *self, SpPoint from, SpPoint to)
{
    const double spare = 16, near = margin + 1;
    SpPoint frame = self->frame;
    from = (SpPoint){from.x < near ? 0 : from.x - spare, from.y < near ? 0 : from.y - spare};
    to = (SpPoint){to.x > frame.x - near ? frame.x : to.x + spare,
                   to.y > frame.y - near ? frame.y : to.y + spare};
    return to_pixels(self, from.x, from.y, to.x - from.x, to.y - from.y);
}

static void place_stack(const Layout *self, SpClear clear)
{
    SpCard *card = self->card;
    SpPoint side = self->position.side;
    bool is_column = clear == SP_CLEAR_LEFT || clear == SP_CLEAR_RIGHT;
    bool is_mirrored = (self->title.lines ? self->title : self->subtitle).is_right_to_left;
    double alignment = clear == SP_CLEAR_CENTER ? 0.5 : is_mirrored;
    side.x = is_column ? side.x : alignment;

    double width = MAX(self->logo.x, MAX(self->title.width, self->subtitle.width));
    double height = stack_height(self), room = self->frame.y - 2 * margin;
    // In a column, a logo goes to the top and text to the bottom. Either alone stands halfway.
    if (is_column && self->logo.y > 0 && text_height(self) > 0)
        height = room;
    else if (is_column)
        side.y = 0.5;
    double left = margin + side.x * (self->frame.x - 2 * margin - width);
    double top = margin + side.y * (room - height), bottom = top + height;
    double x = left + alignment * width, logo_left = x - alignment * self->logo.x;
    card->logo_rect = to_pixels(self, logo_left, top, self->logo.x, self->logo.y);
    place_text(self, &self->title, x, bottom - text_height(self), alignment, &card->title);
    place_text(self, &self->subtitle, x, bottom - self->subtitle.height, alignment,
               &card->subtitle);

    double text_top = text_height(self) > 0 ? bottom - text_height(self) : top;
    card->calm[0] = card->calm[1] =
        calm_round(self, (SpPoint){left, is_column ? 0 : text_top},
                   (SpPoint){left + width, is_column ? self->frame.y : bottom});
    if (card->logo)
        card->calm[1] = calm_round(self, (SpPoint){logo_left, top},
                                   (SpPoint){logo_left + self->logo.x, top + self->logo.y});
    card->fade_px =
        (SpPoint){self->position.fade.x * self->point_px, self->position.fade.y * self->point_px};
}

static bool read_options(SpCard *card, const SpCardOptions *options, GError **error)
{
    const char *font = is_given(options->font) ? options->font : SP_DEFAULT_FONT;
    return sp_text_init(&card->title.text, "--title", options->title, font, true, error) &&
           sp_text_init(&card->subtitle.text, "--subtitle", options->subtitle, font, false,
                        error) &&
           (!is_given(options->logo) || (card->logo = find_logo(options->logo, error)));
}

SpCard *sp_card_new(const SpCardOptions *options, GError **error)
{
    g_autoptr(SpCard) card = g_new0(SpCard, 1);
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    if (!read_options(card, options, error) || !sp_text_digest(&card->title.text, digest, error) ||
        !sp_text_digest(&card->subtitle.text, digest, error))
        return NULL;
    if (card->logo)
        g_checksum_update(digest, (const guchar *)card->logo->digest, -1);
    card->digest = g_strdup(g_checksum_get_string(digest));
    return g_steal_pointer(&card);
}

bool sp_card_lay_out(SpCard *card, SpSize size_px, SpClear clear, GError **error)
{
    if (card->is_laid_out)
        return true;
    double width = size_px.width, height = size_px.height;
    if (MAX(width, height) > SP_MAX_IMAGE_SIDE)
        return sp_fail_input(error, "a card is limited to %d pixels a side", SP_MAX_IMAGE_SIDE);
    double point_px = MIN(sqrt(width * height / (1200 * 630)), MIN(width, height) / 420);
    Layout layout = {card, positions[clear], point_px,
                     .frame = {width / point_px, height / point_px}};
    if (card->logo)
        layout.logo = logo_size(&layout, !card->title.text.words && !card->subtitle.text.words);
    if (!fit_text(&layout, error))
        return false;
    sp_text_balance(&card->title.text, &layout.title);
    sp_text_balance(&card->subtitle.text, &layout.subtitle);
    place_stack(&layout, clear);
    SpSize logo_px = {card->logo_rect.width, card->logo_rect.height};
    card->is_laid_out = !card->logo || (card->logo_pixels = draw_logo(card->logo, logo_px, error));
    return card->is_laid_out;
}
