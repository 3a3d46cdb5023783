#include "base/pool.h"

#include <sched.h>
#include <stdatomic.h>
#include <stdbool.h>

enum { MOST_WORKERS = 32 };

struct SpTask {
    GThreadFunc run;
    void *data, *result;
    atomic_bool is_taken;
    bool is_done;
};

static GMutex mutex;
static GCond finished;

int sp_pool_size(void)
{
    // GLib 2.74 counts all of the machine's cores, even where the process is pinned to a few.
    cpu_set_t cores;
    int count = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : MOST_WORKERS;
    // One more, since a worker may be waiting on its encoder's own threads.
    return MIN(count + 1, MOST_WORKERS);
}

static void run_unless_taken(SpTask *task)
{
    if (atomic_exchange(&task->is_taken, true))
        return;
    task->result = task->run(task->data);
    g_mutex_lock(&mutex);
    task->is_done = true;
    g_cond_broadcast(&finished);
    g_mutex_unlock(&mutex);
}

static void work(void *task, G_GNUC_UNUSED void *unused)
{
    run_unless_taken(task);
    sp_task_detach(task);
}

static void *make_pool(G_GNUC_UNUSED void *unused)
{
    g_autoptr(GError) error = NULL;
    GThreadPool *pool = g_thread_pool_new(work, NULL, sp_pool_size(), true, &error);
    if (error)
        g_error("%s", error->message);
    return pool;
}

SpTask *sp_task_start(GThreadFunc run, void *data)
{
    static GOnce once = G_ONCE_INIT;
    SpTask *task = g_atomic_rc_box_new0(SpTask);
    task->run = run;
    task->data = data;
    g_thread_pool_push(g_once(&once, make_pool, NULL), g_atomic_rc_box_acquire(task), NULL);
    return task;
}

void *sp_task_wait(SpTask *task)
{
    run_unless_taken(task);
    g_mutex_lock(&mutex);
    while (!task->is_done)
        g_cond_wait(&finished, &mutex);
    g_mutex_unlock(&mutex);
    void *result = task->result;
    sp_task_detach(task);
    return result;
}

void sp_task_detach(SpTask *task)
{
    g_atomic_rc_box_release(task);
}
