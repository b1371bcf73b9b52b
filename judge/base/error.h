/* An error is returned, never printed where it happens: a function takes an Error, fills it, and
 * returns false or NULL. Start one with `Error error = {.arena = arena}`.
 *
 * A verdict is not an error, and a bug is neither: it aborts. */
#pragma once

#include "base/buffer.h"

typedef struct Error {
    Arena *arena;
    const char *place;   /* "file" or "file:line:column"; NULL if no file is to blame */
    const char *cause;   /* one sentence, with the remedy where there is one */
    const char *excerpt; /* the line and a caret under the place, or NULL */
} Error;

/* These return false, so that a caller can `return error_set(...)`. */
bool error_set(Error *error, const char *format, ...) PRINTF_LIKE(2);
/* Adds the system's words for `errno`: "cannot read a.c: Permission denied". */
bool error_from_errno(Error *error, const char *format, ...) PRINTF_LIKE(2);
bool error_in_file(Error *error, const char *path, const char *format, ...) PRINTF_LIKE(3);

/* "place: error: cause", and the excerpt on further lines. */
char *error_describe(Arena *arena, const Error *error);
