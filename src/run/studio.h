// The device and the compiled look that all of a run's jobs share. Each is made when first needed,
// so that a run with nothing to draw pays for neither. Use it from one thread.
#pragma once

#include "gl/context.h"
#include "gl/source.h"
#include "job/request.h"

typedef struct SpStudio SpStudio;

// The request outlives the studio.
SpStudio *sp_studio_new(const SpRequest *request);
void sp_studio_free(SpStudio *studio);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpStudio, sp_studio_free)

SpContext *sp_studio_context(SpStudio *studio, GError **error);
const SpSource *sp_studio_source(SpStudio *studio, GError **error);

// The name of the device, or NULL if none was opened.
const char *sp_studio_device_name(const SpStudio *studio);

// The source's draw and prepare, under the time limit.
SpPlane *sp_studio_draw(SpStudio *studio, const SpShot *shot, GError **error);
void sp_studio_prepare(SpStudio *studio, const SpShot *shot);

// The job's screen, which lasts as long as the studio; NULL if it is not in inks.
const SpScreen *sp_studio_screen(SpStudio *studio, const SpJob *job);
