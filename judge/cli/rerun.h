/* The command line that judges one case again, from the folder where the user is. */
#pragma once

#include "cli/commands.h"
#include "suite/suite.h"

/* `run` is one that the engine made of `targets`. */
const char *rerun_command(Arena *arena, const Options *options, const Targets *targets,
                          const Run *run, const char *case_name);
