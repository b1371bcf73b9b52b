/* The results of `judge generate`, and their JSON form. Messages are printable. */
#pragma once

#include <stdint.h>

#include "base/string_list.h"

/* A mutant of the reference that passes every case. */
typedef struct Survivor {
    size_t line;
    const char *change;
} Survivor;

typedef struct GenerateResults {
    const char *problem;
    const char *reference;
    uint64_t seed;
    const char *error; /* why nothing was done, or NULL */
    bool was_interrupted;
    Strings doubts; /* why an input might be illegal; with any, nothing is written */
    Strings warnings;

    const char *file; /* relative to the suite; NULL if it was not written */
    Strings names;    /* of the cases in it */
    size_t mutants;   /* that were built */
    size_t killed;
    LIST_OF(Survivor) survivors;
    Strings unrejected; /* solvers in wrong/ */
} GenerateResults;

void generate_results_write_json(Buffer *buffer, const GenerateResults *results);
