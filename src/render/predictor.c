#include "render/predictor.h"

#include "base/pool.h"
#include "render/guess.h"

// Where prediction does not pay, frames are shaded whole, and only a few of them are learnt from.
// It takes two in a row to see what is steady.
enum { LESSON_FRAMES = 2, SHORTEST_REST_FRAMES = 24, LONGEST_REST_FRAMES = 96 };

struct SpPredictor {
    SpSize size_px, grid; // in pixels and in tiles
    SpGuess *guesses;     // by row
    int frames;           // drawn so far
    int failures;         // frames since the last rest, in a row, in which prediction did not pay
    int rest_frames, next_rest_frames;
};

// One frame on its way.
typedef struct {
    SpPredictor *predictor;
    SpPhase phase;
    const SpPlane *wanted;
    SpPlane *predicted; // the tiles that need no shading
    SpPlane *fringe;    // those beside one that is not wanted, whose margin is unknown
    SpPlane *sampled;   // those that the lattice covers
    SpPlane *samples, *pixels;
} Drawing;

static void drawing_clear(Drawing *drawing)
{
    sp_plane_unref(drawing->predicted);
    sp_plane_unref(drawing->fringe);
    sp_plane_unref(drawing->sampled);
    sp_plane_unref(drawing->samples);
    sp_plane_unref(drawing->pixels);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Drawing, drawing_clear)

static int tile_count(const SpPredictor *self)
{
    return self->grid.width * self->grid.height;
}

SpPredictor *sp_predictor_new(SpRect rect)
{
    SpPredictor *self = g_new(SpPredictor, 1);
    *self = (SpPredictor){
        .size_px = {rect.width, rect.height},
        .grid = {sp_divide_up(rect.width, SP_TILE_SIDE), sp_divide_up(rect.height, SP_TILE_SIDE)},
        .next_rest_frames = SHORTEST_REST_FRAMES,
    };
    self->guesses = g_new0(SpGuess, tile_count(self));
    return self;
}

static void forget(SpPredictor *self)
{
    for (int i = 0; i < tile_count(self); i++)
        sp_guess_clear(&self->guesses[i]);
}

void sp_predictor_free(SpPredictor *predictor)
{
    if (!predictor)
        return;
    forget(predictor);
    g_free(predictor->guesses);
    g_free(predictor);
}

typedef void (*TileStep)(const Drawing *drawing, SpGuess *guess, int column, int row);

typedef struct {
    const Drawing *drawing;
    TileStep step;
    int first_row, end_row;
    SpTask *task;
} Band;

static void *run_band(void *data)
{
    const Band *band = data;
    const SpPredictor *self = band->drawing->predictor;
    for (int row = band->first_row; row < band->end_row; row++)
        for (int column = 0; column < self->grid.width; column++)
            band->step(band->drawing, &self->guesses[row * self->grid.width + column], column, row);
    return NULL;
}

// A step changes nothing but its own tile, so the number of threads does not matter.
static void for_each_tile(const Drawing *drawing, TileStep step)
{
    int count = sp_pool_size(), rows = drawing->predictor->grid.height;
    g_autofree Band *bands = g_new(Band, count);
    for (int i = 0; i < count; i++) {
        bands[i] = (Band){drawing, step, rows * i / count, rows * (i + 1) / count, NULL};
        bands[i].task = sp_task_start(run_band, &bands[i]);
    }
    for (int i = count; i-- > 0;)
        sp_task_wait(bands[i].task);
}

static void read_lattice(const Drawing *drawing, const SpPatch *base, int column, int row,
                         SpLattice *lattice)
{
    lattice->phase = drawing->phase;
    lattice->base = base;
    sp_lattice_read(lattice, drawing->samples, drawing->predictor->size_px, column, row);
}

static void check_tile(const Drawing *drawing, SpGuess *guess, int column, int row)
{
    uint8_t *is_predicted = sp_tiles_at(drawing->predicted, column, row);
    *is_predicted = *is_predicted && guess->is_confirmed;
    if (!*is_predicted)
        return;
    SpLattice lattice;
    read_lattice(drawing, sp_guess_base(guess), column, row, &lattice);
    *is_predicted = sp_guess_holds(guess, &lattice);
}

static void predict_tile(const Drawing *drawing, SpGuess *guess, int column, int row)
{
    if (!*sp_tiles_at(drawing->predicted, column, row))
        return;
    SpLattice lattice;
    SpTilePixels pixels;
    read_lattice(drawing, sp_guess_base(guess), column, row, &lattice);
    sp_guess_predict(guess, &lattice, &pixels);
    sp_tile_write(&pixels, drawing->pixels, column, row);
}

static void learn_tile(const Drawing *drawing, SpGuess *guess, int column, int row)
{
    if (*sp_tiles_at(drawing->predicted, column, row))
        return;
    if (*sp_tiles_at(drawing->fringe, column, row)) {
        sp_guess_clear(guess);
        return;
    }
    SpPatch truth;
    sp_patch_read(&truth, drawing->pixels, column, row);
    SpLattice drawn;
    bool is_sampled = drawing->samples && *sp_tiles_at(drawing->sampled, column, row);
    if (is_sampled)
        read_lattice(drawing, NULL, column, row, &drawn);
    sp_guess_learn(guess, &truth, drawing->phase, is_sampled ? &drawn : NULL);
}

// Marks the tiles that are worth trying, and the fringe.
static void survey(Drawing *drawing, SpRect rect)
{
    const SpPredictor *self = drawing->predictor;
    g_autoptr(SpPlane) wary = sp_tiles_new(rect, false);
    g_autoptr(SpPlane) unwanted = sp_tiles_new(rect, false);
    for (int i = 0; i < tile_count(self); i++) {
        wary->data[i] = self->guesses[i].wary_frames > 0;
        unwanted->data[i] = !drawing->wanted->data[i];
    }
    drawing->fringe = sp_tiles_grow(unwanted);
    drawing->predicted = sp_tiles_grow(wary);
    // With much that a lattice can miss, such as fine dither, more of it could appear anywhere.
    bool is_unsafe = sp_tiles_count(wary) > 0.08 * tile_count(self);
    for (int i = 0; i < tile_count(self); i++)
        drawing->predicted->data[i] = !is_unsafe && drawing->wanted->data[i] &&
                                      !drawing->predicted->data[i] &&
                                      self->guesses[i].kind != SP_GUESS_NONE;
}

// A tile of the lattice costs a little over a quarter of a whole one. Picking out one of the rest
// and learning from it costs twice as much as shading it, if the shader is a simple one.
static bool pays(const Drawing *drawing, const SpSource *source)
{
    int predicted = sp_tiles_count(drawing->predicted);
    int rest = sp_tiles_count(drawing->wanted) - predicted;
    return predicted >
           0.3 * sp_tiles_count(drawing->sampled) + (source->has_long_loop ? 0.25 : 2) * rest;
}

static void start_rest(SpPredictor *self)
{
    self->failures = 0;
    self->rest_frames = self->next_rest_frames;
    self->next_rest_frames = MIN(2 * self->next_rest_frames, LONGEST_REST_FRAMES);
    forget(self);
}

static void keep_score(SpPredictor *self, bool has_paid)
{
    self->failures = has_paid ? 0 : self->failures + 1;
    if (has_paid)
        self->next_rest_frames = SHORTEST_REST_FRAMES;
    if (self->failures > LESSON_FRAMES + 1) // a lesson takes one more frame to confirm
        start_rest(self);
}

static SpPlane *draw_lattice(SpRenderer *renderer, SpShot shot, SpPhase phase,
                             const SpPlane *sampled, GError **error)
{
    shot.step_px = 2;
    shot.is_sparse = true;
    shot.jitter_px = (SpPoint){phase.x - 0.5, phase.y - 0.5};
    shot.rect = (SpRect){0, 0, sp_divide_up(shot.rect.width, 2), sp_divide_up(shot.rect.height, 2)};
    shot.tiles = (SpTiles){sampled, SP_TILE_SIDE / 2};
    return sp_renderer_draw(renderer, &shot, error);
}

static SpPlane *draw_rest(SpRenderer *renderer, SpShot shot, const Drawing *drawing, GError **error)
{
    g_autoptr(SpPlane) rest = sp_tiles_new(shot.rect, false);
    for (int i = 0; i < tile_count(drawing->predictor); i++)
        rest->data[i] = drawing->wanted->data[i] && !drawing->predicted->data[i];
    shot.tiles = (SpTiles){rest, SP_TILE_SIDE};
    return sp_renderer_draw(renderer, &shot, error);
}

SpPlane *sp_predictor_draw(SpPredictor *predictor, SpRenderer *renderer, const SpShot *shot,
                           GError **error)
{
    // Diagonal steps come first, so that a thin row or column is seen in every second frame.
    static const SpPhase phases[] = {{0, 0}, {1, 1}, {1, 0}, {0, 1}};
    if (predictor->rest_frames > 0) {
        predictor->rest_frames--;
        return sp_renderer_draw(renderer, shot, error);
    }
    const SpSource *source = sp_renderer_source(renderer, error);
    if (!source)
        return NULL;
    g_autoptr(SpPlane) all = sp_tiles_new(shot->rect, true);
    g_auto(Drawing) drawing = {.predictor = predictor,
                               .phase = phases[predictor->frames++ % G_N_ELEMENTS(phases)],
                               .wanted = shot->tiles.marks ? shot->tiles.marks : all};
    survey(&drawing, shot->rect);
    bool is_first = predictor->frames == 1;
    drawing.sampled = sp_tiles_grow(is_first ? drawing.wanted : drawing.predicted);
    if (is_first || pays(&drawing, source)) {
        drawing.samples = draw_lattice(renderer, *shot, drawing.phase, drawing.sampled, error);
        if (!drawing.samples)
            return NULL;
        for_each_tile(&drawing, check_tile);
    } else if (predictor->failures >= LESSON_FRAMES) {
        start_rest(predictor);
        return sp_renderer_draw(renderer, shot, error);
    } else {
        sp_plane_unref(drawing.predicted);
        drawing.predicted = sp_tiles_new(shot->rect, false);
    }
    drawing.pixels = draw_rest(renderer, *shot, &drawing, error);
    if (!drawing.pixels)
        return NULL;
    for_each_tile(&drawing, predict_tile);
    for_each_tile(&drawing, learn_tile);
    // A layer that is only beginning to fade in is too small to judge, and cheap to learn from.
    if (sp_tiles_count(drawing.wanted) > tile_count(predictor) / 4)
        keep_score(predictor, pays(&drawing, source));
    return g_steal_pointer(&drawing.pixels);
}
