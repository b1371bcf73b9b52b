/* HTML and XML in which users' text stays text. */
#pragma once

#include <stdarg.h>

#include "base/buffer.h"

/* Adds markup, with %s, %.*s, %zu and %% as in printf. A string may hold any bytes or be NULL. It
 * arrives as printable text, which has no character that XML forbids, in an element or a quoted
 * attribute. */
void markup_add(Buffer *buffer, const char *markup, ...) PRINTF_LIKE(2);
void markup_add_list(Buffer *buffer, const char *markup, va_list *arguments);
