#include "finish/separation.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "color/mixture.h"

// Colours are told apart to 7 bits a channel. One this near an ink prints solid, which also keeps
// the noise of a JPEG out of a logo's flat areas.
enum { CHANNEL_BITS = 7, SOLID_LEVELS = 2, KEPT_SEPARATIONS = 4, WHOLE_SHARE = 1 << 15 };

// A mix in 64 bits. Each 16 of the first 48 hold the threshold, out of WHOLE_SHARE, at which the
// next ink takes over; the rest hold four inks. It is 0 until it has been worked out.
typedef uint64_t Recipe;

struct SpSeparation {
    SpPalette inks;
    SpPalette opaque;           // dark to light
    int places[SP_PALETTE_MAX]; // of those among the inks
    int transparent;            // the place of such an ink, or -1
    SpMixer mixer;
    _Atomic Recipe *recipes; // only the pages in use take memory
};

static SpSeparation *separation_new(const SpPalette *inks)
{
    SpSeparation *self = g_atomic_rc_box_new0(SpSeparation);
    self->inks = *inks;
    self->transparent = -1;
    for (int i = 0; i < inks->count; i++) {
        if (inks->colors[i].a == 0)
            self->transparent = i;
        else
            self->opaque.colors[self->opaque.count++] = inks->colors[i];
    }
    sp_palette_sort(&self->opaque);
    for (int i = 0; i < self->opaque.count; i++)
        self->places[i] = sp_palette_place(inks, self->opaque.colors[i]);
    self->mixer = sp_mixer_for(&self->opaque);
    self->recipes = g_malloc0_n(1 << 3 * CHANNEL_BITS, sizeof *self->recipes);
    return self;
}

static void separation_clear(void *separation)
{
    g_free((void *)((SpSeparation *)separation)->recipes);
}

void sp_separation_unref(SpSeparation *separation)
{
    if (separation)
        g_atomic_rc_box_release_full(separation, separation_clear);
}

SpSeparation *sp_separation_for(const SpPalette *inks)
{
    static GMutex mutex;
    static SpSeparation *kept[KEPT_SEPARATIONS];
    static int oldest;
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&mutex);
    for (int i = 0; i < KEPT_SEPARATIONS; i++)
        if (kept[i] && kept[i]->inks.count == inks->count &&
            memcmp(kept[i]->inks.colors, inks->colors, inks->count * sizeof(SpColor)) == 0)
            return g_atomic_rc_box_acquire(kept[i]);
    oldest = (oldest + 1) % KEPT_SEPARATIONS;
    sp_separation_unref(kept[oldest]);
    kept[oldest] = separation_new(inks);
    return g_atomic_rc_box_acquire(kept[oldest]);
}

static SpMixture mixture_of(const SpSeparation *self, SpColor color)
{
    SpMixture solid = {.shares = {1}};
    for (int i = 0, least = SOLID_LEVELS + 1; i < self->opaque.count; i++) {
        SpColor ink = self->opaque.colors[i];
        int off = MAX(abs(ink.r - color.r), MAX(abs(ink.g - color.g), abs(ink.b - color.b)));
        if (off < least) {
            least = off;
            solid = (SpMixture){1, {i}, {1}};
        }
    }
    return solid.count > 0 ? solid : sp_mixer_match(&self->mixer, color);
}

static Recipe recipe_of(const SpSeparation *self, SpMixture mixture)
{
    double shares[SP_PALETTE_MAX] = {0}, sum = 0;
    for (int i = 0; i < mixture.count; i++)
        shares[mixture.inks[i]] += mixture.shares[i];
    Recipe recipe = 0;
    int taken = 0;
    for (int ink = 0; ink < self->opaque.count && taken < SP_MIXTURE_MAX; ink++) {
        if (shares[ink] <= 0)
            continue;
        if (taken > 0)
            recipe |= (Recipe)(sum * WHOLE_SHARE + 0.5) << 16 * (taken - 1);
        recipe |= (Recipe)self->places[ink] << (48 + 4 * taken++);
        sum += shares[ink];
    }
    for (int unused = MAX(taken, 1); unused < SP_MIXTURE_MAX; unused++)
        recipe |= (Recipe)WHOLE_SHARE << 16 * (unused - 1);
    return recipe;
}

// The level that stands for those with the same top bits. Black and white stand for themselves.
static uint8_t rounded(uint8_t level)
{
    return (level & ~1) | level >> CHANNEL_BITS;
}

static Recipe find_recipe(SpSeparation *self, SpColor color)
{
    int key = (color.r >> 1) << 2 * CHANNEL_BITS | (color.g >> 1) << CHANNEL_BITS | color.b >> 1;
    Recipe recipe = atomic_load_explicit(&self->recipes[key], memory_order_relaxed);
    if (recipe == 0) { // two threads may both get here, and then store the same
        color = (SpColor){rounded(color.r), rounded(color.g), rounded(color.b), UINT8_MAX};
        recipe = recipe_of(self, mixture_of(self, color));
        atomic_store_explicit(&self->recipes[key], recipe, memory_order_relaxed);
    }
    return recipe;
}

void sp_separation_print(SpSeparation *separation, const SpColor *colors, int span,
                         const uint16_t *thresholds, int width, uint8_t *inks)
{
    for (int x = 0; x < width; x++) {
        SpColor color = colors[span == 1 ? x : x / span];
        int threshold = thresholds[x] / 2;
        if (color.a < UINT8_MAX && separation->transparent >= 0) {
            if (threshold * UINT8_MAX >= color.a * WHOLE_SHARE) {
                inks[x] = separation->transparent;
                continue;
            }
            threshold = threshold * UINT8_MAX / color.a;
        }
        Recipe recipe = find_recipe(separation, color);
        int passed = (threshold >= (uint16_t)recipe) + (threshold >= (uint16_t)(recipe >> 16)) +
                     (threshold >= (uint16_t)(recipe >> 32));
        inks[x] = recipe >> (48 + 4 * passed) & 0xf;
    }
}
