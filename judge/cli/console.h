/* Standard output and standard error. Nothing else writes to them, so the line of progress is
 * always erased in time, and a failed write is never lost. */
#pragma once

#include "base/error.h"
#include "base/terminal.h"
#include "results/results.h"

typedef struct Console {
    Terminal out;
    Terminal err;
    bool shows_progress; /* a line of it is on the screen */
    int write_errno;     /* why standard output could not be written, or 0 */
} Console;

/* `color` is "always", "never", or anything else to go by the terminal. */
Console console_open(const char *color);

/* To standard output. After one write has failed, the rest are dropped. */
void console_print(Console *console, Text text);

/* These write one message to standard error. A description is what error_describe gives. */
void console_print_error(Console *console, const Error *error);
void console_print_description(Console *console, const char *description);
void console_print_warning(Console *console, const char *message);

/* Draws the line over the last one, if standard error is a live terminal. */
void console_show_progress(Console *console, const char *line);

/* The program's exit code: `code`, unless output was lost. Says why, except for a closed pipe. */
ExitCode console_close(Console *console, ExitCode code);
