/* Between a tree as datum.h holds it, and its *levels*: the sequence that JSON writes, in level
 * order, with items that are not set for the gaps. */
#pragma once

#include "inputs/model/input_value.h"

Datum tree_from_levels(Arena *arena, Datum levels);
Datum tree_to_levels(Arena *arena, const Datum *tree);
