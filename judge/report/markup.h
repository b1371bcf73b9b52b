/* Writes HTML and XML in which users' text can never become markup. */
#pragma once

#include <stdarg.h>

#include "base/buffer.h"

/* Adds `markup` as it is, with %s, %.*s, %zu and %% as in printf. A string argument may hold any
 * bytes or be NULL. It is made printable and escaped, so it is safe in an element and in a quoted
 * attribute. */
void markup_add(Buffer *buffer, const char *markup, ...) PRINTF_LIKE(2);
void markup_add_list(Buffer *buffer, const char *markup, va_list *arguments);
