#include "render/renderer.h"

#include "base/error.h"
#include "gl/look.h"
#include "gl/shader/source.h"
#include "gl/watchdog.h"

struct SpRenderer {
    const SpRequest *request;
    SpContext *context;
    SpSource *source;
};

SpRenderer *sp_renderer_new(const SpRequest *request, SpSource *source)
{
    return g_memdup2(&(SpRenderer){.request = request, .source = source}, sizeof(SpRenderer));
}

void sp_renderer_free(SpRenderer *renderer)
{
    if (!renderer)
        return;
    sp_watchdog_start(renderer->request->time_limit_s, SP_DRIVER_DRAWS);
    sp_source_free(renderer->source);
    sp_context_free(renderer->context);
    sp_watchdog_stop();
    g_free(renderer);
}

SpContext *sp_renderer_context(SpRenderer *renderer, GError **error)
{
    const SpShader *shader = renderer->request->look->shader;
    if (!renderer->context)
        renderer->context = sp_context_new(renderer->request->device,
                                           shader ? sp_shader_es_version(shader) : 2, error);
    return renderer->context;
}

// A shader that is printed in inks gives them only tones. Any transparency is then the inks' own.
static SpCompositing compositing_of(const SpRequest *request)
{
    const SpJob *job = &request->job;
    bool is_covered = job->background.count > 0 && sp_palette_is_opaque(&job->background);
    return sp_shader_compositing(job->look->shader,
                                 job->alpha && !is_covered && (!job->dither || job->melt),
                                 is_covered || request->bundle.dark_background.count > 0);
}

const SpSource *sp_renderer_source(SpRenderer *renderer, GError **error)
{
    if (renderer->source || !sp_renderer_context(renderer, error))
        return renderer->source;
    const SpLook *look = renderer->request->look;
    sp_watchdog_start(renderer->request->time_limit_s, SP_DRIVER_COMPILES);
    if (look->shader)
        renderer->source = sp_shader_source_new(renderer->context, look->shader, look->values,
                                                compositing_of(renderer->request), error);
    else
        renderer->source = sp_look_source_new(look);
    sp_watchdog_stop();
    return renderer->source;
}

const char *sp_renderer_device_name(const SpRenderer *renderer)
{
    return renderer->context ? sp_context_renderer(renderer->context) : NULL;
}

SpPlane *sp_renderer_draw(SpRenderer *renderer, const SpShot *shot, GError **error)
{
    if (!sp_renderer_source(renderer, error))
        return NULL;
    if (shot->is_recolored && !renderer->source->reads_colors) {
        sp_fail_input(error, "this shader has no u_colors[] uniform to take colours; add --dither "
                             "ign to print it in them, or give its own uniforms with --set");
        return NULL;
    }
    sp_watchdog_start(renderer->request->time_limit_s, SP_DRIVER_DRAWS);
    SpPlane *plane = renderer->source->draw(renderer->source, shot, error);
    sp_watchdog_stop();
    return plane;
}

void sp_renderer_prepare(SpRenderer *renderer, const SpShot *shot)
{
    if (!renderer->source || !renderer->source->prepare)
        return;
    sp_watchdog_start(renderer->request->time_limit_s, SP_DRIVER_DRAWS);
    renderer->source->prepare(renderer->source, shot);
    sp_watchdog_stop();
}
