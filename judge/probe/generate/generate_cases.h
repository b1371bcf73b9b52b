/* `judge generate` makes a small set of cases that is hard to pass by luck, in five steps:
 *
 *     pool.c             The reference answers a series of small inputs, the *pool*.
 *     generate_cases.c   Those at the edges of the constraints are kept, and one for each kind of
 * answer. largest_cases.c    The largest inputs are added. faulty_solvers.c   Each wrong solver,
 * and each mutant of the reference, meets those cases. If it passes them, it meets the pool, and
 * the first input that it fails is shrunk. generated_file.c   The fewest such inputs that reject
 * them all join the rest, and are written.
 *
 * The same seed gives the same cases on any number of threads, unless some solver is near a limit.
 */
#pragma once

#include "probe/input_source.h"
#include "results/generate_results.h"

typedef struct GenerateOptions {
    Session *session;
    const InputSource *source; /* must have no obstacle */
    Task *reference;           /* built, and right on the stored cases */
    SourceFiles wrong_solvers;
    uint64_t seed;
    size_t most_cases;

    /* This is called on the calling thread, with words such as "12/50 mutants". */
    void (*on_progress)(void *context, const char *doing);
    void *context;
} GenerateOptions;

/* Fills in the results, and writes the cases unless those have doubts. Returns false if a tool
 * fails or the file cannot be written. After an interrupt it writes nothing. */
bool generate_cases(Arena *arena, const GenerateOptions *options, GenerateResults *results,
                    CommandFailure *failure);
