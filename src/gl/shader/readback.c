#include "gl/shader/readback.h"

#include <GLES3/gl31.h>
#include <string.h>

#include "base/error.h"

enum { BAND_ROWS = 16 };

SpReadback sp_readback_make(const SpContext *context)
{
    SpReadback readback = {0};
    bool is_es2 = g_str_has_prefix(sp_context_driver(context), "OpenGL ES 2");
    if (!sp_context_is_software(context) && !is_es2)
        glGenBuffers(1, &readback.pixel_buffer);
    return readback;
}

void sp_readback_clear(SpReadback *readback)
{
    glDeleteBuffers(1, &readback->pixel_buffer);
    *readback = (SpReadback){0};
}

static void bind_with_room(SpReadback *readback, GLenum use, SpSize size)
{
    size_t bytes = (size_t)size.width * (size_t)size.height * 4;
    glBindBuffer(use, readback->pixel_buffer);
    if (bytes > readback->capacity)
        glBufferData(use, (GLsizeiptr)bytes, NULL, GL_STREAM_READ);
    readback->capacity = MAX(readback->capacity, bytes);
}

void sp_readback_bind_storage(SpReadback *readback, SpSize size)
{
    bind_with_room(readback, GL_SHADER_STORAGE_BUFFER, size);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, readback->pixel_buffer);
}

void sp_readback_start(SpReadback *readback, int x, int y, SpSize size)
{
    if (!readback->pixel_buffer)
        return;
    bind_with_room(readback, GL_PIXEL_PACK_BUFFER, size);
    glReadPixels(x, y, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
}

static uint32_t *row_of_part(const SpPlane *plane, SpRect part, int row)
{
    return (uint32_t *)sp_plane_row(plane, part.y + row) + (part.x - plane->rect.x);
}

// Copies packed rows in GL's order to a part of the plane.
static void copy_rows(SpPlane *plane, SpRect part, const uint8_t *rows)
{
    size_t stride = (size_t)part.width * 4;
    for (int i = 0; i < part.height; i++)
        memcpy(row_of_part(plane, part, part.height - 1 - i), rows + i * stride, stride);
}

static void copy_from_buffer(const SpReadback *readback, SpPlane *plane)
{
    int height = plane->rect.height;
    glBindBuffer(GL_PIXEL_PACK_BUFFER, readback->pixel_buffer);
    const uint8_t *rows = glMapBufferRange(GL_PIXEL_PACK_BUFFER, 0,
                                           (GLsizeiptr)(plane->stride * height), GL_MAP_READ_BIT);
    if (rows) { // GL flags an error otherwise
        copy_rows(plane, plane->rect, rows);
        glUnmapBuffer(GL_PIXEL_PACK_BUFFER);
    }
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
}

// Reading a band at a time keeps the rows in the CPU's cache while they are flipped.
static void copy_from_target(int x, int y, SpPlane *plane, const GArray *parts)
{
    SpRect whole = plane->rect;
    g_autofree uint8_t *band = g_malloc(plane->stride * BAND_ROWS);
    for (guint i = 0; i < parts->len; i++) {
        SpRect part = g_array_index(parts, SpRect, i);
        for (int bottom = part.y + part.height; bottom > part.y; bottom -= BAND_ROWS) {
            int count = MIN(BAND_ROWS, bottom - part.y);
            glReadPixels(x + part.x - whole.x, y + whole.y + whole.height - bottom, part.width,
                         count, GL_RGBA, GL_UNSIGNED_BYTE, band);
            copy_rows(plane, (SpRect){part.x, bottom - count, part.width, count}, band);
        }
    }
}

SpPlane *sp_readback_finish(SpReadback *readback, int x, int y, SpRect rect, const GArray *parts,
                            GError **error)
{
    g_autoptr(SpPlane) plane = sp_plane_new(SP_PLANE_RGBA8, rect);
    if (readback->pixel_buffer)
        copy_from_buffer(readback, plane);
    else
        copy_from_target(x, y, plane, parts);
    return sp_gl_check(error) ? g_steal_pointer(&plane) : NULL;
}

static bool has_word(const void *data, size_t count, const void *mark)
{
    const uint32_t *words = data;
    uint32_t word, found = 0;
    memcpy(&word, mark, sizeof word);
    for (size_t i = 0; i < count; i++)
        found |= words[i] == word;
    return found;
}

static const uint8_t byte_mark[] = {255, 0, 255, 0};
static const float float_mark = -1.2345e37f;

bool sp_plane_has_loop_mark(const SpPlane *plane, const GArray *parts)
{
    for (guint i = 0; i < parts->len; i++) {
        SpRect part = g_array_index(parts, SpRect, i);
        for (int row = 0; row < part.height; row++)
            if (has_word(row_of_part(plane, part, row), part.width, byte_mark))
                return true;
    }
    return false;
}

bool sp_target_has_loop_mark(SpSize size, bool is_float)
{
    size_t row_words = (size_t)size.width * (is_float ? 4 : 1);
    g_autofree uint32_t *band = g_new0(uint32_t, row_words * BAND_ROWS);
    for (int y = 0; y < size.height; y += BAND_ROWS) {
        int count = MIN(BAND_ROWS, size.height - y);
        glReadPixels(0, y, size.width, count, GL_RGBA, is_float ? GL_FLOAT : GL_UNSIGNED_BYTE,
                     band);
        if (has_word(band, row_words * count, is_float ? (const void *)&float_mark : byte_mark))
            return true;
    }
    return false;
}
