#include <unistd.h>

#include "base/error.h"
#include "cli/commands.h"
#include "cli/report.h"
#include "run/file.h"

static bool add_output(GArray *outputs, const SpRequest *request, const char *path, GError **error)
{
    if (g_str_equal(path, "-") && request->json)
        return sp_fail_input(error, "--json and '-o -' both need standard output; choose one");
    if (g_str_equal(path, "-") && isatty(STDOUT_FILENO))
        return sp_fail_input(error, "standard output is a terminal; pipe it into a program");
    // Beside a pipe, files go by their extensions.
    bool takes_format = sp_file_is_stream(path) || request->outputs->len == 1;
    if (!sp_outputs_add(outputs, &request->job, path, takes_format ? request->format : NULL, error))
        return false;
    // A file that cannot be split falls to the first shard.
    sp_output_at(outputs, outputs->len - 1)->shard = request->shard;
    return true;
}

bool sp_render_command(const SpRequest *request, GError **error)
{
    if (request->outputs->len == 0)
        return sp_fail_input(error, "render needs an output, as in -o hero.mp4 or -o poster.png");
    if (request->sizes->len > 1 || request->dprs->len > 1)
        return sp_fail_input(error, "render takes one --size and one --dpr; batch takes lists");
    g_autoptr(GArray) outputs = sp_outputs_new();
    for (guint i = 0; i < request->outputs->len; i++)
        if (!add_output(outputs, request, request->outputs->pdata[i], error))
            return false;
    if (!sp_outputs_check_names(outputs, (guint[2]){0}, error))
        return false;
    g_auto(SpReport) report = sp_report_start(request);
    return sp_report_run(&report, outputs, error) && sp_report_finish(&report, error);
}
