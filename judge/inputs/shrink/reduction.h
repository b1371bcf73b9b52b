/* One step of shrinking, and what it takes to keep the input legal after it. */
#pragma once

#include "inputs/model/input.h"

typedef enum EditKind {
    EDIT_CUT,      /* takes items out of `sequence`, and out of all that are tied to it */
    EDIT_SIMPLEST, /* sets values, counted through the whole input, to their simplest */
    EDIT_ONE,      /* sets the value at `start` to `to` */
    EDIT_ALIKE,    /* sets all values of the slot's kind that are `from` to `to` */
} EditKind;

typedef struct Edit {
    EditKind kind;
    const Datum *sequence;
    const Slot *slot; /* NULL for a design case's calls */
    size_t start;
    size_t count;
    Number from;
    Number to;
} Edit;

/* A copy with the edit made. */
Datum edit_apply(Arena *arena, const Constraints *constraints, const Datum *input,
                 const Edit *edit);

/* Moves the numbers that lengths or other numbers bound back into their ranges: the n that counts
 * an array, an index into it. False if that cannot help. */
bool edit_mend(Arena *arena, const Constraints *constraints, Datum *input);

/* How far a value is from 0, or a character from 'a'. */
Number value_complexity(const Slot *slot, Number value);

/* The slot's simplest value for `place` 0, the next for 1, and so on; `value` itself if that is no
 * less simple. */
Number simple_value(const Constraints *constraints, const Slot *slot, Number value, size_t place);
