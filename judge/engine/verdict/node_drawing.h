/* Draws the small linked structures of a failed case as lines of text. A binary tree is drawn by
 * tree_drawing.h, a list as a row with its other links below, and an N-ary tree as an outline.
 *
 *     5 → 6 → 7          1
 *         ↑───┘ next     ├─ 2
 *                        │  └─ 4
 *                        └─ 3
 */
#pragma once

#include "engine/run/answer.h"

/* Returns each argument and answer that is small enough, under its name, or NULL if none is. A
 * plain list is left out, since its JSON shows it as well. */
const char *node_drawing_of_case(Arena *arena, const BoundCase *bound, const CaseAnswers *answers);
