/* A whole input in memory is an InputValue: a sequence of calls, each of which is a sequence of
 * arguments. The input of a function is a single call. The `rank` of a call is the index of its
 * method. A program's input is one call, and then one more for each test that it holds. This file
 * converts between that form and the JSON or the text of a case. */
#pragma once

#include "inputs/model/rule.h"
#include "value/arguments.h"

/* The JSON that an input was read from, for pointing into it. `calls` must start out empty. */
typedef struct InputSpans {
    Calls calls; /* the text of each argument */
    Text fault;  /* the part that does not fit the signatures, if reading failed */
} InputSpans;

/* These return false if the JSON does not fit the signatures. */
bool input_read_with_spans(Arena *arena, const Constraints *constraints, Text json,
                           InputValue *input, InputSpans *spans, Error *error);
bool input_read(Arena *arena, const Constraints *constraints, Text json, InputValue *input);

/* Writes compact JSON followed by a NUL: an object with the arguments by name, or the two arrays of
 * a design case. For a program, it writes the text. */
Text input_write(Arena *arena, const Constraints *constraints, const InputValue *input);

const Method *call_method(const Constraints *constraints, const InputValue *call);

/* Adds one call's arguments to the scope. */
void scope_add_call(CallScope *scope, const Constraints *constraints, const InputValue *call);
/* Fills the scope with the constructor's arguments and those of call number `call`. */
void scope_enter(CallScope *scope, const Constraints *constraints, const InputValue *input,
                 size_t call);

/* The input's size, as SizeRange defines it. */
size_t input_measure(const Constraints *constraints, const InputValue *input);
