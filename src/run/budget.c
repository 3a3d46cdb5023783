#include "run/budget.h"

#include <math.h>

#include "base/error.h"

enum { BEST_QUALITY = 100 };

typedef struct {
    int quality;
    double bytes;
} Try;

// Size grows about exponentially with quality, so the last two tries point to the next.
static int next_quality(Try earlier, Try latest, double budget)
{
    double per_doubling = 14;
    if (earlier.bytes > 0) {
        double doublings = fabs(log2(latest.bytes / earlier.bytes));
        per_doubling = abs(latest.quality - earlier.quality) / MAX(doublings, 1e-6);
    }
    double step = per_doubling * log2(budget / latest.bytes);
    return latest.quality + (int)floor(CLAMP(step, -BEST_QUALITY, BEST_QUALITY));
}

static bool fail_to_fit(const SpOrder *order, double smallest, GError **error)
{
    g_autofree char *path = sp_sequence_name_at(&order->output->name, order->first);
    return sp_fail_run(error,
                       "%s does not fit in %.0f bytes; the smallest size reached was %.0f bytes. "
                       "Raise --max-size, or %s",
                       path, order->output->job.max_bytes, smallest,
                       order->output->format->has_quality ? "lower --size or --duration"
                                                          : "choose a lossy format such as .avif");
}

// Makes the order's one file as a draft.
static SpFile *try_file(SpPress *press, SpOrder order, Try *result, GError **error)
{
    SpOutput *output = order.output, trial = *output;
    trial.is_draft = true;
    trial.bytes = 0;
    order.output = &trial;
    bool is_sent = sp_pass_run(press, &order, 1, error);
    if (!sp_crew_drain(press->crew, is_sent ? error : NULL) || !is_sent)
        g_clear_pointer(&trial.draft, sp_file_free);
    output->seam = trial.seam;
    *result = (Try){order.quality, (double)trial.bytes};
    return trial.draft;
}

static bool fit_file(SpPress *press, SpOrder order, GError **error)
{
    SpOutput *output = order.output;
    double budget = output->job.max_bytes, smallest = INFINITY;
    int ceiling = order.quality >= 0 ? order.quality : BEST_QUALITY;
    // The answer lies from `fits` up to just below `overflows`.
    int fits = -1, overflows = output->format->has_quality ? ceiling + 1 : 1;
    g_autoptr(SpFile) best = NULL;
    Try earlier = {0};
    for (int guess = SP_QUALITY_USUAL; fits + 1 < overflows;) {
        order.quality = CLAMP(guess, fits + 1, overflows - 1);
        press->total += earlier.bytes > 0 ? order.end - order.first : 0;
        Try latest;
        g_autoptr(SpFile) draft = try_file(press, order, &latest, error);
        if (!draft)
            return false;

        smallest = MIN(smallest, latest.bytes);
        if (latest.bytes <= budget) {
            fits = latest.quality;
            sp_file_free(best);
            best = g_steal_pointer(&draft);
        } else {
            overflows = latest.quality;
        }
        guess = next_quality(earlier, latest, budget);
        earlier = latest;
    }
    if (!best)
        return fail_to_fit(&order, smallest, error);
    output->quality = output->format->has_quality ? fits : -1;
    return sp_order_deliver(output, &best, error);
}

bool sp_budget_run(SpPress *press, const SpOrder *order, GError **error)
{
    if (order->output->shape != SP_SHAPE_SEQUENCE)
        return fit_file(press, *order, error);
    for (int index = order->first; index < order->end; index++) {
        SpOrder one = *order;
        one.first = index;
        one.end = index + 1;
        one.is_fresh = NULL;
        if (sp_order_needs(order, index) && !fit_file(press, one, error))
            return false;
    }
    return true;
}
