// Worker threads that finish and encode frames while the main thread shades the next ones.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct SpTask SpTask;
struct SpTask {
    const void *lane; // tasks of one lane run one at a time, in order
    size_t bytes;     // the memory that it holds
    bool (*run)(SpTask *task, GError **error);
    void (*free)(SpTask *task);
};

typedef struct SpCrew SpCrew;

SpCrew *sp_crew_new(void);

// Drops the tasks that have not started, and waits for the others.
void sp_crew_free(SpCrew *crew);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpCrew, sp_crew_free)

// Takes the task, first waiting until there is room for it. Fails once any task has failed.
bool sp_crew_submit(SpCrew *crew, SpTask *task, GError **error);

// Waits until all tasks have run.
bool sp_crew_drain(SpCrew *crew, GError **error);
