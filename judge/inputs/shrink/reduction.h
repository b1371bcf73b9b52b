/* A reduction is one change that makes an input smaller. Applying one may break a rule that relates
 * two fields, such as `k <= nums.length`, and the result can then be repaired. */
#pragma once

#include "inputs/model/input.h"

typedef enum ReductionKind {
    REDUCE_CUT,      /* removes items from `sequence`, and from every sequence tied to it */
    REDUCE_SIMPLEST, /* sets a run of scalars to their simplest values */
    REDUCE_ONE,      /* sets one scalar to `to` */
    REDUCE_EQUAL,    /* sets every scalar that has the field's kind and equals `from` to `to` */
} ReductionKind;

typedef struct Reduction {
    ReductionKind kind;
    const InputValue *sequence;
    const InputField *field; /* NULL for a design case's calls */
    size_t start; /* the first item to cut, or the first scalar, counted through the whole input */
    size_t count;
    Number from;
    Number to;
} Reduction;

/* Returns a reduced copy of the input. */
InputValue reduction_apply(Arena *arena, const Constraints *constraints, const InputValue *input,
                           const Reduction *reduction);

/* Clamps scalars back into the ranges that the current lengths leave them, such as an n that counts
 * an array or an index into it. Returns false if that cannot make the input legal. */
bool reduction_repair(Arena *arena, const Constraints *constraints, InputValue *input);

/* How far a value is from 0, or a character from 'a'. */
Number field_complexity(const InputField *field, Number value);

/* The field's simplest legal value if `place` is 0, the next simplest if it is 1, and so on.
 * Returns `value` itself if that is at least as simple. */
Number field_simple_value(const Constraints *constraints, const InputField *field, Number value,
                          size_t place);
