/* The forms that results can be written in. A new one is a file here and a row in format.c. */
#pragma once

#include "base/error.h"
#include "results/results.h"

typedef struct Format {
    const char *name;      /* for --format */
    const char *extension; /* for --report, with the dot; NULL where it makes no file */

    /* NULL for the text report (report/terminal/text.h), which is printed while solvers are judged.
     */
    void (*write)(Buffer *buffer, const Results *results);

    bool is_for_a_student; /* who sees nothing else, so it is written even for an error */
} Format;

Strings format_names(Arena *arena);

/* NULL if there is none. */
const Format *format_named(const char *name);

/* What can be known of --report's files before the work is done. */
bool report_paths_check(const Strings *paths, Error *error);

/* The content of the report, for a path that passed. */
Text report_text(Arena *arena, const char *path, const Results *results);

/* For a path that passed. The file is written whole, or left as it was. */
bool report_write(const char *path, const Results *results, Error *error);
