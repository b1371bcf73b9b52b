/* A class's output folder, as `judge grade` and `judge report --out` both write it. */
#pragma once

#include "cli/commands.h"
#include "report/format.h"

/* Prints what site_files_add returned; on standard error if a program reads standard output. */
void print_site_remarks(Console *console, const Format *format, const char *remarks);

/* Writes saved results to --out, with upload.csv if --roster is a course site's export. */
ExitCode write_class_files(Arena *arena, Console *console, const Options *options,
                           const Results *results);
