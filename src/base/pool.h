// The process's one pool of worker threads.
#pragma once

#include <glib.h>

typedef struct SpTask SpTask;

// Has a worker call `run(data)`. The caller gives the task to one of the two functions below.
SpTask *sp_task_start(GThreadFunc run, void *data);

// Returns what `run` did. A task that no worker has begun is run by the caller, so a task may wait
// for others without ever blocking the pool.
void *sp_task_wait(SpTask *task);

// Lets the task run with no one waiting for it.
void sp_task_detach(SpTask *task);

int sp_pool_size(void);
