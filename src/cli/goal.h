// A goal is what one render, batch or bundle command asks for. Its work is cut into steps, so that
// `build` can plan many goals before it runs any.
#pragma once

#include "cli/report.h"
#include "run/batch.h"
#include "web/bundle.h"

typedef struct SpGoal SpGoal;

typedef struct {
    // Checks all that can be checked without drawing, and writes nothing.
    bool (*plan)(SpGoal *goal, GError **error);
    // These come before and after the outputs are made or checked. Either may be NULL.
    void (*start)(SpGoal *goal, SpReport *report);
    bool (*finish)(SpGoal *goal, SpReport *report, GError **error);
} SpGoalType;

extern const SpGoalType sp_render_goal, sp_batch_goal, sp_bundle_goal;

// For the command with this place; see job/options.h.
const SpGoalType *sp_goal_type_for(unsigned place);

struct SpGoal {
    const SpGoalType *type;
    const SpRequest *request;
    GArray *outputs;  // of SpOutput, for all shards; a bundle keeps its own
    guint first, end; // the outputs that are this shard's
    json_t *json;     // its part of the report

    SpBatch batch;
    char *sheet; // the page, if this run is to write it
    SpBundle bundle;
};

// The request outlives the goal.
bool sp_goal_plan(SpGoal *goal, const SpGoalType *type, const SpRequest *request, GError **error);
void sp_goal_clear(SpGoal *goal);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SpGoal, sp_goal_clear)

void sp_goal_start(SpGoal *goal, SpReport *report);

// Claims the files that the goal would replace, and compiles a user's shader that it would draw.
bool sp_goal_rehearse(SpGoal *goal, SpReport *report, GError **error);

// Makes, or with --check checks, an array of started goals, as pointers, that are drawn alike
// (see sp_requests_draw_alike). A frame that several need is shaded once.
bool sp_goals_run(const GPtrArray *goals, SpReport *report, GError **error);

// All the steps of one goal, as a command.
bool sp_goal_command(const SpGoalType *type, const SpRequest *request, GError **error);
