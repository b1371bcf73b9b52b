/* Shrinking, as in property-based testing. A shrinker lists the legal inputs that are one step
 * smaller than the current one, in a fixed order: first with halves, chunks and single items
 * removed, then with simpler values.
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

/* Gives the next candidate, as generate.h would write it. It is legal, and strictly smaller by
 * input_compare. Returns false when there are no more. */
bool shrinker_next(Shrinker *shrinker, Arena *arena, Text *candidate);

/* Makes a copy of the candidate the current input. It may be any candidate given since the last one
 * was accepted, so a batch can be tried at once. Shrinking resumes at the step that worked, and
 * returns to the earlier stages afterwards. */
void shrinker_accept(Shrinker *shrinker, Text candidate);

/* Negative if `a` is the smaller input: it has fewer items and characters, or as many and simpler
 * values. Zero if neither is smaller. */
int input_compare(const Constraints *constraints, Text a, Text b);
