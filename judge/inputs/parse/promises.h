/* Finds promises about the input that a statement makes in its prose and not in its constraints,
 * such as "you may assume that a majority exists". It only matches wording, so a finding merely
 * makes a stress result UNSURE. It never makes an input illegal, and never changes what is
 * generated. */
#pragma once

#include "inputs/constraints.h"

/* Lists the sentences of the Markdown `statement` that make a promise which no rule enforces.
 * `lines` are the lines that the constraints were parsed from. */
Strings promises_in_prose(Arena *arena, const Constraints *constraints, const Strings *lines,
                          Text statement);
