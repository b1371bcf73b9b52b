/* Finds what a statement's prose promises about the input beyond its constraints, as in "you may
 * assume that there is a majority". It goes by wording, so its findings are only grounds for doubt:
 * they never make an input illegal, and never change the inputs that are made. */
#pragma once

#include "inputs/constraints.h"

/* The sentences of `statement`, which is Markdown, whose promise no rule stands for. `lines` are
 * those that the constraints were parsed from. */
Strings promises_in_prose(Arena *arena, const Constraints *constraints, const Strings *lines,
                          Text statement);
