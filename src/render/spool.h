// Keeps one scene's shaded frames on disk, for a run that will encode them more than once.
#pragma once

#include "render/frame.h"

typedef struct SpSpool SpSpool;

// Its file is a temporary one beside `path`, since /tmp is often held in memory.
SpSpool *sp_spool_new(const char *path, GError **error);
void sp_spool_free(SpSpool *spool);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpSpool, sp_spool_free)

// The shaded plane of a frame like this one, or NULL. The caller unrefs it.
SpPlane *sp_spool_find(const SpSpool *spool, const SpFrame *frame);

// Keeps it if there is room: up to 4 GiB, and a quarter of the disk's free space.
void sp_spool_add(SpSpool *spool, const SpFrame *frame, const SpPlane *shaded);
