#include "cli/goal.h"

#include "job/options.h"

const SpGoalType *sp_goal_type_for(unsigned place)
{
    return place == SP_IN_RENDER  ? &sp_render_goal
           : place == SP_IN_BATCH ? &sp_batch_goal
                                  : &sp_bundle_goal;
}

bool sp_goal_plan(SpGoal *goal, const SpGoalType *type, const SpRequest *request, GError **error)
{
    *goal = (SpGoal){
        .type = type, .request = request, .outputs = sp_outputs_new(), .json = json_object()};
    return type->plan(goal, error);
}

void sp_goal_clear(SpGoal *goal)
{
    g_clear_pointer(&goal->outputs, g_array_unref);
    json_decref(goal->json);
    sp_batch_clear(&goal->batch);
    g_free(goal->sheet);
    sp_bundle_clear(&goal->bundle);
}

void sp_goal_start(SpGoal *goal, SpReport *report)
{
    if (goal->type->start)
        goal->type->start(goal, report);
}

// The copies borrow their paths from the goal.
static void append_share(GArray *outputs, const SpGoal *goal)
{
    for (guint i = goal->first; i < goal->end; i++)
        g_array_append_vals(outputs, sp_output_at(goal->outputs, i), 1);
}

bool sp_goal_rehearse(SpGoal *goal, SpReport *report, GError **error)
{
    SpRunOptions options = report->run_options;
    options.is_rehearsal = true;
    sp_renderer_switch(report->renderer, goal->request);
    if (goal->type == &sp_bundle_goal)
        return sp_bundle_rehearse(&goal->bundle, report->renderer, options, error);
    g_autoptr(GArray) outputs = g_array_new(false, false, sizeof(SpOutput));
    append_share(outputs, goal);
    g_autoptr(GArray) results = sp_run_make(report->renderer, outputs, options, error);
    return results != NULL;
}

bool sp_goals_run(const GPtrArray *goals, SpReport *report, GError **error)
{
    const SpRequest *request = ((SpGoal *)goals->pdata[0])->request;
    g_autoptr(GArray) outputs = g_array_new(false, false, sizeof(SpOutput));
    for (guint i = 0; i < goals->len; i++)
        append_share(outputs, goals->pdata[i]);
    sp_renderer_switch(report->renderer, request);
    g_autoptr(GArray) results =
        request->check ? sp_run_check(report->renderer, outputs, report->faults, error)
                       : sp_run_make(report->renderer, outputs, report->run_options, error);
    if (!results)
        return false;
    for (guint i = 0, place = 0; i < goals->len; i++) {
        SpGoal *goal = goals->pdata[i];
        guint count = goal->end - goal->first;
        if (goal->outputs->len > 0)
            json_object_set_new(goal->json, "outputs",
                                sp_report_outputs(report, outputs, results, place, place + count));
        place += count;
        if (goal->type->finish && !goal->type->finish(goal, report, error))
            return false;
        sp_report_note_look(report, goal->request->look);
    }
    return true;
}

bool sp_goal_command(const SpGoalType *type, const SpRequest *request, GError **error)
{
    g_auto(SpGoal) goal = {0};
    if (!sp_goal_plan(&goal, type, request, error))
        return false;
    g_auto(SpReport) report = sp_report_start(request);
    g_autoptr(GPtrArray) goals = g_ptr_array_new();
    g_ptr_array_add(goals, &goal);
    sp_goal_start(&goal, &report);
    return sp_goals_run(goals, &report, error) && sp_report_finish(&report, goal.json, error);
}
