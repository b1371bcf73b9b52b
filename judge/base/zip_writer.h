/* Makes a zip in memory through libarchive. The same files always give the same bytes. */
#pragma once

#include "base/error.h"

typedef struct ZipWriter ZipWriter;

/* Starts an empty zip. zip_end must follow, and reports any failure in between. */
ZipWriter *zip_begin(Arena *arena);

/* Adds a file. `name` is UTF-8. */
void zip_add(ZipWriter *writer, const char *name, Text content);

/* Finishes the zip. Its bytes belong to the arena that it was started in. */
bool zip_end(ZipWriter *writer, Text *bytes, Error *error);
