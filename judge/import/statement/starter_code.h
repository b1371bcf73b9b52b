/* Makes a guessed signature exact by what code declares: a solver, or a site's starter code. */
#pragma once

#include "engine/plan/fit.h"
#include "import/statement/signature_inference.h"

/* The function, or the class's members, that would be called for the examples. */
typedef struct Declarations {
    const Language *language;
    Entries entries; /* none where no code fits */
} Declarations;

/* From the file `solver` if it is not NULL and fits, and else from code in the page. */
Declarations declarations_find(const Study *study, const char *solver);

/* The values that the examples give each parameter, and the results. */
typedef struct Evidence {
    LIST_OF(Texts) arguments;
    Texts results;
} Evidence;

/* Takes each declared type that suits the values and says more than the guess, and the declared
 * names for parameters that have none. `language` is NULL for a statement's own declaration. */
void signature_follow(const Study *study, Signature *signature, const Signature *declared,
                      const Language *language, const Evidence *evidence);

/* Whether problem.json can hold it. */
bool signature_is_writable(Arena *arena, const Signature *signature);

void function_signature_follow(Study *study, const Declarations *code);

/* Leaves out the examples whose calls do not fit. */
void design_signatures_guess(Study *study, const Declarations *code);
