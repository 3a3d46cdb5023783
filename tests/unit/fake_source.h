// A source that is a C function, and counts what it is asked for. It stands in for a user's shader.
#pragma once

#include <glib/gstdio.h>

#include "job/options.h"
#include "render/renderer.h"

// The gray level, 0..1, of a pixel at a time.
typedef double Gray(int x, int y, double time_s);

typedef struct {
    SpSource source;
    Gray *gray;
    int draws;
} FakeSource;

typedef struct {
    char *folder;
    SpRequest *request;
    FakeSource *source;
    SpRenderer *renderer;
} Fake;

static inline SpPlane *fake_draw(SpSource *source, const SpShot *shot, G_GNUC_UNUSED GError **error)
{
    FakeSource *self = (FakeSource *)source;
    self->draws++;
    SpPlane *plane = sp_plane_new(SP_PLANE_RGBA8, shot->rect);
    SpColor *pixel = (SpColor *)plane->data;
    for (int y = shot->rect.y; y < shot->rect.y + shot->rect.height; y++) {
        for (int x = shot->rect.x; x < shot->rect.x + shot->rect.width; x++) {
            double gray = self->gray(x * shot->step_px, y * shot->step_px, shot->moment.time_s);
            uint8_t level = (uint8_t)(MIN(gray, 1) * UINT8_MAX);
            *pixel++ = (SpColor){level, level, level, UINT8_MAX};
        }
    }
    return plane;
}

static inline void fake_source_free(SpSource *source)
{
    g_free(source);
}

// `options` are NAME=VALUE, with spaces between them.
static inline Fake fake_new(Gray *gray, const char *options)
{
    Fake self = {.folder = g_dir_make_tmp("shaderpress-XXXXXX", NULL)};
    g_autofree char *path = g_build_filename(self.folder, "a.frag", NULL);
    g_assert_true(g_file_set_contents(path, "void main() { gl_FragColor = vec4(1.); }", -1, NULL));
    g_auto(GStrv) words = g_strsplit_set(options, " =", -1);
    g_autoptr(GArray) settings = g_array_new(false, false, sizeof(SpSetting));
    for (char **word = words; *word; word += 2)
        g_array_append_val(settings, ((SpSetting){sp_option_find(*word, ~0U, "", NULL), word[1]}));
    self.request = sp_request_new(path, settings, NULL);
    g_assert_nonnull(self.request);
    self.source = g_new(FakeSource, 1);
    *self.source = (FakeSource){
        .source = {.draw = fake_draw, .free = fake_source_free, .reads_time = true}, .gray = gray};
    self.renderer = sp_renderer_new(self.request, &self.source->source);
    return self;
}

static inline void fake_clear(Fake *self)
{
    sp_renderer_free(self->renderer);
    sp_request_free(self->request);
    g_autoptr(GDir) dir = g_dir_open(self->folder, 0, NULL);
    for (const char *name; (name = g_dir_read_name(dir));) {
        g_autofree char *path = g_build_filename(self->folder, name, NULL);
        g_unlink(path);
    }
    g_rmdir(self->folder);
    g_free(self->folder);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Fake, fake_clear)
