#include "encode/av/h264_copy.h"

#include <stdlib.h>
#include <string.h>

#include "encode/av/h264_slice.h"

// Frames are kept as maps with one ink for each 2x2 pixels: a *dot*, which has one chroma sample.
enum { DOT_PX = 2, BLOCK_DOTS = 2, MACROBLOCK_DOTS = 8, VECTOR_UNITS_A_DOT = 8 };

// Every level of H.264 allows vectors of this many dots.
enum { REACH_ACROSS = 500, REACH_DOWN = 30 };

// From level 3.1 on, two macroblocks in a row may have 16 vectors. One leaves 4 for the next.
enum { MOST_VECTORS_A_PAIR = 16, MOST_VECTORS = 12 };

// Beyond this many places, splitting a block is cheaper than reaching for a whole one.
enum { NEAR_PLACES = 256 };

// Costs are estimates, in quarters of a bit.
enum { IMPOSSIBLE = 1 << 20 };
static const int SPLIT_COSTS[] = {1, 22, 22, 18};

typedef struct {
    SpVector vector;
    int offset; // the same, in a map
    int cost;
} Place;

typedef struct {
    const SpCopyFrames *frames;
    SpSize size; // in dots, of whole macroblocks
    const uint8_t *key, *previous, *wanted;
    SpSlice *slice;
    int last_vectors; // in the macroblock before
} Search;

// A way to code a macroblock, or its first partitions.
typedef struct {
    SpMacroblock macroblock;
    int cost;
} Plan;

static int difference_cost(int difference)
{
    return difference == 0 ? 0 : 4 * (2 * (int)g_bit_storage(MAX(abs(difference), 9) - 1) - 1);
}

static int vector_cost(SpVector vector, SpVector predicted)
{
    return difference_cost(vector.x - predicted.x) + difference_cost(vector.y - predicted.y);
}

static int compare_places(const void *first, const void *second)
{
    return ((const Place *)first)->cost - ((const Place *)second)->cost;
}

static SpSize map_size(const SpPicture *picture)
{
    return (SpSize){
        sp_divide_up(picture->size_px.width / DOT_PX, MACROBLOCK_DOTS) * MACROBLOCK_DOTS,
        sp_divide_up(picture->size_px.height / DOT_PX, MACROBLOCK_DOTS) * MACROBLOCK_DOTS};
}

GArray *sp_copy_list_places(const SpPicture *picture)
{
    int stride = 4; // in dots
    while (picture->step_px % (stride * DOT_PX))
        stride--;
    int width = map_size(picture).width;
    int across = MIN(REACH_ACROSS, width) / stride * stride, down = REACH_DOWN / stride * stride;
    GArray *places = g_array_new(false, false, sizeof(Place));
    for (int y = -down; y <= down; y += stride) {
        for (int x = -across; x <= across; x += stride) {
            SpVector vector = {(int16_t)(x * VECTOR_UNITS_A_DOT),
                               (int16_t)(y * VECTOR_UNITS_A_DOT)};
            Place place = {vector, y * width + x, vector_cost(vector, (SpVector){0})};
            if (x || y)
                g_array_append_val(places, place);
        }
    }
    g_array_sort(places, compare_places); // which is stable
    return places;
}

static inline void widen(const uint8_t *cells, int count, int times, uint8_t *restrict dots)
{
    for (int x = 0; x < count; x++)
        for (int i = 0; i < times; i++)
            dots[x * times + i] = cells[x];
}

// The last column and row are repeated to fill the macroblocks, as x264 does in the key frame.
static void read_dots(const SpPicture *picture, uint8_t *dots)
{
    int width = picture->size_px.width / DOT_PX, height = picture->size_px.height / DOT_PX;
    SpSize size = map_size(picture);
    int side = picture->step_px / DOT_PX, stride = size.width;
    for (int y = 0; y < size.height; y++, dots += stride) {
        if (y % side || y >= height) {
            memcpy(dots, dots - stride, stride);
            continue;
        }
        const uint8_t *cells = sp_plane_row(picture->plane, y / side);
        int whole = (width - 1) / side;
        // The usual sides are constants, so that the compiler can vectorise the loop.
        if (side == 1)
            widen(cells, whole, 1, dots);
        else if (side == 2)
            widen(cells, whole, 2, dots);
        else
            widen(cells, whole, side, dots);
        memset(dots + whole * side, cells[whole], stride - whole * side);
    }
}

static size_t offset_of(const Search *self, SpRect rect)
{
    return ((size_t)rect.y * self->size.width + rect.x) * BLOCK_DOTS;
}

// The dots that differ between two rows of a macroblock or less, or 0.
static inline uint64_t differences(const uint8_t *first, const uint8_t *second, int width)
{
    uint64_t a, b;
    memcpy(&a, first, sizeof a);
    memcpy(&b, second, sizeof b);
    return GUINT64_FROM_LE(a ^ b) << (64 - 8 * width);
}

// Whether copying from `source` along `vector` gives the rectangle the inks that it should have.
static inline bool matches(const Search *self, SpRect rect, const uint8_t *source, SpVector vector)
{
    int x = rect.x * BLOCK_DOTS + vector.x / VECTOR_UNITS_A_DOT, width = rect.width * BLOCK_DOTS;
    int y = rect.y * BLOCK_DOTS + vector.y / VECTOR_UNITS_A_DOT, height = rect.height * BLOCK_DOTS;
    size_t stride = self->size.width;
    if (x < 0 || y < 0 || x + width > self->size.width || y + height > self->size.height)
        return false;
    const uint8_t *from = source + y * stride + x, *to = self->wanted + offset_of(self, rect);
    uint64_t found = 0;
    for (int row = 0; row < height; row++)
        found |= differences(from + row * stride, to + row * stride, width);
    return !found;
}

static int count_parts(SpSplit split)
{
    return split == SP_SPLIT_NONE ? 1 : split == SP_SPLIT_QUARTERS ? 4 : 2;
}

static SpRect part_of(SpRect rect, SpSplit split, int index)
{
    int columns = split == SP_SPLIT_COLUMNS || split == SP_SPLIT_QUARTERS ? 2 : 1;
    int width = rect.width / columns, height = rect.height * columns / count_parts(split);
    return (SpRect){rect.x + index % columns * width, rect.y + index / columns * height, width,
                    height};
}

// Whether the rectangle is a quarter with the key frame's inks. It must then have that frame's very
// pixels, with their coding errors, so that nothing jumps when a loop restarts.
static bool is_pinned(const Search *self, SpRect rect)
{
    return rect.width == 2 && rect.height == 2 && matches(self, rect, self->key, (SpVector){0});
}

// Finds a vector into the previous frame among the first `reach` places, if one is below `bound`.
static bool search(const Search *self, SpPartition *partition, guint reach, int bound)
{
    SpRect rect = partition->rect;
    partition->vector = partition->predicted;
    if (matches(self, rect, self->previous, partition->vector))
        return true;
    const GArray *places = self->frames->places;
    const Place *place = (const Place *)places->data, *end = place + MIN(reach, places->len);
    const uint8_t *from = self->previous + offset_of(self, rect);
    const uint8_t *to = self->wanted + offset_of(self, rect);
    int width = rect.width * BLOCK_DOTS,
        last_row = (rect.height * BLOCK_DOTS - 1) * self->size.width;
    for (; place < end && place->cost < bound; place++) {
        // Two rows rule out most places.
        uint64_t found = differences(from + place->offset, to, width) |
                         differences(from + place->offset + last_row, to + last_row, width);
        if (!found && matches(self, rect, self->previous, place->vector)) {
            partition->vector = place->vector;
            return true;
        }
    }
    return false;
}

// Adds the cheapest copy of a rectangle to the plan. Fails if that takes its cost to `bound`.
static bool add_copy(Search *self, Plan *plan, SpRect rect, guint reach, int bound)
{
    SpPartition copy = {rect, SP_FROM_PREVIOUS,
                        .predicted = sp_slice_predict(self->slice, rect, SP_FROM_PREVIOUS)};
    if (!matches(self, rect, self->previous, (SpVector){0})) {
        if (is_pinned(self, rect))
            copy = (SpPartition){rect, SP_FROM_KEY,
                                 .predicted = sp_slice_predict(self->slice, rect, SP_FROM_KEY)};
        else if (!search(self, &copy, reach, bound - plan->cost))
            return false;
    }
    plan->cost += vector_cost(copy.vector, copy.predicted);
    plan->macroblock.partitions[plan->macroblock.count++] = copy;
    sp_slice_note(self->slice, &copy);
    return plan->cost < bound;
}

// Adds copies of a rectangle's parts to the plan. Fails if that takes its cost to `bound`.
static bool add_parts(Search *self, Plan *plan, SpRect rect, SpSplit split, guint reach, int bound)
{
    sp_slice_forget(self->slice, rect);
    for (int i = 0; i < count_parts(split); i++)
        if (plan->cost >= bound || !add_copy(self, plan, part_of(rect, split, i), reach, bound))
            return false;
    return true;
}

// Adds a quarter with at most `most_vectors` to the plan. Fails if it cannot be copied.
static bool add_quarter(Search *self, Plan *plan, SpRect rect, int index, int most_vectors,
                        guint reach)
{
    SpMacroblock *macroblock = &plan->macroblock;
    int first = macroblock->count, base = plan->cost, least = IMPOSSIBLE;
    SpPartition best[4];
    for (SpSplit split = 0; split <= SP_SPLIT_QUARTERS && count_parts(split) <= most_vectors;
         split++) {
        macroblock->count = first;
        plan->cost = base + SPLIT_COSTS[split];
        if (split == SP_SPLIT_ROWS &&
            (least <= base + SPLIT_COSTS[SP_SPLIT_QUARTERS] || is_pinned(self, rect)))
            break;
        if (!add_parts(self, plan, rect, split, reach, least))
            continue;
        least = plan->cost;
        macroblock->splits[index] = split;
        memcpy(best, macroblock->partitions + first, sizeof best);
    }
    macroblock->count = first;
    plan->cost = least == IMPOSSIBLE ? base : least;
    for (int i = 0; least < IMPOSSIBLE && i < count_parts(macroblock->splits[index]); i++) {
        macroblock->partitions[macroblock->count++] = best[i];
        sp_slice_note(self->slice, &best[i]);
    }
    return least < IMPOSSIBLE;
}

static bool add_quarters(Search *self, Plan *plan, SpRect rect)
{
    int most = MIN(MOST_VECTORS_A_PAIR - self->last_vectors, MOST_VECTORS);
    for (int i = 0; i < 4; i++) {
        SpRect quarter = part_of(rect, SP_SPLIT_QUARTERS, i);
        int spare = most - plan->macroblock.count - (3 - i);
        if (!add_quarter(self, plan, quarter, i, spare, NEAR_PLACES) &&
            !add_quarter(self, plan, quarter, i, spare, G_MAXUINT))
            return false;
    }
    return true;
}

// Fails if the macroblock cannot be copied. One that has changed is always copied by quarters,
// since looking for larger parts saves almost nothing.
static bool make_plan(Search *self, SpRect rect, Plan *plan)
{
    SpMacroblock *macroblock = &plan->macroblock;
    macroblock->count = plan->cost = 0;
    if (!matches(self, rect, self->previous, (SpVector){0}))
        return add_quarters(self, plan, rect);
    macroblock->partitions[macroblock->count++] = (SpPartition){
        rect, SP_FROM_PREVIOUS, .predicted = sp_slice_predict(self->slice, rect, SP_FROM_PREVIOUS)};
    return true;
}

static void put_samples(Search *self, SpRect rect, const SpPalette *inks)
{
    const uint8_t *dots = self->wanted + offset_of(self, rect);
    uint8_t samples[SP_MACROBLOCK_SAMPLES], *sample = samples;
    for (int plane = SP_YUV_Y; plane <= SP_YUV_CR; plane++) {
        int side = plane == SP_YUV_Y ? 16 : 8;
        for (int i = 0; i < side * side; i++) {
            int ink = dots[i / side * 8 / side * self->size.width + i % side * 8 / side];
            *sample++ = sp_color_to_yuv(inks->colors[ink], &(SpYuv){.depth = 8}, plane);
        }
    }
    sp_slice_put_samples(self->slice, samples);
}

// Fails if too many macroblocks cannot be copied.
static bool put_macroblocks(Search *self)
{
    const int side = SP_MACROBLOCK_SIDE, raw_at_first = 8, macroblocks_a_raw_one = 8;
    int raw = 0, done = 0;
    for (int y = 0; y < self->size.height / BLOCK_DOTS; y += side) {
        for (int x = 0; x < self->size.width / BLOCK_DOTS; x += side, done++) {
            SpRect rect = {x, y, side, side};
            Plan plan;
            bool is_copied = make_plan(self, rect, &plan);
            self->last_vectors = is_copied ? plan.macroblock.count : 0;
            if (is_copied)
                sp_slice_put_copies(self->slice, &plan.macroblock);
            else if (++raw <= raw_at_first + done / macroblocks_a_raw_one)
                put_samples(self, rect, &self->frames->wanted.inks);
            else
                return false;
        }
    }
    return true;
}

GByteArray *sp_copy_encode(const SpCopyFrames *frames)
{
    SpSize size = map_size(&frames->wanted);
    // The margins let the search read a place before it checks that it is in the frame.
    size_t area = (size_t)size.width * size.height, margin = (size_t)(REACH_DOWN + 2) * size.width;
    g_autofree uint8_t *maps = g_malloc0(3 * area + 2 * margin);
    uint8_t *key = maps + margin, *previous = key + area, *wanted = previous + area;
    read_dots(&frames->key, key);
    read_dots(&frames->previous, previous);
    read_dots(&frames->wanted, wanted);

    g_autoptr(GByteArray) bytes = g_byte_array_new();
    g_autoptr(SpSlice) slice = sp_slice_new(
        (SpSize){size.width / BLOCK_DOTS, size.height / BLOCK_DOTS}, frames->number, bytes);
    Search search = {frames, size, key, previous, wanted, slice, .last_vectors = MOST_VECTORS};
    return put_macroblocks(&search) ? g_steal_pointer(&bytes) : NULL;
}
