/* Analyses the parsed rules, once, in three steps:
 *   1. It adds the implied and assumed rules and the caps, and indexes all by field and method.
 *   2. It propagates the rules to get each field's legal range, or finds a contradiction.
 *   3. It decides which quantity is the size of an input, and how large that can be. */
#pragma once

#include "inputs/model/rule.h"

/* Returns false on a contradiction, with an error that quotes a minimal set of the `lines`. */
bool constraints_derive(Arena *arena, Constraints *constraints, const Strings *lines, Error *error);
