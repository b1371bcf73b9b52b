/* The command line that judges one case again, from the folder where the user is. */
#pragma once

#include "cli/commands.h"

/* `solver_path` opens the run's solver from judge's own working directory. */
const char *rerun_command(Arena *arena, const Options *options, const Run *run,
                          const char *solver_path, const char *case_name);
