// Runs or checks outputs, and tells the user how it went.
#pragma once

#include "run/run.h"

typedef struct {
    const SpRequest *request;
    SpRenderer *renderer;
    SpRunOptions run_options;
    GPtrArray *notes;  // sentences, each once
    GPtrArray *faults; // what --check found, as "PATH: why"
    json_t *json;      // a command may add keys
    gint64 start_us;
} SpReport;

SpReport sp_report_start(const SpRequest *request);
void sp_report_clear(SpReport *report);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SpReport, sp_report_clear)

// Makes the outputs, with a progress bar, or with --check, checks them. Each is then in the
// summary.
bool sp_report_run(SpReport *report, GArray *outputs, GError **error);

// Adds what the user should know about an output to the notes. sp_report_run does so itself.
void sp_report_note(SpReport *report, const SpOutput *output);

// Prints the notes, the device and any JSON. If there are faults it lists them, and fails.
bool sp_report_finish(SpReport *report, GError **error);

// Refuses an output that would mix with the JSON report, or land in a terminal.
bool sp_report_check_path(const SpRequest *request, const char *path, GError **error);
