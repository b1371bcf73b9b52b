/* Makes a zip in memory with libarchive. The same files always give the same bytes. */
#pragma once

#include "base/error.h"

typedef struct ZipWriter ZipWriter;

/* NULL if libarchive cannot be loaded. The writer keeps `error`. */
ZipWriter *zip_begin(Arena *arena, Error *error);

/* `name` is UTF-8. A failure is told by zip_end. */
void zip_add(ZipWriter *writer, const char *name, Text content);

/* Must follow a begin that worked. The bytes belong to the arena. */
bool zip_end(ZipWriter *writer, Text *bytes);
