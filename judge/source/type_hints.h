/* Types that a Python or JavaScript function does not declare, but shows: in the comment that the
 * sites put on it, or by using an argument as a node. Nothing enforces these, so they are for when
 * there is no signature to go by.
 *
 * Only what changes a call is taken: lists, trees, other nodes, and a result of nothing. */
#pragma once

#include "source/outline.h"

/* Changes the types that are TYPE_ANY for want of a declaration. */
void outline_follow_clues(Arena *arena, Text text, Outline *outline);
