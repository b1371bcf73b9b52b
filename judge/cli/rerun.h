/* The command line that judges one case again, from the folder where the user is. */
#pragma once

#include "cli/commands.h"
#include "suite/suite.h"

/* `run` is one that the engine made of `targets`. */
const char *rerun_command(Arena *arena, const Options *options, const Targets *targets,
                          const Run *run, const char *case_name);

/* Any command's line, with the flags that were kept and then `own_flags`. */
const char *command_line(Arena *arena, const Options *options, const char *command,
                         const Strings *operands, const Strings *own_flags);

/* An absolute path is shortened, if its file is near the working directory. */
const char *path_from_here(Arena *arena, const char *path);
