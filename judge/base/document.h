/* A user's text file in memory, and errors that point into it. */
#pragma once

#include "base/error.h"
#include "base/shelf.h"

typedef struct Document {
    const char *name; /* how messages name the file */
    Text text;        /* owned by the arena it was read into, and followed by a NUL */
} Document;

/* Reads `path` as UTF-8: a byte order mark is dropped, and UTF-16, with or without one, is
 * converted. Other bytes stay as they are. */
bool document_read(Arena *arena, const char *path, const char *name, Document *document,
                   Error *error);

/* The same, for one of many files that may be too much together. */
bool document_shelve(Shelf *shelf, const char *path, const char *name, Document *document,
                     Error *error);

/* The same for bytes that are already in memory. It copies them. */
Document document_of(Arena *arena, const char *name, Text bytes);

/* The line that `at` is on, from 1. It counts from the start, so keep it out of loops. */
size_t document_line(const Document *document, const char *at);

/* Sets an error at `span`, a part of the document's text, with its line and a caret. Returns
 * false. */
bool error_at(Error *error, const Document *document, Text span, const char *format, ...)
    PRINTF_LIKE(4);
