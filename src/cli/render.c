#include "base/error.h"
#include "cli/commands.h"
#include "cli/report.h"
#include "run/clashes.h"

static bool add_output(GArray *outputs, const SpRequest *request, const char *path, GError **error)
{
    SpNaming naming = {request->format, true, sp_request_has_video(request)};
    if (!sp_report_check_path(request, path, error) || !sp_name_check_plain(path, error) ||
        !sp_outputs_add(outputs, &request->job, path, naming, error))
        return false;
    // A file that cannot be split falls to the first shard.
    sp_output_at(outputs, outputs->len - 1)->shard = request->shard;
    return true;
}

static bool check_options_apply(const SpRequest *request, const GArray *outputs, GError **error)
{
    const SpFormat *format = request->format ? sp_format_find(request->format, error) : NULL;
    if (request->format && !format)
        return false;
    bool has_format = !format, has_sequence = request->shard.count == 1;
    for (guint i = 0; i < outputs->len; i++) {
        has_format |= sp_output_at(outputs, i)->format == format;
        has_sequence |= sp_output_at(outputs, i)->shape == SP_SHAPE_SEQUENCE;
    }
    if (!has_format)
        return sp_fail_input(error, "--format is for '-o -'; a file's extension picks its format");
    return has_sequence ||
           sp_fail_input(
               error,
               "--shard needs something to split: a sequence such as -o f%%04d.png, or a batch");
}

bool sp_render_command(const SpRequest *request, GError **error)
{
    if (request->outputs->len == 0)
        return sp_fail_input(error, "render needs an output, as in -o hero.mp4 or -o poster.png");
    if (request->sizes->len > 1 || request->dprs->len > 1 || request->seeds->len > 1)
        return sp_fail_input(error, "render takes one --size, --dpr and --seed; batch takes lists");
    g_autoptr(GArray) outputs = sp_outputs_new();
    for (guint i = 0; i < request->outputs->len; i++)
        if (!add_output(outputs, request, request->outputs->pdata[i], error))
            return false;
    if (!check_options_apply(request, outputs, error) ||
        !sp_outputs_check_names(outputs, (guint[2]){0}, error))
        return false;
    g_auto(SpReport) report = sp_report_start(request);
    return sp_report_run(&report, outputs, error) && sp_report_finish(&report, error);
}
