/* Files that the build puts into the program: the drivers, and the launcher. */
#pragma once

#include "base/text.h"

typedef struct EmbeddedFile {
    const char *path; /* below judge/, as in "language/python/driver/driver.py" */
    const char *start;
    const char *end;
} EmbeddedFile;

/* Written by scripts/embed.sh. The last has no path. */
extern const EmbeddedFile embedded_files[];

/* Asking for a file that was not embedded is a bug. */
Text embedded_text(const char *path);
