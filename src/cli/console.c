#include "cli/console.h"

#include <math.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <unistd.h>

#define ERASE_LINE "\r\033[K"

enum { BAR_WIDTH = 30, REDRAW_US = 100000 };

static atomic_bool shows_bar;

void sp_console_progress(double done, double total)
{
    static gint64 start_us, drawn_us;
    static double done_at_start;
    gint64 now_us = g_get_monotonic_time();
    if (start_us == 0) {
        start_us = drawn_us = now_us;
        done_at_start = done;
    }
    if (now_us - drawn_us < REDRAW_US || done <= done_at_start || !isatty(STDERR_FILENO))
        return;
    drawn_us = now_us;
    shows_bar = true;
    double share = MIN(done / total, 1), elapsed_s = (double)(now_us - start_us) / 1e6;
    int left_s = (int)ceil(elapsed_s * MAX(total - done, 0) / (done - done_at_start));
    g_autofree char *filled = g_strnfill(lround(share * BAR_WIDTH), '#');
    fprintf(stderr, ERASE_LINE "Rendering [%-*s] %3.0f%%  %d:%02d left", BAR_WIDTH, filled,
            share * 100, left_s / 60, left_s % 60);
}

char *sp_console_defuse(char *text)
{
    for (char *c = text; *c; c++)
        if (g_ascii_iscntrl(*c) && *c != '\n' && *c != '\t')
            *c = '?';
    return text;
}

void sp_console_say(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    fprintf(stderr, "%s%s\n", atomic_exchange(&shows_bar, false) ? ERASE_LINE : "",
            sp_console_defuse(line));
}

void sp_console_json(const json_t *report)
{
    json_dumpf(report, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(10));
    putchar('\n');
}
