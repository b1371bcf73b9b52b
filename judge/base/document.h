/* A user's text file in memory, and errors that point into it. */
#pragma once

#include "base/error.h"

typedef struct Document {
    const char *name; /* how messages name the file */
    Text text;        /* owned by the arena it was read into, and followed by a NUL */
} Document;

/* Reads `path` as text, as encoding.h describes. Bytes that cannot be decoded are an error. */
bool document_read(Arena *arena, const char *path, const char *name, Document *document,
                   Error *error);

/* The same for bytes that are already in memory. It copies them. */
bool document_decode(Arena *arena, const char *name, Text bytes, Document *document, Error *error);

/* A copy of a text that needs no decoding, such as a flag's value or a tool's output. */
Document document_of(Arena *arena, const char *name, Text text);

/* A source file is decoded where it can be. Otherwise its bytes stay as they are, since a compiler
 * may still accept them. */
bool document_read_source(Arena *arena, const char *path, const char *name, Document *document,
                          Error *error);

/* The same for a source's bytes in memory. It copies them, and a NUL follows. */
Text source_decode(Arena *arena, Text bytes);

/* Whether a source from one of those two is still in an encoding that nothing names. */
bool source_is_undecoded(Text source);

/* The line that `at` is on, from 1. It counts from the start, so keep it out of loops. */
size_t document_line(const Document *document, const char *at);

/* Sets an error at `span`, a part of the document's text, with its line and a caret. Returns
 * false. */
bool error_at(Error *error, const Document *document, Text span, const char *format, ...)
    PRINTF_LIKE(4);
