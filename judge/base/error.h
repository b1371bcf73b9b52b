/* An error is returned, and never printed where it happens: a function takes an Error, fills it,
 * and returns false or NULL. Start one with `Error error = {.arena = arena}`.
 *
 * An Error is for bad input and for a failure of the machine. A solver's failure is a verdict,
 * which is ordinary data, and a bug in judge aborts. */
#pragma once

#include "base/buffer.h"

typedef struct Error {
    Arena *arena;
    const char *place;   /* "file" or "file:line:column"; NULL if no file is to blame */
    const char *cause;   /* one sentence, with the remedy where there is one */
    const char *excerpt; /* the line and a caret under the place, or NULL */
} Error;

/* Replaces the error with one that has this cause and no place. Like the next two, it returns
 * false, so that a caller can write `return error_set(...)`. */
bool error_set(Error *error, const char *format, ...) PRINTF_LIKE(2);
/* Ends the cause with the text for `errno`, as in "cannot read a.c: Permission denied". It
 * leaves `errno` as it was. */
bool error_from_errno(Error *error, const char *format, ...) PRINTF_LIKE(2);
/* Also sets the place to `path`. For a line and a column, see error_at in document.h. */
bool error_in_file(Error *error, const char *path, const char *format, ...) PRINTF_LIKE(3);

/* Returns "place: error: cause", followed by the lines of the excerpt. */
char *error_describe(Arena *arena, const Error *error);
