/* The state that the steps of `judge generate` share. generate_cases.h gives their order. */
#pragma once

#include "probe/generate/generate_cases.h"

enum {
    /* A longer input is kept as a recipe, and a longer answer to that is left to the reference. */
    MOST_WRITTEN_BYTES = 2000
};

/* A legal input with the reference's answer. */
typedef struct MadeCase {
    const char *name; /* says what it is there to catch */
    Input input;
    Text answer; /* has no data if an interactor judges it, or if it takes any answer */
    bool takes_any_answer;
    const InputRecipe *recipe; /* NULL for a small input */
    int64_t cpu_us;            /* that the reference took */
} MadeCase;

typedef LIST_OF(MadeCase) MadeCases;

/* Why an input gives no case. */
typedef enum Omission {
    OMISSION_NONE,
    OMISSION_ILLEGAL,
    OMISSION_TOO_SLOW,
    OMISSION_NO_ANSWER,
    OMISSION_BROKEN_TOOL,
} Omission;

typedef struct Generation {
    Arena *arena;
    const GenerateOptions *options;
    GenerateResults *results;
    const char *tool_failure; /* a generator or a validator failed, and nothing can be trusted */

    MadeCases pool; /* from the smallest input to the largest */
    MadeCases small;
    MadeCases largest;
} Generation;

/* pool.c */

/* Has the reference answer the input. `why` gets a clause, unless the input is fit for a case. */
Omission made_case_answer(Arena *arena, const InputSource *source, Runners *reference,
                          MadeCase *made, const char **why);

/* Returns it as the engine takes it. */
Case made_case_test(const Problem *problem, const MadeCase *made);

void generation_fill_pool(Generation *generation);

/* largest_cases.c */

void generation_add_largest(Generation *generation, size_t most);

/* faulty_solvers.c */

/* Adds at most `most` small cases, and fills in the results' mutants and survivors. */
void generation_reject_faulty(Generation *generation, size_t most);

/* generated_file.c */

bool generation_write(Generation *generation, Error *error);

/* parallel.c */

/* Calls `work` for each index on the session's workers, each with an arena of its own that then
 * joins the generation's. It shows progress as so many of the `noun`s. */
void generation_in_parallel(Generation *generation, size_t count, const char *noun,
                            void (*work)(void *context, Arena *arena, size_t index), void *context);
