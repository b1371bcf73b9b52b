/* The one growing byte buffer. Start one with `Buffer buffer = {.arena = arena}`; its bytes belong
 * to that arena. Adding may move them. */
#pragma once

#include <stdarg.h>

#include "base/text.h"

#define PRINTF_LIKE(at) __attribute__((format(printf, at, (at) + 1)))

typedef struct Buffer {
    Arena *arena;
    char *data;
    size_t size;
    size_t capacity;
} Buffer;

/* Makes room for `extra` more bytes and a NUL, and returns where they go. The size stays. */
char *buffer_reserve(Buffer *buffer, size_t extra);

void buffer_add(Buffer *buffer, Text text);
void buffer_add_string(Buffer *buffer, const char *string);
void buffer_add_char(Buffer *buffer, char c);
void buffer_add_repeated(Buffer *buffer, char c, size_t count);
void buffer_printf(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2);
void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments);

Text buffer_text(const Buffer *buffer);
/* The contents, ended with a NUL. */
char *buffer_string(Buffer *buffer);

char *string_printf(Arena *arena, const char *format, ...) PRINTF_LIKE(2);
