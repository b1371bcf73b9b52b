/* Converts the LaTeX of a problem statement to Markdown. Mathematics, and any command that Markdown
 * has no form for, is copied as it is. */
#pragma once

#include "base/text.h"

/* `title` gets the argument of \problemname, or the empty text. */
Text latex_to_markdown(Arena *arena, Text latex, Text *title);
