/* Turns what a solver gave into its answer, and spells that and the expected answer alike.
 *
 * A text case's answer is the program's output as it is. Any other answer is compact JSON: a
 * function's result, the argument that it changed, or an array of a design class's results. */
#pragma once

#include "engine/run/bound_case.h"
#include "engine/run/finding.h"

typedef struct CaseAnswers {
    Text expected; /* empty if the case has none */
    Text actual;   /* empty if the solver gave none */
    Type type;     /* the type to compare them as */
} CaseAnswers;

/* Returns the expected answer and its type, with no actual answer yet. */
CaseAnswers answer_start(Arena *arena, const BoundCase *bound);

/* These fill in `actual`, from a program's output, which a NUL must follow, or from a driver's
 * values. They return AC, or WA if what the solver gave is not an answer at all. */
Finding answer_take_output(Arena *arena, const BoundCase *bound, Text output, CaseAnswers *answers);
Finding answer_take_values(Arena *arena, const BoundCase *bound, const Texts *values,
                           CaseAnswers *answers);

/* Returns the type to compare as, for a declared type. A solver's own types tell how its nodes are
 * spelled, but must not win it a tolerance, so only a problem's signature is followed in full. */
Type answer_compared_type(const Problem *problem, Type declared);

/* Returns checked JSON in the one spelling that its type has. */
Text answer_spell(Arena *arena, Type type, Text value);
