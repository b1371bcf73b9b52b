/* Builds the command lines that judge prints for the user to paste, such as the one that reruns a
 * failed case. They work from the folder where the user is. */
#pragma once

#include "cli/commands.h"
#include "suite/suite.h"

/* Returns the line that judges one case again. `run` must be a run of one of the targets. */
const char *rerun_command(Arena *arena, const Options *options, const Targets *targets,
                          const Run *run, const char *case_name);

/* Returns a line for any command. It has the flags in Options.kept, and then `own_flags`. */
const char *rerun_command_line(Arena *arena, const Options *options, const char *command,
                               const Strings *operands, const Strings *own_flags);

/* Makes an absolute path relative, if it shares a folder other than "/" with the working directory.
 */
const char *path_from_here(Arena *arena, const char *path);
