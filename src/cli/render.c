#include "base/error.h"
#include "cli/commands.h"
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
    bool has_format = !format, has_sequence = request->shard.count == 1 || request->is_asset;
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

static bool plan(SpGoal *goal, GError **error)
{
    const SpRequest *request = goal->request;
    if (request->outputs->len == 0)
        return sp_fail_input(error, "render needs an output, as in -o hero.mp4 or -o poster.png");
    if (request->sizes->len > 1 || request->dprs->len > 1 || request->seeds->len > 1)
        return sp_fail_input(error, "render takes one --size, --dpr and --seed; batch takes lists");
    for (; goal->end < request->outputs->len; goal->end++)
        if (!add_output(goal->outputs, request, request->outputs->pdata[goal->end], error))
            return false;
    return check_options_apply(request, goal->outputs, error) &&
           sp_outputs_check_names(goal->outputs, (guint[2]){0}, error);
}

const SpGoalType sp_render_goal = {.plan = plan};

bool sp_render_command(const SpRequest *request, GError **error)
{
    return sp_goal_command(&sp_render_goal, request, error);
}
