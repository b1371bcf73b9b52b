/* A Document is a user's text file in memory, decoded to UTF-8. Parsers hand out spans of its
 * text, and error_at turns such a span into an error with a line, a column and a caret. The text
 * is always a copy that the arena owns, so a parser may change it in place. */
#pragma once

#include "base/error.h"

typedef struct Document {
    const char *name; /* how messages name the file */
    Text text;        /* a NUL follows it */
} Document;

/* Reads `path` and decodes it as encoding.h describes. Bytes that cannot be decoded are an
 * error. Messages call the file `name`. */
bool document_read(Arena *arena, const char *path, const char *name, Document *document,
                   Error *error);

/* Works like document_read, on bytes that are already in memory. */
bool document_decode(Arena *arena, const char *name, Text bytes, Document *document, Error *error);

/* Makes a document of a text that needs no decoding, such as a flag's value or a tool's output. */
Document document_of(Arena *arena, const char *name, Text text);

/* Reads a source file, and decodes it if that is possible. Otherwise its bytes stay as they are,
 * because a compiler may still accept them. */
bool document_read_source(Arena *arena, const char *path, const char *name, Document *document,
                          Error *error);

/* Decodes a source's bytes as document_read_source does, and returns a copy that a NUL follows. */
Text document_decode_source(Arena *arena, Text bytes);

/* Whether a source was left undecoded, and does not declare its own encoding either. */
bool source_is_undecoded(Text source);

/* Returns the number of the line that `at` is on, from 1. It counts from the start of the text,
 * so keep it out of loops. */
size_t document_line(const Document *document, const char *at);

/* Sets an error that points at `span`, which is a part of the document's text. Returns false. */
bool error_at(Error *error, const Document *document, Text span, const char *format, ...)
    PRINTF_LIKE(4);
