/* `judge new ID --tool NAME` writes the starter of a checker, a validator or a generator, and names
 * it in problem.json. */
#pragma once

#include "cli/commands.h"

/* The options have a tool, and one word, which is the id. */
ExitCode new_tool(Arena *arena, Console *console, const Options *options);
