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

// Copies `count` rows in GL's order to the plane, where the first of them is row `bottom`.
static void copy_rows(SpPlane *plane, int bottom, const uint8_t *rows, int count)
{
    for (int i = 0; i < count; i++)
        memcpy(sp_plane_row(plane, plane->rect.y + bottom - i), rows + i * plane->stride,
               plane->stride);
}

static void copy_from_buffer(const SpReadback *readback, SpPlane *plane)
{
    int height = plane->rect.height;
    glBindBuffer(GL_PIXEL_PACK_BUFFER, readback->pixel_buffer);
    const uint8_t *rows = glMapBufferRange(GL_PIXEL_PACK_BUFFER, 0,
                                           (GLsizeiptr)(plane->stride * height), GL_MAP_READ_BIT);
    if (rows) { // GL flags an error otherwise
        copy_rows(plane, height - 1, rows, height);
        glUnmapBuffer(GL_PIXEL_PACK_BUFFER);
    }
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
}

// Reading a band at a time keeps the rows in the CPU's cache while they are flipped.
static void copy_from_target(int x, int y, SpPlane *plane)
{
    int height = plane->rect.height;
    g_autofree uint8_t *band = g_malloc(plane->stride * BAND_ROWS);
    for (int done = 0; done < height; done += BAND_ROWS) {
        int count = MIN(BAND_ROWS, height - done);
        glReadPixels(x, y + done, plane->rect.width, count, GL_RGBA, GL_UNSIGNED_BYTE, band);
        copy_rows(plane, height - 1 - done, band, count);
    }
}

SpPlane *sp_readback_finish(SpReadback *readback, int x, int y, SpRect rect, GError **error)
{
    g_autoptr(SpPlane) plane = sp_plane_new(SP_PLANE_RGBA8, rect);
    if (readback->pixel_buffer)
        copy_from_buffer(readback, plane);
    else
        copy_from_target(x, y, plane);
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

bool sp_plane_has_loop_mark(const SpPlane *plane)
{
    return has_word(plane->data, (size_t)plane->rect.width * plane->rect.height, byte_mark);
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
