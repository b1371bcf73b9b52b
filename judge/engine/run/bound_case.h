/* Binds a case to one solver's plan, and encodes it as the bytes that the solver reads.
 *
 * Binding picks the entry to call and gives each parameter its value, or reads a design case's
 * calls. docs/drivers.md describes what a driver reads. A program reads one JSON value on each
 * line, or a text case's own bytes. */
#pragma once

#include "suite/problem.h"
#include "value/arguments.h"
#include "value/given_nodes.h"

typedef struct BoundCase {
    const Problem *problem;
    const Plan *plan;
    const Case *test;
    CaseData data;
    const Entry *entry; /* the function that is called; NULL for a program or a design case */
    const Signature *signature; /* NULL for text, a design case, or a program with no signature */
    Texts arguments;
    GivenNodes given;   /* set where the plan tracks nodes */
    Signatures methods; /* these two are a design case's */
    CallScript script;
    bool is_dynamic; /* the solver's language is; whoever runs the case sets this */
} BoundCase;

/* It fails if the case does not fit the solver's own parameters, which can happen where the problem
 * has no signature. `bound` then has no signature or script, and the arguments as written. */
bool bound_case_make(Arena *arena, const Problem *problem, const Plan *plan, const Case *test,
                     CaseData data, BoundCase *bound, Error *error);

/* Returns the solver's standard input. */
Text bound_case_input(Arena *arena, const BoundCase *bound);

/* Returns the standard input for the second half of a round trip. */
Text bound_case_inverse_input(Arena *arena, const BoundCase *bound, Text encoded);

/* Returns the input as a program reads it, whatever the solver is. */
Text bound_case_program_input(Arena *arena, const BoundCase *bound);

/* Returns how many values a driver's reply must have. */
size_t bound_case_answer_count(const BoundCase *bound);

/* For a design case's call, counted from 0: its result's type, and words such as "call 3, get(1)".
 */
Type bound_case_call_result(const BoundCase *bound, size_t index);
const char *bound_case_describe_call(Arena *arena, const BoundCase *bound, size_t index);
