/* Bytes that may be too many to hold: a text, or a way to make them piece by piece, as often as
 * they are wanted. A zeroed Content is empty. */
#pragma once

#include "base/buffer.h"

enum {
    /* A longer input, answer or output is not copied whole, where that can be helped. */
    LONG_TEXT_BYTES = 2 << 20
};

typedef struct Content {
    /* Adds all the bytes; false, with errno, if they cannot be read. NULL adds `text`. */
    bool (*add)(Buffer *buffer, const struct Content *content);
    Text text;
    const void *subject;
} Content;

Content content_of(Text text);

/* These two fail as `add` does. Pouring hands the bytes to the drain in order. */
bool content_add(Buffer *buffer, Content content);
bool content_pour(Content content, Drain drain);

/* At most `size` bytes from the start, of what can be read. */
Text content_head(Arena *arena, Content content, size_t size);

/* Writes it at the descriptor's position. False with errno. */
bool content_write(int fd, Content content);

/* Some bytes of an open file. They are read, never mapped, so the file may change at any time. */
typedef struct FilePart {
    int fd;
    size_t offset;
    size_t size;
} FilePart;

/* Moves at most `size` bytes from the start of `rest` to the buffer. If they are not all there,
 * `rest` keeps those that are missing, and it returns false with errno. */
bool file_part_take(FilePart *rest, Buffer *buffer, size_t size);

/* It borrows the part. */
Content file_part_content(const FilePart *part);
