#include "render/renderer.h"

#include "base/error.h"
#include "gl/look.h"
#include "gl/shader/source.h"
#include "gl/watchdog.h"

struct SpRenderer {
    const SpRequest *request;
    SpContext *context;
    SpSource *source;
    int es_version;    // that the context was asked for
    char *device_name; // outlives the context
};

SpRenderer *sp_renderer_new(const SpRequest *request, SpSource *source)
{
    return g_memdup2(&(SpRenderer){.request = request, .source = source}, sizeof(SpRenderer));
}

static void close_device(SpRenderer *self)
{
    sp_watchdog_start(self->request->time_limit_s, SP_DRIVER_DRAWS);
    g_clear_pointer(&self->source, sp_source_free);
    g_clear_pointer(&self->context, sp_context_free);
    sp_watchdog_stop();
}

void sp_renderer_free(SpRenderer *renderer)
{
    if (!renderer)
        return;
    close_device(renderer);
    g_free(renderer->device_name);
    g_free(renderer);
}

static int es_version_of(const SpRequest *request)
{
    return request->look->shader ? sp_shader_es_version(request->look->shader) : 2;
}

SpContext *sp_renderer_context(SpRenderer *renderer, GError **error)
{
    if (renderer->context)
        return renderer->context;
    renderer->es_version = es_version_of(renderer->request);
    renderer->context = sp_context_new(renderer->request->device, renderer->es_version, error);
    if (renderer->context && !renderer->device_name)
        renderer->device_name = g_strdup(sp_context_renderer(renderer->context));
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

bool sp_requests_draw_alike(const SpRequest *a, const SpRequest *b)
{
    if (!a->look || !g_str_equal(a->look->digest, b->look->digest) || a->job.speed != b->job.speed)
        return false;
    if (!a->look->shader)
        return true;
    SpCompositing one = compositing_of(a), other = compositing_of(b);
    return one.mode == other.mode && one.keeps_alpha == other.keeps_alpha;
}

void sp_renderer_switch(SpRenderer *renderer, const SpRequest *request)
{
    // A source leaves its state in the context, where it could reach the next one's pictures.
    if (renderer->source ? !sp_requests_draw_alike(renderer->request, request)
                         : renderer->es_version < es_version_of(request))
        close_device(renderer);
    renderer->request = request;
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
    return renderer->device_name;
}

static bool make_ready(SpRenderer *self, bool is_recolored, GError **error)
{
    return sp_renderer_source(self, error) &&
           (!is_recolored || self->source->reads_colors ||
            sp_fail_input(error, "this shader has no u_colors[] uniform to take colours; add "
                                 "--dither ign to print it in them, or give its own uniforms with "
                                 "--set instead of --colors"));
}

bool sp_renderer_try(SpRenderer *renderer, const SpJob *job, GError **error)
{
    return !job->look->shader || make_ready(renderer, sp_job_is_recolored(job), error);
}

SpPlane *sp_renderer_draw(SpRenderer *renderer, const SpShot *shot, GError **error)
{
    if (!make_ready(renderer, shot->is_recolored, error))
        return NULL;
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
