/* The build puts some files into the program itself, such as the drivers and the launcher, so
 * that judge is a single file. The Makefile lists them. */
#pragma once

#include "base/text.h"

typedef struct EmbeddedFile {
    const char *path; /* below judge/, as in "language/python/driver/driver.py" */
    const char *start;
    const char *end;
} EmbeddedFile;

/* scripts/embed.sh writes this array. Its last item has a NULL path. */
extern const EmbeddedFile embedded_files[];

/* Returns a file's bytes. Asking for a file that was not embedded is a bug, and aborts. */
Text embedded_text(const char *path);
