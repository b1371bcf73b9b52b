/* A *work* is one student's source for one problem, with the fingerprints that count: those that
 * are neither in the code that the class was given, nor in most of the class's work. */
#pragma once

#include "grade/similarity/fingerprints.h"
#include "results/results.h"

typedef struct Work {
    const Run *run;
    LIST_OF(size_t) postings; /* one for each hash that counts, in the order of the hashes */
} Work;

/* Says that a work has a hash. */
typedef struct Posting {
    uint64_t hash;
    uint32_t work;
    uint32_t holders; /* how many works have the hash */
} Posting;

typedef struct Works {
    LIST_OF(Work) all;
    LIST_OF(Posting) postings; /* sorted by hash, and then by work */
} Works;

Works works_of(Arena *arena, const Results *results, const char *problem);

/* Returns the share, from 0 to 1, of the smaller work's fingerprints that the other has too. */
double works_share(const Works *works, const Work *a, const Work *b);

/* Returns the runs of lines of `own` that have a counted fingerprint in common with `other`. */
LineRanges works_shared_lines(Arena *arena, const Works *works, const Work *own, const Work *other);
