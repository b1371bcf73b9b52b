/* Selects the problems and solvers that a command line names, and explains why there may be none.
 */
#pragma once

#include "cli/commands.h"
#include "suite/suite.h"

bool select_targets(Arena *arena, const Options *options, Suite *suite, Targets *targets,
                    Error *error);

/* This is for a command that works on exactly one problem, which must have a solver. */
bool select_one_target(Arena *arena, const Options *options, Suite *suite, Target *target,
                       Error *error);

/* Finds the solver that --against names, if that flag is given. It may also be named from the
 * folder of the problem `id`, as the reference is. */
bool select_against(Arena *arena, const Options *options, const Suite *suite, const char *id,
                    SourceFile *against, Error *error);

/* Warns of the files that look like the targets' solvers, but are not judged. */
void warn_of_unjudged_files(Console *console, const Targets *targets);

/* Gives one warning for all the targets that have cases, but no solver and no folder. */
void warn_of_orphan_cases(Console *console, const Suite *suite, const Targets *targets);

/* These say what is missing, and what to do about it. */
const char *explain_no_solver(Arena *arena, const Options *options, const Target *target);
const char *explain_no_runs(Arena *arena, const Options *options, const Suite *suite,
                            const Targets *targets);
