#include "run/budget.h"

#include <math.h>

#include "base/error.h"

enum { BEST_QUALITY = 100 };

typedef struct {
    int quality;
    double bytes;
} Trial;

// Size grows about exponentially with quality, so the last two trials point to the next.
static int next_quality(Trial earlier, Trial latest, double budget)
{
    double per_doubling = 14;
    if (earlier.bytes > 0) {
        double doublings = fabs(log2(latest.bytes / earlier.bytes));
        per_doubling = abs(latest.quality - earlier.quality) / MAX(doublings, 1e-6);
    }
    double step = per_doubling * log2(budget / latest.bytes);
    return latest.quality + (int)floor(CLAMP(step, -BEST_QUALITY, BEST_QUALITY));
}

static bool fail_to_fit(const SpWriter *writer, double smallest, GError **error)
{
    g_autofree char *path = sp_sequence_name_at(&writer->output->name, writer->first);
    return sp_fail_run(error,
                       "%s does not fit in %.0f bytes; the smallest size reached was %.0f bytes. "
                       "Raise --max-size, or %s",
                       path, writer->output->job.max_bytes, smallest,
                       writer->output->format->has_quality || !writer->output->format->can_be_still
                           ? "lower --size or --duration"
                           : "choose a lossy format such as .avif");
}

static int ceiling_of(const SpJob *job)
{
    return job->quality >= 0 ? job->quality : BEST_QUALITY;
}

int sp_budget_first_quality(const SpJob *job)
{
    return MIN(SP_QUALITY_USUAL, ceiling_of(job));
}

bool sp_budget_fit(SpFrameLoop *loop, SpWriter *writer, GError **error)
{
    const SpOutput *output = writer->output;
    double budget = output->job.max_bytes, smallest = INFINITY;
    // The answer lies from `fits` up to just below `overflows`.
    int fits = -1, overflows = ceiling_of(&output->job) + 1;
    g_autoptr(SpFile) best = NULL;
    for (Trial earlier = {0};;) {
        g_autoptr(SpFile) file = g_steal_pointer(&writer->trial);
        size_t bytes;
        if (!sp_file_measure(file, &bytes, error))
            return false;
        Trial latest = {writer->quality, (double)bytes};
        smallest = MIN(smallest, latest.bytes);
        if (latest.bytes <= budget) {
            fits = latest.quality;
            sp_file_free(best);
            best = g_steal_pointer(&file);
        } else {
            overflows = latest.quality;
        }
        if (fits + 1 == overflows || !output->format->has_quality)
            break;

        int guess = next_quality(earlier, latest, budget);
        earlier = latest;
        writer->quality = CLAMP(guess, fits + 1, overflows - 1);
        SpTrack track = sp_writer_track(writer);
        loop->total += track.end - track.first;
        if (!sp_frames_run(loop, &track, 1, error) || !sp_queue_drain(loop->queue, error))
            return false;
    }
    if (!best)
        return fail_to_fit(writer, smallest, error);
    writer->result->quality = output->format->has_quality ? fits : -1;
    return sp_writer_deliver(writer, &best, error);
}
