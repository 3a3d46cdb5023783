// Each line is an option without its dashes, as NAME or NAME=VALUE. Whatever is accepted can be
// planned as a bundle and as a batch, or is refused with a message.
#include "job/options.h"
#include "run/batch.h"
#include "web/bundle.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void try_job(const SpJob *job)
{
    if (!sp_job_check(job, NULL))
        return;
    SpLoop loop = {.method = SP_METHOD_NATIVE, .frames = sp_job_frames(job)};
    g_assert_cmpint(loop.frames, >, 0);
    g_assert_cmpint(job->finish.blank.step_px, >, 0);
    g_assert_cmpfloat(sp_timeline_moment(job, &loop, loop.frames - 1).phase, <, 1);
    g_assert_cmpint(sp_timeline_colors(job, &loop, loop.frames - 1).count, >, 1);
}

static void try_bundle(const SpRequest *request)
{
    g_autoptr(GError) error = NULL;
    g_auto(SpBundle) bundle = {0};
    bool is_planned = sp_bundle_plan(request, &bundle, &error);
    g_assert_true(is_planned ? !error && !strpbrk(bundle.hero.base_url, "\"'<>\\ ") : !!error);
}

static void try_batch(const SpRequest *request)
{
    if (g_strcmp0(request->palettes, "builtin") != 0 || request->outputs->len == 0)
        return;
    g_autoptr(GError) error = NULL;
    g_auto(SpBatch) batch = {0};
    bool is_planned = sp_batch_plan(request, &batch, &error);
    g_assert_true(is_planned == !error);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = g_strndup((const char *)data, size);
    g_autoptr(GArray) settings = g_array_new(false, false, sizeof(SpSetting));
    for (char *rest = text, *line; (line = strsep(&rest, "\n"));) {
        const SpOption *option = sp_option_find(strsep(&line, "="), ~0U, "", NULL);
        if (option && (line || !option->value_name))
            g_array_append_vals(settings, &(SpSetting){option, line}, 1);
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(SpRequest) request = sp_request_new(size % 2 ? "riso" : "plasma", settings, &error);
    g_assert_true(!request != !error);
    if (request) {
        try_job(&request->job);
        try_bundle(request);
        try_batch(request);
    }
    return 0;
}
