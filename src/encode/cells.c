// A loop of inks as the cells that change, which templates/bundle/inks.js plays. It is exact, and
// holds no colours, so one file can serve every theme. It is gzip around:
//
//     8 x uint32   columns, rows, inks, frames, and the lengths of the four parts that follow
//     tile         the screen's thresholds, a byte each; empty for interleaved gradient noise
//     gaps         for each change, the first byte of a varint: the cells skipped since the last
//     long gaps    the other bytes of those varints
//     steps        for each change, how many inks the cell moves on, modulo their number
//
// A gap that passes the last cell ends a frame. The first frame starts from ink 0, and one more
// after the last leads back to it. Cells are counted block by block, and within a block by their
// threshold, which is the order in which a moving tone reaches them. That saves a sixth.
#include <stdlib.h>

#define ZLIB_CONST
#include <zlib.h>

#include "encode/formats.h"
#include "finish/screen.h"

enum { BLOCK_SIDE = 8 };
// A page holds all of the stream in memory.
enum { MOST_BYTES = 256 << 20 };

typedef enum { HEADER, TILE, GAPS, LONG_GAPS, STEPS, PARTS } Part;

typedef struct {
    SpSink base;
    FILE *file;
    SpSize size; // in cells
    uint32_t *order;
    int inks, frames;
    SpPlane *first, *latest;
    GByteArray *parts[PARTS];
} Stream;

static int compare_keys(const void *a, const void *b)
{
    return (*(const uint32_t *)a > *(const uint32_t *)b) -
           (*(const uint32_t *)a < *(const uint32_t *)b);
}

// The place of each cell in a plane, in the order that they are counted.
static uint32_t *order_cells(SpSize size, const SpPlane *tile)
{
    uint32_t *order = g_new(uint32_t, (size_t)size.width * size.height), *next = order;
    g_autofree uint16_t *thresholds = g_new(uint16_t, (size_t)size.width * BLOCK_SIDE);
    for (int top = 0; top < size.height; top += BLOCK_SIDE) {
        int rows = MIN(BLOCK_SIDE, size.height - top);
        for (int y = 0; y < rows; y++)
            sp_screen_thresholds(tile, top + y, size.width, thresholds + y * size.width);
        for (int left = 0; left < size.width; left += BLOCK_SIDE) {
            int columns = MIN(BLOCK_SIDE, size.width - left), count = rows * columns;
            for (int i = 0; i < count; i++) {
                uint32_t place = i / columns * size.width + left + i % columns;
                next[i] = (uint32_t)(thresholds[place] >> 8) << 24 | place;
            }
            qsort(next, count, sizeof *next, compare_keys);
            for (int i = 0; i < count; i++, next++)
                *next = (*next & 0xffffff) + top * size.width;
        }
    }
    return order;
}

static void put(Stream *self, Part part, uint8_t byte)
{
    g_byte_array_append(self->parts[part], &byte, 1);
}

static void put_gap(Stream *self, size_t gap)
{
    Part part = GAPS;
    for (; gap > 127; gap >>= 7, part = LONG_GAPS)
        put(self, part, 128 | (gap & 127));
    put(self, part, gap);
}

// `before` is NULL for the first frame.
static void put_changes(Stream *self, const uint8_t *before, const uint8_t *after)
{
    size_t count = (size_t)self->size.width * self->size.height, unchanged_from = 0;
    for (size_t rank = 0; rank < count; rank++) {
        uint32_t place = self->order[rank];
        int step = after[place] - (before ? before[place] : 0);
        if (step == 0)
            continue;
        put_gap(self, rank - unchanged_from);
        put(self, STEPS, (step + self->inks) % self->inks);
        unchanged_from = rank + 1;
    }
    put_gap(self, count - unchanged_from);
}

static bool write_frame(SpSink *sink, const SpPicture *picture, GError **error)
{
    Stream *self = (Stream *)sink;
    self->inks = picture->inks.count;
    put_changes(self, self->latest ? self->latest->data : NULL, picture->plane->data);
    sp_plane_unref(self->latest);
    self->latest = sp_plane_ref(picture->plane);
    if (self->frames++ == 0)
        self->first = sp_plane_ref(picture->plane);
    return self->parts[GAPS]->len + self->parts[STEPS]->len <= MOST_BYTES ||
           sp_fail_run(error, "too many cells change for a page to hold; lower --size, --duration "
                              "or --fps");
}

static bool deflate_part(z_stream *zip, const GByteArray *part, int flush, FILE *file,
                         GError **error)
{
    zip->next_in = part->data;
    zip->avail_in = part->len;
    do {
        uint8_t block[1 << 16];
        zip->next_out = block;
        zip->avail_out = sizeof block;
        deflate(zip, flush);
        if (!sp_write(file, block, sizeof block - zip->avail_out, error))
            return false;
    } while (zip->avail_out == 0);
    return true;
}

static bool finish(SpSink *sink, GError **error)
{
    enum { LEVEL = 6, GZIP_WINDOW_BITS = 16 + MAX_WBITS };
    Stream *self = (Stream *)sink;
    put_changes(self, self->latest->data, self->first->data);
    const int facts[] = {self->size.width, self->size.height, self->inks, self->frames};
    for (size_t i = 0; i < G_N_ELEMENTS(facts); i++)
        sp_append_little_endian(self->parts[HEADER], facts[i], 4);
    for (Part part = TILE; part < PARTS; part++)
        sp_append_little_endian(self->parts[HEADER], self->parts[part]->len, 4);

    // Short repeats among the gaps are chance, and cost more than they save: Z_FILTERED skips them.
    z_stream zip = {0};
    if (deflateInit2(&zip, LEVEL, Z_DEFLATED, GZIP_WINDOW_BITS, MAX_MEM_LEVEL, Z_FILTERED) != Z_OK)
        return sp_fail_run(error, "out of memory");
    bool ok = true;
    for (Part part = 0; ok && part < PARTS; part++)
        ok = deflate_part(&zip, self->parts[part], part == STEPS ? Z_FINISH : Z_BLOCK, self->file,
                          error);
    deflateEnd(&zip);
    return ok;
}

static void free_stream(SpSink *sink)
{
    Stream *self = (Stream *)sink;
    for (Part part = 0; part < PARTS; part++)
        g_byte_array_unref(self->parts[part]);
    sp_plane_unref(self->first);
    sp_plane_unref(self->latest);
    g_free(self->order);
    g_free(self);
}

static SpSize size_in_cells(const SpEncoding *encoding)
{
    return (SpSize){sp_divide_up(encoding->size_px.width, encoding->step_px),
                    sp_divide_up(encoding->size_px.height, encoding->step_px)};
}

static SpSink *open_stream(const SpEncoding *encoding, FILE *file, G_GNUC_UNUSED GError **error)
{
    const SpPlane *tile = sp_screen_tile(encoding->finish->type, encoding->finish->cell_px);
    Stream *self = g_new(Stream, 1);
    *self = (Stream){
        .base = {write_frame, finish, free_stream},
        .file = file,
        .size = size_in_cells(encoding),
        .order = order_cells(size_in_cells(encoding), tile),
    };
    for (Part part = 0; part < PARTS; part++)
        self->parts[part] = g_byte_array_new();
    for (int i = 0; tile && i < tile->rect.width * tile->rect.height; i++)
        put(self, TILE, ((const uint16_t *)tile->data)[i] >> 8);
    return &self->base;
}

static bool check(const SpEncoding *encoding, GError **error)
{
    if (encoding->kind != SP_PICTURE_INKS || !encoding->finish->has_square_cells)
        return sp_fail_input(error, "cells holds only inks in square cells, without --scrim");
    return true;
}

static char *versions(G_GNUC_UNUSED const SpFormat *format)
{
    return g_strconcat("zlib ", zlibVersion(), NULL);
}

// It has no stamp, so that loops which differ only in their colours have the same bytes.
const SpFormat sp_format_cells = {
    .name = "cells",
    .media_type = "application/gzip",
    .can_animate = true,
    .can_pipe = true,
    .max_side_px = 16384,
    .stamp_tail_bytes = -1,
    .check = check,
    .open = open_stream,
    .versions = versions,
};
