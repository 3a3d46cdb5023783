#include "encode/patch.h"

#include "encode/formats.h"

static uint32_t pack(SpColor color)
{
    return (uint32_t)color.a << 24 | color.r << 16 | color.g << 8 | color.b;
}

static void read_cells(const SpPicture *picture, SpSize size, uint32_t *colors)
{
    uint32_t inks[SP_PALETTE_MAX];
    for (int i = 0; i < picture->inks.count; i++)
        inks[i] = pack(picture->inks.colors[i]);
    for (int y = 0; y < size.height; y++) {
        const uint8_t *cells = sp_plane_row(picture->plane, y);
        for (int x = 0; x < size.width; x++)
            *colors++ = inks[cells[x]];
    }
}

static void read_pixels(const SpPicture *picture, SpSize size, uint32_t *colors)
{
    g_autofree SpColor *strip = g_new(SpColor, (size_t)size.width * SP_STRIP_ROWS);
    for (int top = 0; top < size.height; top += SP_STRIP_ROWS) {
        int rows = MIN(SP_STRIP_ROWS, size.height - top);
        sp_picture_read(picture, top, rows, 4, (uint8_t *)strip);
        for (int i = 0; i < rows * size.width; i++)
            *colors++ = pack(strip[i]);
    }
}

static SpPatch *read_whole(const SpPicture *picture)
{
    bool is_inks = picture->kind == SP_PICTURE_INKS;
    int step = is_inks ? picture->step_px : 1;
    SpSize size_px = picture->size_px;
    SpSize size = {sp_divide_up(size_px.width, step), sp_divide_up(size_px.height, step)};
    SpPatch *patch = g_new(SpPatch, 1);
    *patch = (SpPatch){.rect_px = {0, 0, size_px.width, size_px.height},
                       .step_px = step,
                       .size = size,
                       .colors = g_new0(uint32_t, (size_t)size.width * size.height)};
    (is_inks ? read_cells : read_pixels)(picture, size, patch->colors);
    return patch;
}

// In samples, starting on even ones. Its height is 0 if the two are equal.
static SpRect changed_rect(const SpPatch *before, const SpPatch *after)
{
    int width = after->size.width, left = width, right = 0, top = -1, bottom = 0;
    for (int y = 0; y < after->size.height; y++) {
        const uint32_t *old = before->colors + (size_t)y * width;
        const uint32_t *now = after->colors + (size_t)y * width;
        if (memcmp(old, now, width * sizeof *old) == 0)
            continue;
        int first = 0, end = width;
        while (first < left && old[first] == now[first])
            first++;
        while (end > right && old[end - 1] == now[end - 1])
            end--;
        left = MIN(left, first & ~1);
        right = MAX(right, end);
        top = top < 0 ? y & ~1 : top;
        bottom = y + 1;
    }
    return top < 0 ? (SpRect){0} : (SpRect){left, top, right - left, bottom - top};
}

static void clear_unchanged(const SpPatch *before, SpPatch *after)
{
    size_t count = (size_t)after->size.width * after->size.height;
    for (size_t i = 0; i < count; i++)
        after->colors[i] = after->colors[i] == before->colors[i] ? SP_CLEAR : after->colors[i];
}

static void crop(SpPatch *patch, SpRect rect)
{
    for (int y = 0; y < rect.height; y++)
        memmove(patch->colors + (size_t)y * rect.width,
                patch->colors + (size_t)(rect.y + y) * patch->size.width + rect.x,
                rect.width * sizeof *patch->colors);
    int step = patch->step_px;
    patch->size = (SpSize){rect.width, rect.height};
    patch->rect_px = (SpRect){rect.x * step, rect.y * step,
                              MIN(rect.width * step, patch->rect_px.width - rect.x * step),
                              MIN(rect.height * step, patch->rect_px.height - rect.y * step)};
}

SpPatch *sp_patch_new(const SpPicture *before, const SpPicture *after, SpPatchStyle style)
{
    g_autoptr(SpPatch) patch = read_whole(after);
    if (!before)
        return g_steal_pointer(&patch);
    g_autoptr(SpPatch) old = read_whole(before);
    SpRect changed = changed_rect(old, patch);
    if (changed.height == 0)
        return NULL;
    if (style == SP_PATCH_SPARSE)
        clear_unchanged(old, patch);
    if (style != SP_PATCH_WHOLE)
        crop(patch, changed);
    return g_steal_pointer(&patch);
}

void sp_patch_free(SpPatch *patch)
{
    if (patch)
        g_free(patch->colors);
    g_free(patch);
}

void sp_patch_enlarge(SpPatch *patch)
{
    int step = patch->step_px, width = patch->rect_px.width, height = patch->rect_px.height;
    if (step == 1)
        return;
    g_autofree uint32_t *samples = patch->colors;
    patch->colors = g_new(uint32_t, (size_t)width * height);
    for (int y = 0; y < height; y++) {
        uint32_t *row = patch->colors + (size_t)y * width;
        const uint32_t *sample = samples + (size_t)(y / step) * patch->size.width;
        if (y % step) {
            memcpy(row, row - width, width * sizeof *row);
            continue;
        }
        for (int x = 0; x < width; sample++)
            for (int end = MIN(x + step, width); x < end; x++)
                row[x] = *sample;
    }
    patch->step_px = 1;
    patch->size = (SpSize){width, height};
}
