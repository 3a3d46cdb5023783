// What is printed besides a command's own answer: the progress bar, messages, and JSON.
#pragma once

#include <jansson.h>

#include "color/palette.h"

// These draw the bar, if standard error is a terminal. A message removes it.
void sp_console_progress(double done, double total);
void sp_console_survey_progress(double done, double total);

// One line on standard error, with control characters made harmless.
void sp_console_say(const char *format, ...) G_GNUC_PRINTF(1, 2);

// Prints a report on standard output.
void sp_console_json(const json_t *report);

// A JSON string, even from a file name that is not UTF-8.
json_t *sp_json_text(const char *text);

// An array of hex colours.
json_t *sp_json_palette(const SpPalette *palette);
