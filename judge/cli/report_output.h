/* Holds what the commands that make reports share: checking where --report may write, and printing
 * results in the format that --format names. */
#pragma once

#include "cli/options.h"
#include "suite/suite.h"

/* Fails if the report would replace one of these files, or lie in one of these folders. */
bool report_spares(const char *report, const Strings *inputs, Error *error);

/* Checks each --report with report_path_check. */
bool reports_check_paths(const Options *options, Error *error);

/* Fails if a --report would replace, or be written among, the suite's settings, statements or
 * cases, the targets' cases wherever they lie, or `others`, which are files and folders. */
bool reports_spare_inputs(const Options *options, const Suite *suite, const Targets *targets,
                          const Strings *others, Error *error);

/* Prints the results, unless the format is "text". */
void print_in_format(Console *console, const Format *format, const Results *results);

/* Prints results that hold only this error, unless the format is "text". */
void print_error_in_format(Console *console, const Format *format, const Error *error);

/* Ends a command before it has results. It prints the error, and returns EXIT_BAD_INPUT. */
ExitCode refuse_in_format(Console *console, const Format *format, const Error *error);

/* Prints what site_files_add returned. It goes to standard error if a program is reading standard
 * output. */
void print_site_remarks(Console *console, const Format *format, const char *remarks);
