// What a run's goals share, and how the user is told of them.
#pragma once

#include "run/run.h"

typedef struct {
    const SpRequest *request;
    SpRenderer *renderer;
    SpRunOptions run_options;
    GPtrArray *notes;  // sentences, each once
    GPtrArray *faults; // what --check found, as "PATH: why"
    gint64 start_us;
} SpReport;

SpReport sp_report_start(const SpRequest *request);
void sp_report_clear(SpReport *report);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SpReport, sp_report_clear)

// Prints the summary of the outputs from `first` to `end`, and returns their list for --json.
json_t *sp_report_outputs(SpReport *report, const GArray *outputs, const GArray *results,
                          guint first, guint end);

// Adds what the user should know about an output to the notes. sp_report_outputs does so itself.
void sp_report_note(SpReport *report, const SpOutput *output);
void sp_report_note_look(SpReport *report, const SpLook *look);

// Prints the notes, the device, and for --json, those added to `json`, which is then not NULL. If
// there are faults it lists them, and fails.
bool sp_report_finish(SpReport *report, json_t *json, GError **error);

// Refuses an output that would mix with the JSON report, or land in a terminal.
bool sp_report_check_path(const SpRequest *request, const char *path, GError **error);
