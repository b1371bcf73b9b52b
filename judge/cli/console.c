#include "cli/console.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/unicode.h"

static Terminal open_terminal(int fd, Text color) {
    Terminal terminal = terminal_detect(fd);
    terminal.has_color =
        text_is(color, "always") || (terminal.has_color && !text_is(color, "never"));
    return terminal;
}

Console console_open(const char *color) {
    return (Console){
        .out = open_terminal(STDOUT_FILENO, text_of(color)),
        .err = open_terminal(STDERR_FILENO, text_of(color)),
    };
}

static void erase_progress(Console *console) {
    if (console->shows_progress) {
        fd_write(STDERR_FILENO, text_of(TERMINAL_ERASE_LINE));
        console->shows_progress = false;
    }
}

void console_print(Console *console, Text text) {
    if (text.size == 0 || console->write_errno) {
        return;
    }
    erase_progress(console);
    if (!fd_write(STDOUT_FILENO, text)) {
        console->write_errno = errno;
    }
}

/* Prints "place: label rest". It is made printable, because words from the command line and names
 * of files may hold any bytes. */
static void print_message(Console *console, Text place, Style style, const char *label, Text rest) {
    SCOPED_ARENA(scratch);
    Buffer message = {.arena = &scratch};
    buffer_add_printable(&message, place.size ? place : text_of("judge: "));
    terminal_add(&console->err, &message, style, label);
    buffer_add_printable(&message, rest);
    buffer_add_char(&message, '\n');
    erase_progress(console);
    fd_write(STDERR_FILENO, buffer_text(&message));
}

void console_print_description(Console *console, const char *description) {
    const char *label = strstr(description, "error: ");
    if (label) {
        print_message(console, text_between(description, label), STYLE_BAD,
                      "error:", text_of(label + strlen("error:")));
    } else {
        print_message(console, text_of(""), STYLE_BAD, "error: ", text_of(description));
    }
}

void console_print_error(Console *console, const Error *error) {
    SCOPED_ARENA(scratch);
    console_print_description(console, error_describe(&scratch, error));
}

void console_print_note(Console *console, const char *message) {
    print_message(console, text_of(""), STYLE_PLAIN, "", text_of(message));
}

ExitCode console_fail(Console *console, const Error *error, ExitCode code) {
    console_print_error(console, error);
    return code;
}

void console_print_warning(Console *console, const char *message) {
    print_message(console, text_of(""), STYLE_NOTICE, "warning: ", text_of(message));
}

void console_show_progress(Console *console, const char *format, ...) {
    if (!console->err.is_live) {
        return;
    }
    SCOPED_ARENA(scratch);
    va_list arguments;
    va_start(arguments, format);
    const char *line = printable_line(&scratch, string_vprintf(&scratch, format, arguments));
    va_end(arguments);
    /* A line that wraps cannot be erased, and the window may have shrunk since the last one. */
    Text fitting = terminal_fit_head(text_of(line), terminal_detect(STDERR_FILENO).width - 1);
    Buffer drawing = {.arena = &scratch};
    buffer_add_string(&drawing, TERMINAL_ERASE_LINE);
    terminal_add(&console->err, &drawing, STYLE_FAINT, text_copy(&scratch, fitting));
    fd_write(STDERR_FILENO, buffer_text(&drawing));
    console->shows_progress = true;
}

ExitCode console_close(Console *console, ExitCode code) {
    erase_progress(console);
    if (console->write_errno && console->write_errno != EPIPE) {
        SCOPED_ARENA(scratch);
        Error error = {.arena = &scratch};
        error_set(&error, "cannot write to standard output: %s", strerror(console->write_errno));
        console_print_error(console, &error);
    }
    return console->write_errno ? EXIT_JUDGE_FAULT : code;
}

void console_add_notes(const Terminal *terminal, Buffer *text, const char *label,
                       const Strings *notes) {
    FOR_EACH(note, notes) {
        terminal_add(terminal, text, STYLE_NOTICE, label);
        terminal_add_prose(terminal, text, text_of(printable_line(text->arena, *note)),
                           strlen(label));
    }
}
