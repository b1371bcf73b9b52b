/* The LaTeX of problem statements, as Markdown. Mathematics, and whatever else Markdown has no
 * form for, stays as it is written. */
#pragma once

#include "base/text.h"

/* `title` gets what \problemname says, if the text has it. */
Text latex_to_markdown(Arena *arena, Text latex, Text *title);
