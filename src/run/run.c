#include "run/run.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/error.h"
#include "run/budget.h"
#include "run/loop.h"
#include "run/namesakes.h"

static bool plan(SpStudio *studio, SpOutput *output, GError **error)
{
    return output->loop.frames > 0 || sp_loop_plan(studio, &output->job, &output->loop, error);
}

// Planning can be costly, so an order takes the plan of the one before if it would get the same.
static void borrow_plan(SpOrder *order, const SpOrder *before)
{
    const SpJob *job = &order->output->job, *other = &before->output->job;
    if (order->output->loop.frames == 0 && g_str_equal(order->scene, before->scene) &&
        job->loop == other->loop && sp_job_frames(job) == sp_job_frames(other) &&
        sp_rate_value(job->fps) == sp_rate_value(other->fps) &&
        (sp_job_dither(job) || !sp_job_is_recolored(job)))
        order->output->loop = before->output->loop;
}

// The numbers of an output's files in this shard: only 0, unless it is a sequence.
static bool file_range(SpStudio *studio, SpOutput *output, int *first, int *end, GError **error)
{
    bool is_sequence = output->shape == SP_SHAPE_SEQUENCE;
    if (is_sequence && sp_loop_sets_length(&output->job) && !plan(studio, output, error))
        return false;
    sp_shard_range(output->shard, is_sequence ? sp_output_frames(output) : 1, first, end);
    return true;
}

// Why a file is not what the request asks for, or NULL if it is.
static const char *fault_of(const SpOutput *output, int index, const char *path, SpStamped found)
{
    if (found.origin == SP_ORIGIN_EDITED)
        return "stale: changed since it was written";
    if (found.origin != SP_ORIGIN_OURS)
        return access(path, F_OK) != 0 ? "missing" : "stale: truncated, or not made by shaderpress";
    if (!found.is_intact)
        return "stale: made by an earlier version";
    if (!g_str_equal(found.stamp.request, sp_stamp_of(output, index).request))
        return "stale: made from other options or inputs";
    return NULL;
}

static bool check_output(SpStudio *studio, SpOutput *output, GPtrArray *faults, GError **error)
{
    if (output->is_stream || output->format->stamp_tail_bytes < 0)
        return sp_fail_input(error, "%s: --check needs a file in a format that holds a fingerprint",
                             output->path);
    int first, end;
    if (!file_range(studio, output, &first, &end, error))
        return false;
    for (int index = first; index < end; index++) {
        g_autofree char *path = sp_sequence_name_at(&output->name, index);
        SpStamped found = sp_stamp_read(path, output->format);
        const char *fault = fault_of(output, index, path, found);
        if (fault)
            g_ptr_array_add(faults, g_strdup_printf("%s: %s", path, fault));
        output->skipped += !fault;
        output->bytes += found.bytes;
    }
    return true;
}

bool sp_run_check(SpStudio *studio, GArray *outputs, GPtrArray *faults, GError **error)
{
    for (guint i = 0; i < outputs->len; i++)
        if (!check_output(studio, sp_output_at(outputs, i), faults, error))
            return false;
    g_autoptr(GArray) leftovers = sp_outputs_find_leftovers(outputs);
    for (guint i = 0; i < leftovers->len; i++)
        g_ptr_array_add(faults, g_strdup_printf("%s: stale: left from a longer sequence",
                                                g_array_index(leftovers, SpLeftover, i).path));
    return true;
}

static void order_clear(void *data)
{
    SpOrder *order = data;
    g_clear_pointer(&order->is_fresh, g_byte_array_unref);
    g_clear_pointer(&order->scene, g_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SpOrder, order_clear)

// Looks at the files on disk, marks those that would come out the same, and claims the others.
static bool skip_fresh_files(SpOrder *order, SpRunOptions options, GError **error)
{
    SpOutput *output = order->output;
    if (output->is_stream || output->is_draft)
        return true;
    g_autoptr(GByteArray) is_fresh = g_byte_array_new();
    for (int index = order->first; index < order->end; index++) {
        g_autofree char *path = sp_sequence_name_at(&output->name, index);
        if (!sp_file_check_path(path, error))
            return false;
        SpStamped found = options.force ? (SpStamped){0} : sp_stamp_read(path, output->format);
        guint8 fresh = !fault_of(output, index, path, found) &&
                       g_str_equal(found.stamp.tools.digits, order->tools.digits);
        if (!fresh && !sp_file_is_stream(path))
            sp_claim(options.claims, path, output->is_named ? SP_ORIGIN_NAMED : found.origin);
        g_byte_array_append(is_fresh, &fresh, 1);
        output->skipped += fresh;
        output->bytes += fresh ? found.bytes : 0;
    }
    if (output->skipped > 0)
        order->is_fresh = g_steal_pointer(&is_fresh);
    return true;
}

static bool add_order(SpPress *press, GArray *orders, SpOutput *output, SpRunOptions options,
                      GError **error)
{
    const SpFormat *format = output->format;
    g_auto(SpOrder) order = {.output = output, .quality = output->job.quality};
    if ((format->probe && !format->probe(sp_format_codec(format, output->job.codec), error)) ||
        !sp_tools_find(press->studio, format, &order.tools, error) ||
        !file_range(press->studio, output, &order.first, &order.end, error) ||
        !skip_fresh_files(&order, options, error))
        return false;
    if (!output->is_stream)
        sp_files_sweep(output->path);
    if (output->skipped == order.end - order.first)
        return true;

    order.scene = sp_scene_key(&output->job);
    if (orders->len > 0)
        borrow_plan(&order, &g_array_index(orders, SpOrder, orders->len - 1));
    if (!plan(press->studio, output, error))
        return false;
    if (output->shape == SP_SHAPE_ANIMATION)
        order.end = output->loop.frames;
    press->total += order.end - order.first - output->skipped;
    g_array_append_val(orders, order);
    order = (SpOrder){0};
    return true;
}

static int compare_orders(const void *first, const void *second)
{
    const SpOrder *a = first, *b = second;
    // A file that cannot be made to fit should fail the run before any other is written.
    if (a->output->job.max_bytes > 0 &&
        a->output->format->has_quality != b->output->format->has_quality)
        return a->output->format->has_quality ? 1 : -1;
    int by_scene = strcmp(a->scene, b->scene);
    return by_scene ? by_scene : (int)b->output->shape - (int)a->output->shape;
}

static bool run_orders(SpPress *press, GArray *orders, GError **error)
{
    g_array_sort(orders, compare_orders);
    for (size_t first = 0, count; first < orders->len; first += count) {
        const SpOrder *next = &g_array_index(orders, SpOrder, first);
        bool has_budget = next->output->job.max_bytes > 0;
        count = has_budget ? 1 : sp_pass_gather(next, orders->len - first);
        if (!(has_budget ? sp_budget_run(press, next, error)
                         : sp_pass_run(press, next, count, error)))
            return false;
        // The seam must be in, and the next encoders should not open while these hold frames.
        bool waits = next->output->shape == SP_SHAPE_ANIMATION || next->output->loop.method;
        if (waits && !sp_crew_drain(press->crew, error))
            return false;
        for (size_t i = 1; i < count; i++)
            if (next[i].output->shape != SP_SHAPE_STILL && next->output->seam >= 0)
                next[i].output->seam = next->output->seam;
    }
    return sp_crew_drain(press->crew, error);
}

static bool remove_leftovers(const GArray *outputs, GError **error)
{
    g_autoptr(GArray) leftovers = sp_outputs_find_leftovers(outputs);
    for (guint i = 0; i < leftovers->len; i++) {
        const SpLeftover *leftover = &g_array_index(leftovers, SpLeftover, i);
        // Another shard may get there first.
        if (unlink(leftover->path) == 0)
            leftover->output->removed++;
        else if (errno != ENOENT)
            return sp_fail_run(error, "cannot remove %s, left from a longer sequence: %s",
                               leftover->path, g_strerror(errno));
    }
    return true;
}

bool sp_run_make(SpStudio *studio, GArray *outputs, SpRunOptions options, GError **error)
{
    g_autoptr(GArray) orders = g_array_new(false, false, sizeof(SpOrder));
    g_array_set_clear_func(orders, order_clear);
    g_autoptr(SpCrew) crew = sp_crew_new();
    SpPress press = {.studio = studio, .crew = crew, .on_progress = options.on_progress};
    for (guint i = 0; i < outputs->len; i++)
        if (!add_order(&press, orders, sp_output_at(outputs, i), options, error))
            return false;
    return sp_claims_settle(options.claims, error) && run_orders(&press, orders, error) &&
           remove_leftovers(outputs, error);
}
