#include "base/error.h"

#include <errno.h>
#include <string.h>

static void set_cause(Error *error, const char *format, va_list arguments) {
    *error =
        (Error){.arena = error->arena, .cause = string_vprintf(error->arena, format, arguments)};
}

bool error_set(Error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    set_cause(error, format, arguments);
    va_end(arguments);
    return false;
}

bool error_from_errno(Error *error, const char *format, ...) {
    int number = errno;
    va_list arguments;
    va_start(arguments, format);
    set_cause(error, format, arguments);
    va_end(arguments);
    error->cause = string_printf(error->arena, "%s: %s", error->cause, strerror(number));
    errno = number;
    return false;
}

bool error_in_file(Error *error, const char *path, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    set_cause(error, format, arguments);
    va_end(arguments);
    error->place = text_copy(error->arena, text_of(path));
    return false;
}

char *error_describe(Arena *arena, const Error *error) {
    Buffer description = {.arena = arena};
    if (error->place) {
        buffer_printf(&description, "%s: ", error->place);
    }
    buffer_printf(&description, "error: %s", error->cause);
    if (error->excerpt) {
        buffer_printf(&description, "\n%s", error->excerpt);
    }
    return buffer_string(&description);
}
