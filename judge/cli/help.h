/* Help, drawn from the table in commands.h. */
#pragma once

#include "cli/commands.h"

/* For one command, or with NULL for the whole program. */
void help_print(Console *console, const Command *command);

/* How the flag is written and what it means, in a command with these groups. */
Example help_flag_row(Arena *arena, const Flag *flag, unsigned groups);
