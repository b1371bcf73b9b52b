/* A whole input in memory: a sequence of calls, each a sequence of arguments. A function's input is
 * one call. A call's rank is the index of its method. */
#pragma once

#include "inputs/model/rule.h"
#include "value/arguments.h"

/* False, with the cause, if the JSON does not fit the signatures. `calls` gets each argument's
 * text, and `fault` the part to point at. */
bool input_read_noting(Arena *arena, const Constraints *constraints, Text json, Datum *input,
                       Calls *calls, Text *fault, Error *error);
bool input_read(Arena *arena, const Constraints *constraints, Text json, Datum *input);

/* In the form that generate.h gives. */
Text input_write(Arena *arena, const Constraints *constraints, const Datum *input);

const Method *call_method(const Constraints *constraints, const Datum *call);

/* Puts the call's arguments in force, beside the constructor's. */
void scope_enter(Scope *scope, const Constraints *constraints, const Datum *input, size_t call);

/* As generate.h defines it. */
size_t input_measure(const Constraints *constraints, const Datum *input);

/* Where an input breaks a rule. */
typedef struct Breach {
    const Rule *rule;
    size_t call;
    Position position;
    Position earlier; /* of the value that is repeated, or out of order with this one */
} Breach;

bool input_is_legal(const Constraints *constraints, const Datum *input, Breach *breach);
