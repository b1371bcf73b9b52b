/* The error for a batch that has several readings. It gives the --layout of each, with the students
 * that it would find. Both functions return false. */
#pragma once

#include "grade/submissions/batch.h"

/* The students may be at any depth from the first to the last. */
bool layout_doubt_depths(const Batch *batch, int first_depth, int last_depth);

/* The items of `level` are students, but those named in `doubted` may hold students instead. */
bool layout_doubt_mixture(const Batch *batch, const Level *level, const Strings *doubted);
