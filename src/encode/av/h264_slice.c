#include "encode/av/h264_slice.h"

#include <stdlib.h>

#include "encode/av/cabac.h"

// The first CABAC context of each syntax element, from table 9-34.
enum {
    SKIP = 11,
    TYPE = 14,
    QUARTER_TYPE = 21,
    VECTOR_X = 40,
    VECTOR_Y = 47,
    REFERENCE = 54,
    LUMA_PATTERN = 73,
    CHROMA_PATTERN = 77,
};

enum { ABSENT, RAW, COPIED }; // absent is outside the frame, or not coded yet

// What later partitions need to know about a block.
typedef struct {
    SpVector vector;
    uint8_t kind, reference;
    uint8_t surprise[2]; // the size of its vector's difference from the prediction
} Block;

struct SpSlice {
    SpSize size;
    Block *blocks;  // with an absent border, a block wide, on the left, right and top
    bool *is_coded; // for each column, whether its latest macroblock was not skipped
    SpRect next;    // the next macroblock
    bool has_two_references;
    SpCabac cabac;
};

static Block *block_at(const SpSlice *self, int x, int y)
{
    return self->blocks + (size_t)(y + 1) * (self->size.width + 2) + x + 1;
}

static void fill(SpSlice *self, SpRect rect, Block block)
{
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        Block *row = block_at(self, rect.x, y);
        for (int x = 0; x < rect.width; x++)
            row[x] = block;
    }
}

void sp_slice_forget(SpSlice *slice, SpRect rect)
{
    fill(slice, rect, (Block){.kind = ABSENT});
}

void sp_slice_note(SpSlice *slice, const SpPartition *partition)
{
    SpVector vector = partition->vector, predicted = partition->predicted;
    fill(slice, partition->rect,
         (Block){vector,
                 COPIED,
                 partition->reference,
                 {MIN(abs(vector.x - predicted.x), UINT8_MAX),
                  MIN(abs(vector.y - predicted.y), UINT8_MAX)}});
}

// Section 7.3.3.
static void put_header(SpCabac *cabac, int number)
{
    sp_cabac_put_bits(cabac, 0x41, 8);        // a NAL unit that later frames refer to
    sp_cabac_put_golomb(cabac, 0);            // the first macroblock
    sp_cabac_put_golomb(cabac, 5);            // a P slice
    sp_cabac_put_golomb(cabac, 0);            // the picture parameter set
    sp_cabac_put_bits(cabac, number % 16, 4); // frame_num
    sp_cabac_put_bits(cabac, 1, 1);           // the count of references follows,
    sp_cabac_put_golomb(cabac, number > 1);   // less one
    sp_cabac_put_bits(cabac, 0, 1);           // they are in the usual order
    // The first frame makes the key frame a long-term reference: see table 7-9.
    static const uint8_t keep_key[] = {4, 1, 3, 0, 0, 0};
    sp_cabac_put_bits(cabac, number == 1, 1);
    for (size_t i = 0; number == 1 && i < sizeof keep_key; i++)
        sp_cabac_put_golomb(cabac, keep_key[i]);
    sp_cabac_put_golomb(cabac, 0); // cabac_init_idc
    sp_cabac_put_golomb(cabac, 0); // the QP is the parameter set's
    sp_cabac_put_golomb(cabac, 1); // no deblocking
}

SpSlice *sp_slice_new(SpSize size, int number, GByteArray *bytes)
{
    SpSlice *self = g_new(SpSlice, 1);
    *self = (SpSlice){
        .size = size,
        .blocks = g_new0(Block, (size_t)(size.width + 2) * (size.height + 1)),
        .is_coded = g_new0(bool, size.width / SP_MACROBLOCK_SIDE),
        .next = {0, 0, SP_MACROBLOCK_SIDE, SP_MACROBLOCK_SIDE},
        .has_two_references = number > 1,
        .cabac = sp_cabac_new(bytes),
    };
    put_header(&self->cabac, number);
    sp_cabac_start(&self->cabac);
    return self;
}

void sp_slice_free(SpSlice *slice)
{
    if (!slice)
        return;
    g_free(slice->blocks);
    g_free(slice->is_coded);
    g_free(slice);
}

static bool copies_from(const Block *block, SpReference reference)
{
    return block->kind == COPIED && block->reference == reference;
}

static int16_t median(int a, int b, int c)
{
    return (int16_t)MAX(MIN(a, b), MIN(MAX(a, b), c));
}

// Section 8.4.1.3.
SpVector sp_slice_predict(const SpSlice *slice, SpRect rect, SpReference reference)
{
    const Block *left = block_at(slice, rect.x - 1, rect.y);
    const Block *above = block_at(slice, rect.x, rect.y - 1), *corner = above + rect.width;
    if (corner->kind == ABSENT)
        corner = above - 1;
    if (above->kind == ABSENT && corner->kind == ABSENT)
        return left->vector;
    bool by_left = copies_from(left, reference), by_above = copies_from(above, reference);
    if (by_left + by_above + copies_from(corner, reference) == 1)
        return (by_left ? left : by_above ? above : corner)->vector;
    return (SpVector){median(left->vector.x, above->vector.x, corner->vector.x),
                      median(left->vector.y, above->vector.y, corner->vector.y)};
}

static bool holds_still(const Block *block)
{
    return block->kind == ABSENT ||
           (copies_from(block, SP_FROM_PREVIOUS) && !block->vector.x && !block->vector.y);
}

// Whether a decoder would assume this macroblock if it were skipped: section 8.4.1.1.
static bool can_skip(const SpSlice *self, const SpMacroblock *macroblock)
{
    const SpPartition *whole = macroblock->partitions;
    SpRect rect = self->next;
    bool is_still = holds_still(block_at(self, rect.x - 1, rect.y)) ||
                    holds_still(block_at(self, rect.x, rect.y - 1));
    SpVector assumed = is_still ? (SpVector){0} : whole->predicted;
    return macroblock->count == 1 && whole->reference == SP_FROM_PREVIOUS &&
           whole->vector.x == assumed.x && whole->vector.y == assumed.y;
}

static void put_skip(SpSlice *self, bool is_skipped)
{
    bool *is_coded = &self->is_coded[self->next.x / SP_MACROBLOCK_SIDE];
    int coded_neighbours = (self->next.x > 0 && is_coded[-1]) + (self->next.y > 0 && is_coded[0]);
    sp_cabac_put(&self->cabac, SKIP + coded_neighbours, is_skipped);
    *is_coded = !is_skipped;
}

// Tables 9-37 and 9-38.
static void put_splits(SpCabac *cabac, const SpMacroblock *macroblock)
{
    bool has_quarters = macroblock->count > 1;
    sp_cabac_put(cabac, TYPE, 0);
    sp_cabac_put(cabac, TYPE + 1, 0);
    sp_cabac_put(cabac, TYPE + 2, has_quarters);
    for (int i = 0; has_quarters && i < 4; i++) {
        SpSplit within = macroblock->splits[i];
        sp_cabac_put(cabac, QUARTER_TYPE, within == SP_SPLIT_NONE);
        if (within != SP_SPLIT_NONE)
            sp_cabac_put(cabac, QUARTER_TYPE + 1, within != SP_SPLIT_ROWS);
        if (within != SP_SPLIT_NONE && within != SP_SPLIT_ROWS)
            sp_cabac_put(cabac, QUARTER_TYPE + 2, within == SP_SPLIT_COLUMNS);
    }
}

static void put_reference(SpSlice *self, const SpPartition *partition)
{
    SpRect rect = partition->rect;
    int context = REFERENCE + copies_from(block_at(self, rect.x - 1, rect.y), SP_FROM_KEY) +
                  2 * copies_from(block_at(self, rect.x, rect.y - 1), SP_FROM_KEY);
    sp_cabac_put(&self->cabac, context, partition->reference == SP_FROM_KEY);
    if (partition->reference == SP_FROM_KEY)
        sp_cabac_put(&self->cabac, REFERENCE + 4, 0);
}

// Section 9.3.2.3: unary up to 9, then an Exp-Golomb code of order 3, then the sign.
static void put_difference(SpCabac *cabac, int first_context, int surprise, int difference)
{
    int size = abs(difference);
    sp_cabac_put(cabac, first_context + (surprise > 2) + (surprise > 32), size > 0);
    for (int i = 1; i <= MIN(size, 8); i++)
        sp_cabac_put(cabac, first_context + MIN(i + 2, 6), size > i);
    if (size >= 9) {
        int rest = size - 9, order = 3;
        for (; rest >= 1 << order; rest -= 1 << order++)
            sp_cabac_put_bypass(cabac, 1);
        for (int bit = order; bit >= 0; bit--)
            sp_cabac_put_bypass(cabac, rest >> bit & 1);
    }
    if (size > 0)
        sp_cabac_put_bypass(cabac, difference < 0);
}

static void put_vector(SpSlice *self, const SpPartition *partition)
{
    const uint8_t *left = block_at(self, partition->rect.x - 1, partition->rect.y)->surprise;
    const uint8_t *above = block_at(self, partition->rect.x, partition->rect.y - 1)->surprise;
    SpVector vector = partition->vector, predicted = partition->predicted;
    put_difference(&self->cabac, VECTOR_X, left[0] + above[0], vector.x - predicted.x);
    put_difference(&self->cabac, VECTOR_Y, left[1] + above[1], vector.y - predicted.y);
}

// A coded_block_pattern of 0: section 9.3.3.1.1.4.
static void put_no_residual(SpSlice *self)
{
    int left = block_at(self, self->next.x - 1, self->next.y)->kind;
    int above = block_at(self, self->next.x, self->next.y - 1)->kind;
    for (int i = 0; i < 4; i++)
        sp_cabac_put(&self->cabac,
                     LUMA_PATTERN + (i % 2 || left == COPIED) + 2 * (i / 2 || above == COPIED), 0);
    sp_cabac_put(&self->cabac, CHROMA_PATTERN + (left == RAW) + 2 * (above == RAW), 0);
}

static void advance(SpSlice *self)
{
    self->next.x = (self->next.x + SP_MACROBLOCK_SIDE) % self->size.width;
    self->next.y += self->next.x == 0 ? SP_MACROBLOCK_SIDE : 0;
    sp_cabac_put_stop(&self->cabac, self->next.y == self->size.height);
}

void sp_slice_put_copies(SpSlice *slice, const SpMacroblock *macroblock)
{
    const SpPartition *first = macroblock->partitions, *end = first + macroblock->count;
    bool is_skipped = can_skip(slice, macroblock);
    put_skip(slice, is_skipped);
    if (is_skipped) {
        fill(slice, slice->next, (Block){first->vector, COPIED, SP_FROM_PREVIOUS, {0}});
        advance(slice);
        return;
    }
    for (const SpPartition *partition = first; partition < end; partition++)
        sp_slice_note(slice, partition);
    put_splits(&slice->cabac, macroblock);
    for (const SpPartition *partition = first; partition < end; partition++)
        if (slice->has_two_references && partition->rect.x % 2 == 0 && partition->rect.y % 2 == 0)
            put_reference(slice, partition);
    for (const SpPartition *partition = first; partition < end; partition++)
        put_vector(slice, partition);
    put_no_residual(slice);
    advance(slice);
}

// The standard's I_PCM.
void sp_slice_put_samples(SpSlice *slice, const uint8_t samples[SP_MACROBLOCK_SAMPLES])
{
    SpCabac *cabac = &slice->cabac;
    put_skip(slice, false);
    sp_cabac_put(cabac, TYPE, 1);
    sp_cabac_put(cabac, TYPE + 3, 1);
    sp_cabac_put_stop(cabac, true);
    for (int i = 0; i < SP_MACROBLOCK_SAMPLES; i++)
        sp_cabac_put_bits(cabac, samples[i], 8);
    sp_cabac_start(cabac);
    fill(slice, slice->next, (Block){.kind = RAW});
    advance(slice);
}
