#include "base/buffer.h"

#include <stdio.h>
#include <string.h>

enum {
    SMALLEST_CAPACITY = 64
};

char *buffer_reserve(Buffer *buffer, size_t extra) {
    size_t needed = buffer->size + extra + 1;
    if (!buffer->data || needed > buffer->capacity) {
        size_t doubled = buffer->capacity ? 2 * buffer->capacity : SMALLEST_CAPACITY;
        buffer->capacity = needed > doubled ? needed : doubled;
        buffer->data = arena_resize(buffer->arena, buffer->data, buffer->capacity);
    }
    return buffer->data + buffer->size;
}

void buffer_add(Buffer *buffer, Text text) {
    if (text.size) {
        memcpy(buffer_reserve(buffer, text.size), text.data, text.size);
        buffer->size += text.size;
    }
}

void buffer_add_string(Buffer *buffer, const char *string) {
    buffer_add(buffer, text_of(string));
}

void buffer_add_char(Buffer *buffer, char c) {
    *buffer_reserve(buffer, 1) = c;
    buffer->size++;
}

void buffer_add_repeated(Buffer *buffer, char c, size_t count) {
    memset(buffer_reserve(buffer, count), c, count);
    buffer->size += count;
}

void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments) {
    va_list measured;
    va_copy(measured, arguments);
    int size = vsnprintf(NULL, 0, format, measured);
    va_end(measured);
    if (size > 0) {
        vsnprintf(buffer_reserve(buffer, (size_t)size), (size_t)size + 1, format, arguments);
        buffer->size += (size_t)size;
    }
}

void buffer_printf(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
}

Text buffer_text(const Buffer *buffer) {
    return (Text){buffer->data ? buffer->data : "", buffer->size};
}

char *buffer_string(Buffer *buffer) {
    *buffer_reserve(buffer, 0) = '\0';
    return buffer->data;
}

char *string_vprintf(Arena *arena, const char *format, va_list arguments) {
    Buffer buffer = {.arena = arena};
    buffer_vprintf(&buffer, format, arguments);
    return buffer_string(&buffer);
}

char *string_printf(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *string = string_vprintf(arena, format, arguments);
    va_end(arguments);
    return string;
}
