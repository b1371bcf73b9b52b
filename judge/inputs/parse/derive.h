/* What is worked out once, after the lines are read, in this order. */
#pragma once

#include "inputs/model/rule.h"

/* Adds the implied rules, the habits and the caps, and tells each slot and method its rules. */
void derive_rules(Arena *arena, Constraints *constraints);

/* Sets `legal`. On a contradiction, the error quotes as few of the lines as make one. */
bool derive_legal_ranges(Arena *arena, Constraints *constraints, const Strings *lines,
                         Error *error);

/* Sets `usual`, `largest`, `sizes`, `sized` and `defaulted`. */
void derive_sizes(Arena *arena, Constraints *constraints);

/* Where nothing bounds them. */
enum {
    DEFAULT_LENGTH = 10,
    DEFAULT_MAGNITUDE = 20,
    DEFAULT_CALLS = 30,
    DEFAULT_TIMED_SIZE = 100000,
};
