// The device and the compiled look that all of a run's jobs share. Each is made when first needed,
// so that a run with nothing to draw pays for neither. Use it from one thread.
#pragma once

#include "gl/context.h"
#include "gl/source.h"
#include "job/request.h"

typedef struct SpRenderer SpRenderer;

// The request outlives the renderer. `source` is NULL, or one to take in place of the request's
// look.
SpRenderer *sp_renderer_new(const SpRequest *request, SpSource *source);
void sp_renderer_free(SpRenderer *renderer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpRenderer, sp_renderer_free)

// Whether one compiled look can draw the jobs of both.
bool sp_requests_draw_alike(const SpRequest *a, const SpRequest *b);

// Turns to another request for the same device, and keeps what it can. That request too outlives
// the renderer.
void sp_renderer_switch(SpRenderer *renderer, const SpRequest *request);

// Fails if the job is of a user's shader that does not compile, or cannot take its colours.
bool sp_renderer_try(SpRenderer *renderer, const SpJob *job, GError **error);

SpContext *sp_renderer_context(SpRenderer *renderer, GError **error);
const SpSource *sp_renderer_source(SpRenderer *renderer, GError **error);

// The name of the device, or NULL if none was opened.
const char *sp_renderer_device_name(const SpRenderer *renderer);

// The source's draw and prepare, under the time limit.
SpPlane *sp_renderer_draw(SpRenderer *renderer, const SpShot *shot, GError **error);
void sp_renderer_prepare(SpRenderer *renderer, const SpShot *shot);
