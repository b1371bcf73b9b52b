/* A case as one solver is asked it: its arguments bound to the solver's parameters, and the bytes
 * that the driver or program reads. Pure. */
#pragma once

#include "suite/problem.h"
#include "value/arguments.h"

typedef struct Question {
    const Problem *problem;
    const Plan *plan;
    const Case *test;
    CaseData data;
    const Entry *entry; /* the function that is called; NULL for a program or a design case */
    const Signature *signature; /* NULL for text, a design case, or a program with no signature */
    Texts arguments;
    Signatures methods; /* of a design case, with its calls */
    Script script;
} Question;

/* It fails where the problem has no signature and the case does not fit the solver's own. */
bool bound_case_make(Arena *arena, const Problem *problem, const Plan *plan, const Case *test,
                     CaseData data, Question *question, Error *error);

/* The solver's standard input. */
Text bound_case_input(Arena *arena, const Question *question);

/* The input as a program reads it, whatever the solver is. */
Text bound_case_program_input(Arena *arena, const Question *question);

/* Adds the arguments as one JSON array, or the text as a JSON string. */
void bound_case_add_json(Buffer *json, const Question *question);

/* The `=` lines that a driver gives for it. */
size_t bound_case_answer_count(const Plan *plan, const Question *question);
