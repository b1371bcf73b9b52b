/* The formats that results can be written in. A format is one function, which adds a whole report
 * to a buffer. To add one, write that function in a new file in export/, which includes this
 * header, and add a row below. --format, --report, the help, the man page and completion all follow
 * from the row. */
#pragma once

#include "base/error.h"
#include "results/results.h"

/* The name, the file extension and the function of each format, and any further field of Format. */
#define REPORT_FORMATS(ROW)                                                                        \
    ROW("json", ".json", results_write_json)                                                       \
    ROW("junit", ".xml", junit_write)                                                              \
    ROW("tap", ".tap", tap_write)                                                                  \
    ROW("csv", ".csv", csv_report_write)                                                           \
    ROW("markdown", ".md", markdown_write)                                                         \
    ROW("html", ".html", html_write)                                                               \
    ROW("gradescope", NULL, gradescope_write, .is_for_students = true)

typedef void FormatWriter(Buffer *buffer, const Results *results);

#define DECLARE_WRITER(name, extension, writer, ...) FormatWriter writer;
REPORT_FORMATS(DECLARE_WRITER)

typedef struct Format {
    const char *name;      /* for --format */
    const char *extension; /* for --report, with the dot; NULL if --report cannot write it */

    /* This is NULL only for "text", which terminal/ prints while the solvers are judged. */
    FormatWriter *write;

    /* A student reads it and sees nothing else, so it is written even after a usage error. */
    bool is_for_students;
} Format;

Strings format_names(Arena *arena);
Strings format_extensions(Arena *arena);

/* Ignores letter case, and returns NULL if there is no such format. */
const Format *format_named(const char *name);

/* Checks, before any work is done, that a report could be written to this path. */
bool report_path_check(const char *path, Error *error);

/* Returns the report in the format that the path's extension names. The path must have passed
 * report_path_check. */
Text report_text(Arena *arena, const char *path, const Results *results);

/* Writes that report. On failure, the file is left as it was. */
bool report_write(const char *path, const Results *results, Error *error);
