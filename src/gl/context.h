// The surfaceless EGL context. A process has one at a time, current on the thread that opened it.
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "job/device.h"

typedef struct SpContext SpContext;

// `es_version` is 2 or 3. A device that was asked for and is missing is an error.
SpContext *sp_context_new(int device, int es_version, GError **error);
void sp_context_free(SpContext *context);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpContext, sp_context_free)

// The renderer's name, such as "llvmpipe" (Mesa's software renderer), and the driver's version.
const char *sp_context_renderer(const SpContext *context);
const char *sp_context_driver(const SpContext *context);
bool sp_context_is_software(const SpContext *context);

// The number of EGL devices. An error says how to get a driver.
bool sp_devices_count(int *count, GError **error);
