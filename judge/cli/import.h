/* What `judge new` shares with `judge import`. */
#pragma once

#include "cli/commands.h"

/* Adds each note on a line of its own after the label, wrapped to the terminal's width. */
void import_add_notes(const Terminal *terminal, Buffer *text, const char *label,
                      const Strings *notes);
