/* Finds the constant bounds in the constraints that no case reaches, for `judge check`. */
#pragma once

#include "inputs/constraints.h"

typedef struct Coverage Coverage;

typedef struct MissedBound {
    const char *quantity; /* `nums.length`, `nums[i]` */
    bool is_upper;
    const char *bound;   /* `1000` */
    const char *nearest; /* the closest that a case comes; NULL if none has such a value */
    const char *line;    /* the line that sets the bound, as written */
} MissedBound;

typedef LIST_OF(MissedBound) MissedBounds;

Coverage *coverage_start(Arena *arena, const Constraints *constraints);

/* An input that does not fit the signature is ignored. */
void coverage_add(Coverage *coverage, Text input);

/* Lists the missed bounds in the order of the parameters. */
MissedBounds coverage_missed(Arena *arena, const Coverage *coverage);
