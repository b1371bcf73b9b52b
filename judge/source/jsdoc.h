/* The types that a JavaScript function's doc comment gives. Nothing checks such a comment, so it is
 * believed only where the values cannot tell: for lists and trees, for an answer left in place, and
 * for a class that the site supplies. */
#pragma once

#include "source/outline.h"

/* `functions` are those that were read from `text`. */
void jsdoc_apply(Arena *arena, Text text, Functions *functions);
