#include "run/queue.h"

#include "base/pool.h"

enum { MOST_BYTES = 64 << 20, FEWEST_ITEMS = 3, ITEMS_A_WORKER = 4 };

struct SpQueue {
    GMutex mutex;
    GCond has_room;
    GHashTable *lanes;   // those with items, by their keys; each has a task in the pool
    size_t count, bytes; // of the items that are waiting or being written
    size_t most_items;
    GError *error; // the first
    bool is_closing;
};

typedef struct {
    SpQueue *queue;
    const void *key;
    GQueue items;
} Lane;

// An item in a lane. Its frame is finished out of turn, by whichever worker is free.
typedef struct {
    SpQueueItem item;
    SpTask *finishing; // NULL without a frame
    SpPicture picture;
} Entry;

// The larger of what is shaded and the finished picture, which may be the same plane.
static size_t bytes_of(const SpQueueItem *item)
{
    if (!item->shaded)
        return 0;
    SpPicture blank = sp_finish_blank(&item->frame.job->finish);
    size_t area_px = (size_t)blank.size_px.width * (item->frame.bottom_px - item->frame.top_px);
    size_t finished = blank.kind == SP_PICTURE_PIXELS ? area_px * sizeof(SpColor)
                                                      : area_px / blank.step_px / blank.step_px;
    return MAX(item->shaded->stride * item->shaded->rect.height, finished);
}

static void *finish_frame(void *data)
{
    Entry *entry = data;
    entry->picture = sp_frame_finish(&entry->item.frame, entry->item.shaded);
    return NULL;
}

static bool write_item(const SpQueueItem *item, const SpPicture *picture, GError **error)
{
    return item->sink->write(item->sink, picture, error) &&
           (!item->is_last || item->sink->finish(item->sink, error));
}

static void *run_lane(void *data)
{
    g_autofree Lane *lane = data;
    SpQueue *self = lane->queue;
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&self->mutex);
    while (lane->items.length > 0) {
        g_autofree Entry *entry = g_queue_pop_head(&lane->items);
        const SpQueueItem *item = &entry->item;
        size_t bytes = bytes_of(item);
        bool is_wanted = item->shaded && !self->error && !self->is_closing;
        g_mutex_unlock(&self->mutex);
        g_autoptr(GError) error = NULL;
        if (entry->finishing)
            sp_task_wait(entry->finishing);
        if (is_wanted)
            write_item(item, &entry->picture, &error);
        sp_picture_clear(&entry->picture);
        if (item->is_last)
            sp_sink_free(item->sink);
        sp_plane_unref(item->shaded);
        g_mutex_lock(&self->mutex);

        if (!self->error)
            self->error = g_steal_pointer(&error);
        self->count--;
        self->bytes -= bytes;
        g_cond_signal(&self->has_room);
    }
    g_hash_table_remove(self->lanes, lane->key);
    return NULL;
}

SpQueue *sp_queue_new(void)
{
    SpQueue *self = g_new0(SpQueue, 1);
    g_mutex_init(&self->mutex);
    g_cond_init(&self->has_room);
    self->lanes = g_hash_table_new(NULL, NULL);
    self->most_items = (size_t)ITEMS_A_WORKER * sp_pool_size();
    return self;
}

void sp_queue_free(SpQueue *queue)
{
    if (!queue)
        return;
    g_mutex_lock(&queue->mutex);
    queue->is_closing = true;
    g_mutex_unlock(&queue->mutex);
    sp_queue_drain(queue, NULL);
    g_hash_table_unref(queue->lanes);
    g_clear_error(&queue->error);
    g_cond_clear(&queue->has_room);
    g_mutex_clear(&queue->mutex);
    g_free(queue);
}

static bool report(const SpQueue *self, GError **error)
{
    if (self->error)
        g_propagate_error(error, g_error_copy(self->error));
    return !self->error;
}

bool sp_queue_push(SpQueue *queue, SpQueueItem item, GError **error)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&queue->mutex);
    while (queue->count >= queue->most_items ||
           (queue->count >= FEWEST_ITEMS && queue->bytes >= MOST_BYTES))
        g_cond_wait(&queue->has_room, &queue->mutex);
    Lane *lane = g_hash_table_lookup(queue->lanes, item.lane);
    if (!lane) {
        lane = g_memdup2(&(Lane){.queue = queue, .key = item.lane}, sizeof *lane);
        g_hash_table_insert(queue->lanes, (void *)item.lane, lane);
        sp_task_detach(sp_task_start(run_lane, lane));
    }
    Entry *entry = g_memdup2(&(Entry){.item = item}, sizeof *entry);
    if (item.shaded) {
        sp_plane_ref(item.shaded);
        entry->finishing = sp_task_start(finish_frame, entry);
    }
    g_queue_push_tail(&lane->items, entry);
    queue->count++;
    queue->bytes += bytes_of(&item);
    return report(queue, error);
}

bool sp_queue_drain(SpQueue *queue, GError **error)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&queue->mutex);
    while (queue->count > 0)
        g_cond_wait(&queue->has_room, &queue->mutex);
    return report(queue, error);
}
