/* From what a solver gave to its answer, and from there to a verdict by comparison. */
#pragma once

#include "engine/run/bound_case.h"
#include "engine/run/finding.h"

/* Both answers in one spelling: text, or compact JSON. */
typedef struct Answers {
    Text expected; /* empty where the case has none */
    Text actual;   /* empty where the solver gave none */
    Type type;
} Answers;

Answers answers_start(Arena *arena, const Problem *problem, const Plan *plan,
                      const Question *question);

/* These fill in `actual`: from a program's output, which a NUL follows, or from a driver's values.
 * They give AC, or WA where that is no answer at all. */
Finding answers_take_output(Arena *arena, const Question *question, Text output, Answers *answers);
Finding answers_take_values(Arena *arena, const Problem *problem, const Plan *plan,
                            const Question *question, const Texts *values, Answers *answers);

/* A difference is UNSURE where the problem has several right answers, unless the signature rules
 * the answer out. */
Finding answers_compare(Arena *arena, const Problem *problem, const Question *question,
                        const Answers *answers);

/* "call 3, get(1)", for an index from 0. */
const char *call_describe(Arena *arena, const Question *question, size_t index);
