#include "run/studio.h"

#include "base/error.h"
#include "gl/look.h"
#include "gl/shader/source.h"
#include "gl/watchdog.h"

struct SpStudio {
    const SpRequest *request;
    SpContext *context;
    SpSource *source;
    GHashTable *screens; // by dither and cell size
};

static void screen_free(void *screen)
{
    sp_screen_clear(screen);
    g_free(screen);
}

SpStudio *sp_studio_new(const SpRequest *request)
{
    SpStudio *self = g_new0(SpStudio, 1);
    self->request = request;
    self->screens = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, screen_free);
    return self;
}

void sp_studio_free(SpStudio *studio)
{
    if (!studio)
        return;
    sp_watchdog_start(studio->request->time_limit_s, SP_DRIVER_DRAWS);
    sp_source_free(studio->source);
    sp_context_free(studio->context);
    sp_watchdog_stop();
    g_hash_table_unref(studio->screens);
    g_free(studio);
}

SpContext *sp_studio_context(SpStudio *studio, GError **error)
{
    const SpShader *shader = studio->request->look->shader;
    if (!studio->context)
        studio->context = sp_context_new(studio->request->device,
                                         shader ? sp_shader_es_version(shader) : 2, error);
    return studio->context;
}

// A shader that is printed in inks gives them only tones. Any transparency is then the inks' own.
static SpCompositing compositing_of(const SpJob *job)
{
    return sp_shader_compositing(job->look->shader, job->alpha && (!job->dither || job->melt));
}

const SpSource *sp_studio_source(SpStudio *studio, GError **error)
{
    if (studio->source || !sp_studio_context(studio, error))
        return studio->source;
    const SpLook *look = studio->request->look;
    sp_watchdog_start(studio->request->time_limit_s, SP_DRIVER_COMPILES);
    if (look->shader)
        studio->source = sp_shader_source_new(studio->context, look->shader, look->values,
                                              compositing_of(&studio->request->job), error);
    else
        studio->source = sp_look_source_new(look, error);
    sp_watchdog_stop();
    return studio->source;
}

const char *sp_studio_device_name(const SpStudio *studio)
{
    return studio->context ? sp_context_renderer(studio->context) : NULL;
}

SpPlane *sp_studio_draw(SpStudio *studio, const SpShot *shot, GError **error)
{
    if (!sp_studio_source(studio, error))
        return NULL;
    if (shot->is_recolored && !studio->source->reads_colors) {
        sp_fail_input(error, "this shader has no u_colors[] uniform to take colours; add --dither "
                             "ign to print it in them, or give its own uniforms with --set");
        return NULL;
    }
    sp_watchdog_start(studio->request->time_limit_s, SP_DRIVER_DRAWS);
    SpPlane *plane = studio->source->draw(studio->source, shot, error);
    sp_watchdog_stop();
    return plane;
}

void sp_studio_prepare(SpStudio *studio, const SpShot *shot)
{
    if (!studio->source || !studio->source->prepare)
        return;
    sp_watchdog_start(studio->request->time_limit_s, SP_DRIVER_DRAWS);
    studio->source->prepare(studio->source, shot);
    sp_watchdog_stop();
}

const SpScreen *sp_studio_screen(SpStudio *studio, const SpJob *job)
{
    SpDither dither = sp_job_dither(job);
    if (!dither)
        return NULL;
    g_autofree char *key = g_strdup_printf("%d %d", dither, sp_job_cell_px(job));
    if (!g_hash_table_contains(studio->screens, key)) {
        SpScreen screen = sp_screen_make(dither, sp_job_cell_px(job));
        g_hash_table_insert(studio->screens, g_strdup(key), g_memdup2(&screen, sizeof screen));
    }
    return g_hash_table_lookup(studio->screens, key);
}
