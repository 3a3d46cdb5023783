// What is printed besides a command's own answer: the progress bar, messages, and JSON.
#pragma once

#include <glib.h>
#include <jansson.h>

// Draws the bar, if standard error is a terminal. A message removes it.
void sp_console_progress(double done, double total);

// Replaces the control characters that a terminal would obey, in place. Returns `text`.
char *sp_console_defuse(char *text);

// One line on standard error, defused.
void sp_console_say(const char *format, ...) G_GNUC_PRINTF(1, 2);

// Prints a report on standard output.
void sp_console_json(const json_t *report);
