/* From what a solver gave to its answer, and from there to a verdict by comparison. */
#pragma once

#include "engine/run/question.h"
#include "engine/verdict/finding.h"

/* Both answers in one spelling: text, or compact JSON. Long expected JSON keeps its white
 * space until answers_compare. */
typedef struct Answers {
    Text expected; /* empty where the case has none */
    Text actual;   /* empty where the solver gave none */
    Type type;
    FilePart unread; /* a long actual answer, while it is left in the solver's stream */
} Answers;

Answers answers_start(Arena *arena, const Problem *problem, const Plan *plan,
                      const Question *question);

/* These fill in `actual`: from a program's output, which a NUL follows, or from a driver's values.
 * They give AC, or WA where that is no answer at all. */
Finding answers_take_output(Arena *arena, const Question *question, Text output, Answers *answers);
Finding answers_take_values(Arena *arena, const Problem *problem, const Plan *plan,
                            const Question *question, const Texts *values, Answers *answers);

/* False where `unread` must be read whole to tell. Where they differ, `expected` and `actual`
 * become the parts around the place. */
bool answers_compare_unread(Arena *arena, const Problem *problem, const Question *question,
                            Answers *answers, Finding *finding);

/* An expected text that is not in memory yet is read. In both ways of comparing, a difference is
 * UNSURE where the problem has several right answers, unless the signature rules the answer out. */
Finding answers_compare(Arena *arena, const Problem *problem, const Question *question,
                        Answers *answers);

/* Each answer as a checker reads it. They borrow their arguments. */
Content answers_expected(const Question *question, const Answers *answers);
Content answers_actual(const Question *question, const Answers *answers);

/* "call 3, get(1)", for an index from 0. */
const char *call_describe(Arena *arena, const Question *question, size_t index);
