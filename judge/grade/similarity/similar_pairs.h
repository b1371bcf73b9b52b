/* Finds the pairs of students whose work is most alike. It needs only the results, so it also
 * serves shards once they are merged. */
#pragma once

#include "results/results.h"
#include "suite/suite.h"

/* Adds the starters and the support files of the targets to `given_code`. */
void similar_pairs_note_given_code(Arena *arena, const Suite *suite, const Targets *targets,
                                   Results *results);

/* Sets `similar`, with the closest pair first. */
void similar_pairs_find(Arena *arena, Results *results);
