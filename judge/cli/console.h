/* The Console is the only writer to standard output and standard error. The progress line is
 * therefore always erased before other text, and a failed write is never overlooked. */
#pragma once

#include "base/error.h"
#include "base/terminal.h"
#include "results/results.h"

typedef struct Console {
    Terminal out;
    Terminal err;
    bool shows_progress; /* a progress line is on the screen */
    int write_errno;     /* why standard output could not be written, or 0 */
} Console;

/* `color` is "always", "never", or anything else to go by the terminal. */
Console console_open(const char *color);

/* Writes to standard output. After one write has failed, the rest are dropped. */
void console_print(Console *console, Text text);

/* These write one message to standard error. A description is what error_describe returns. */
void console_print_error(Console *console, const Error *error);
void console_print_description(Console *console, const char *description);
void console_print_warning(Console *console, const char *message);
void console_print_note(Console *console, const char *message);

/* Prints the error, and returns `code`. */
ExitCode console_fail(Console *console, const Error *error, ExitCode code);

/* Replaces the progress line, if standard error is a live terminal. The line is made printable. */
void console_show_progress(Console *console, const char *format, ...) PRINTF_LIKE(2);

/* Adds each note after the label on a line of its own, wrapped to the terminal's width. */
void console_add_notes(const Terminal *terminal, Buffer *text, const char *label,
                       const Strings *notes);

/* Returns the program's exit code, which is `code` unless output was lost. It then also prints why,
 * except for a closed pipe. */
ExitCode console_close(Console *console, ExitCode code);
