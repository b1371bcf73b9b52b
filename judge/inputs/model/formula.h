/* Arithmetic on the quantities of slots: one side of a comparison. */
#pragma once

#include "inputs/model/input_value.h"

typedef enum FormulaKind {
    FORMULA_NUMBER,
    FORMULA_NAME,     /* a word with no meaning so far; never part of a rule */
    FORMULA_INDEX,    /* the `i` of `a[i] != i` */
    FORMULA_QUANTITY, /* of the slot */
    FORMULA_SEQUENCE, /* all of the slot, as in `s != t` */
    FORMULA_SUM,      /* of the quantity, over all the slot's places */
    FORMULA_ADD,
    FORMULA_SUBTRACT,
    FORMULA_MULTIPLY,
    FORMULA_DIVIDE,
    FORMULA_POWER,
    FORMULA_MIN,
    FORMULA_MAX,
    FORMULA_FLOOR, /* this and the next have only `left` */
    FORMULA_ABS,
} FormulaKind;

typedef struct Formula {
    Number number;
    FormulaKind kind;
    bool is_character; /* a number written as 'a' */
    Text name;         /* also of a formula that a line has named */
    Slot *slot;
    char letters[PATH_LIMIT]; /* how the line calls each `[i]` of the slot; 0 for no name */
    int offset;               /* the 1 of `a[i + 1]` */
    int level;                /* which index of the position */
    size_t operations;        /* in all of it */
    const struct Formula *left;
    const struct Formula *right;
} Formula;

typedef LIST_OF(const Formula *) Formulas;

const Formula *formula_new(Arena *arena, Formula fields);
const Formula *formula_number(Arena *arena, Number number);
const Formula *formula_quantity(Arena *arena, Slot *slot);

/* Works out constants at once. NULL if an operand that it needs is NULL, or if the result is too
 * large: a constant that is not finite, or a formula of very many parts. */
const Formula *formula_apply(Arena *arena, FormulaKind kind, const Formula *left,
                             const Formula *right);

/* Adds all the parts that have no operands. */
void formula_leaves(Arena *arena, const Formula *formula, Formulas *leaves);

/* NaN if one of its places is not there. */
Number formula_value(const Formula *formula, const Scope *scope, const Position *position);

/* What is known of the quantities, the most exact first. */
typedef struct Knowledge {
    const Slot *trial; /* a slot that is supposed to lie in `trial_range`; may be NULL */
    Range trial_range;
    const Scope *scope; /* the values made so far, and where; both may be NULL */
    const Position *position;
    const Range *ranges; /* by slot */
} Knowledge;

/* A range that holds every value that the formula may take. */
Range formula_range(const Formula *formula, const Knowledge *knowledge);
