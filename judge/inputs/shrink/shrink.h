/* Lists the legal inputs that are one step smaller than a given one, the most promising first:
 * without halves, chunks and single items, then with simpler values. The order is fixed.
 *
 *     Shrinker *shrinker = shrinker_start(arena, constraints, input);
 *     for (Text candidate; shrinker_next(shrinker, scratch, &candidate);) {
 *         if (still_fails(candidate)) {
 *             shrinker_accept(shrinker, candidate);
 *         }
 *     }
 *
 * The loop ends when no single step makes the last accepted input smaller. That can take very many
 * steps for an input that must stay large, so the caller also bounds the work. */
#pragma once

#include "inputs/constraints.h"

typedef struct Shrinker Shrinker;

/* The input is copied. One that does not fit the signature has no candidates. */
Shrinker *shrinker_start(Arena *arena, const Constraints *constraints, Text input);

/* Gives the next candidate, in `arena` and in the form that generate.h gives. It has passed the
 * check, and is strictly smaller by input_compare. False when there are no more. */
bool shrinker_next(Shrinker *shrinker, Arena *arena, Text *candidate);

/* Goes on from a candidate, which is copied. It may be any that was given since the last one was
 * accepted, so a batch can be tried at once. Unlike a new start, this resumes at the kind of step
 * that worked, and comes back to the earlier kinds afterwards. */
void shrinker_accept(Shrinker *shrinker, Text candidate);

/* Less than 0 if `a` is the smaller input: it has fewer items and characters, or as many and
 * simpler values. 0 if neither is. */
int input_compare(const Constraints *constraints, Text a, Text b);
