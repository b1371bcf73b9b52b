/* From a command's words to the suite's problems and solvers, and why there may be none. */
#pragma once

#include "cli/commands.h"
#include "report/format.h"
#include "suite/suite.h"

bool select_targets(Arena *arena, const Options *options, Suite *suite, Targets *targets,
                    Error *error);

/* For a command that works on one problem, which must have a solver. */
bool select_one_target(Arena *arena, const Options *options, Suite *suite, Target *target,
                       Error *error);

/* Names the files that look like the targets' solvers, and are not judged. */
void warn_of_unjudged_files(Console *console, const Targets *targets);

/* Names, in one warning, the targets that have only cases: no solver and no folder. */
void warn_of_orphan_cases(Console *console, const Suite *suite, const Targets *targets);

/* These say what is missing, and what to do about it. */
const char *explain_no_solver(Arena *arena, const Options *options, const Target *target);
const char *explain_no_runs(Arena *arena, const Options *options, const Suite *suite,
                            const Targets *targets);

/* Prints an error that ends the command before it has results, and gives the exit code. */
ExitCode refuse_in_format(Console *console, const Format *format, const Error *error);
