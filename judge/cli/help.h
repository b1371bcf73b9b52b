/* Help, drawn from the table in commands.h. */
#pragma once

#include "cli/commands.h"

/* For one command, or with NULL for the whole program. */
void help_print(Console *console, const Command *command);
