/* A program's constraints name items by subscripts, as its format does. This rewrites such a line
 * in the notation of functions, so that one grammar reads both. */
#pragma once

#include "inputs/model/rule.h"

/* `a_{i,j}` becomes `a[i][j]`. `a_1, ..., a_N` becomes `a[i]`, `a_1 < ... < a_N` becomes
 * `a[i] < a[i + 1]`, and `1, 2, ..., N` becomes `from 1 to N`. The line comes from plain_math. */
const char *subscripts_as_indexes(Arena *arena, const Constraints *constraints, const char *line);

/* Takes the subscripts that follow a `_` off `rest`: `1`, `N`, `{N-1}` or `{i,j}`. If `are_packed`,
 * two characters such as `ij` are two subscripts. */
Texts take_subscripts(Arena *arena, Text *rest, bool are_packed);
