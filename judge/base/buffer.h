/* A Buffer is a growing run of bytes. Start one with `Buffer buffer = {.arena = arena}`; its
 * bytes belong to that arena. Adding to it may move them, so take its text only when it is
 * complete. */
#pragma once

#include <stdarg.h>

#include "base/text.h"

/* Lets the compiler check a printf format, which is parameter number `at`. */
#define PRINTF_LIKE(at) __attribute__((format(printf, at, (at) + 1)))

typedef struct Buffer {
    Arena *arena;
    char *data;
    size_t size;
    size_t capacity;
} Buffer;

/* Makes room for `extra` more bytes and a NUL, and returns where they go. It does not change
 * `size`. */
char *buffer_reserve(Buffer *buffer, size_t extra);

void buffer_add(Buffer *buffer, Text text);
void buffer_add_string(Buffer *buffer, const char *string);
void buffer_add_char(Buffer *buffer, char c);
void buffer_add_repeated(Buffer *buffer, char c, size_t count);
void buffer_printf(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2);
void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments);

/* Returns the bytes, which need not be followed by a NUL. */
Text buffer_text(const Buffer *buffer);
/* Puts a NUL after the bytes, and returns them. */
char *buffer_string(Buffer *buffer);

/* Returns a new formatted string. */
char *string_printf(Arena *arena, const char *format, ...) PRINTF_LIKE(2);
char *string_vprintf(Arena *arena, const char *format, va_list arguments);
