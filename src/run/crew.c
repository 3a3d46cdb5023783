#include "run/crew.h"

#include "base/cores.h"

enum { MOST_WORKERS = 32, MOST_BYTES = 64 << 20, FEWEST_TASKS = 3 };

struct SpCrew {
    GMutex mutex;
    GCond has_work, has_room;
    GQueue waiting;
    GHashTable *busy_lanes;
    size_t task_count, bytes; // waiting and running
    GError *error;            // the first
    bool is_closing;
    GPtrArray *workers;
    guint most_workers;
};

static SpTask *take_task(SpCrew *self)
{
    for (GList *link = self->waiting.head; link; link = link->next) {
        SpTask *task = link->data;
        if (g_hash_table_add(self->busy_lanes, (void *)task->lane)) {
            g_queue_delete_link(&self->waiting, link);
            return task;
        }
    }
    return NULL;
}

// Called with the mutex held, which it lets go of meanwhile.
static void perform(SpCrew *self, SpTask *task)
{
    SpTask done = *task;
    bool is_dropped = self->error || self->is_closing;
    g_mutex_unlock(&self->mutex);
    g_autoptr(GError) error = NULL;
    if (!is_dropped)
        task->run(task, &error);
    task->free(task);
    g_mutex_lock(&self->mutex);

    if (!self->error)
        self->error = g_steal_pointer(&error);
    g_hash_table_remove(self->busy_lanes, done.lane);
    self->task_count--;
    self->bytes -= done.bytes;
    g_cond_signal(&self->has_room);
    if (self->is_closing)
        g_cond_broadcast(&self->has_work);
    else if (self->waiting.length > 1)
        g_cond_signal(&self->has_work);
}

static void *work(void *crew)
{
    SpCrew *self = crew;
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&self->mutex);
    while (!self->is_closing || self->waiting.length > 0) {
        SpTask *task = take_task(self);
        if (task)
            perform(self, task);
        else
            g_cond_wait(&self->has_work, &self->mutex);
    }
    return NULL;
}

SpCrew *sp_crew_new(void)
{
    SpCrew *self = g_new0(SpCrew, 1);
    g_mutex_init(&self->mutex);
    g_cond_init(&self->has_work);
    g_cond_init(&self->has_room);
    self->busy_lanes = g_hash_table_new(NULL, NULL);
    self->workers = g_ptr_array_new();
    // One more than the cores, since a worker may be waiting on its encoder's own threads.
    self->most_workers = MIN(sp_core_count() + 1, MOST_WORKERS);
    return self;
}

void sp_crew_free(SpCrew *crew)
{
    if (!crew)
        return;
    g_mutex_lock(&crew->mutex);
    crew->is_closing = true;
    g_cond_broadcast(&crew->has_work);
    g_mutex_unlock(&crew->mutex);
    for (guint i = 0; i < crew->workers->len; i++)
        g_thread_join(crew->workers->pdata[i]);
    g_ptr_array_unref(crew->workers);
    g_hash_table_unref(crew->busy_lanes);
    g_clear_error(&crew->error);
    g_cond_clear(&crew->has_work);
    g_cond_clear(&crew->has_room);
    g_mutex_clear(&crew->mutex);
    g_free(crew);
}

static bool is_full(const SpCrew *self)
{
    return self->task_count >= 4 * self->most_workers ||
           (self->task_count >= FEWEST_TASKS && self->bytes >= MOST_BYTES);
}

static bool report(const SpCrew *self, GError **error)
{
    if (self->error)
        g_propagate_error(error, g_error_copy(self->error));
    return !self->error;
}

bool sp_crew_submit(SpCrew *crew, SpTask *task, GError **error)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&crew->mutex);
    while (is_full(crew))
        g_cond_wait(&crew->has_room, &crew->mutex);
    g_queue_push_tail(&crew->waiting, task);
    crew->task_count++;
    crew->bytes += task->bytes;
    if (crew->workers->len < MIN(crew->task_count, crew->most_workers))
        g_ptr_array_add(crew->workers, g_thread_new("worker", work, crew));
    g_cond_signal(&crew->has_work);
    return report(crew, error);
}

bool sp_crew_drain(SpCrew *crew, GError **error)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&crew->mutex);
    while (crew->task_count > 0)
        g_cond_wait(&crew->has_room, &crew->mutex);
    return report(crew, error);
}
