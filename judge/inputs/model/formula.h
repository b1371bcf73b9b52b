/* A formula is one side of a comparison: a tree of arithmetic whose leaves are constants and
 * fields. It can be evaluated exactly on an input, or with interval arithmetic on the ranges of its
 * fields. */
#pragma once

#include "inputs/model/input_value.h"

typedef enum FormulaKind {
    FORMULA_NUMBER,
    FORMULA_NAME,     /* a name that is not defined yet; only the parser sees these */
    FORMULA_INDEX,    /* the `i` of `a[i] != i` */
    FORMULA_QUANTITY, /* the field's value, or its length */
    FORMULA_SEQUENCE, /* a sequence as a whole, as in `s != t` */
    FORMULA_ELEMENT,  /* the field's quantity at computed `indexes`, as in `grid[m - 1][j]` */

    /* An aggregate is one number for all the positions of its field. */
    FORMULA_SUM,
    FORMULA_COUNT,     /* how many of the values are in `set` */
    FORMULA_DIFFERENT, /* how many different values there are */
    FORMULA_LARGEST,
    FORMULA_WORDS, /* how many words a string has */
    FORMULA_DEPTH, /* of the deepest tree */

    FORMULA_ADD,
    FORMULA_SUBTRACT,
    FORMULA_MULTIPLY,
    FORMULA_DIVIDE,
    FORMULA_POWER,
    FORMULA_MIN,
    FORMULA_MAX,
    FORMULA_REMAINDER,
    FORMULA_FLOOR, /* this and those below have only `left` */
    FORMULA_ABS,
    FORMULA_FACTORIAL,
    FORMULA_MEMBER, /* 1 if `left` is in `set`, and otherwise 0 */
} FormulaKind;

typedef struct Formula {
    Number number;
    FormulaKind kind;
    bool is_character; /* a number written as 'a' */
    Text name;         /* for FORMULA_NAME, or the name that a line defined as this formula */
    InputField *field;
    char letters[PATH_LIMIT]; /* the letter that the line uses for each wildcard, or 0 */
    int offset;               /* the 1 of `a[i + 1]` */
    int level;                /* for FORMULA_INDEX, which index of the position it is */
    const struct Formula *indexes[PATH_LIMIT]; /* as the line writes them; NULL where it does not */
    bool is_computed; /* some index is neither a column nor a letter of its own */
    Ranges set;
    size_t operations; /* the number of operators in the whole tree */
    const struct Formula *left;
    const struct Formula *right;
} Formula;

typedef LIST_OF(const Formula *) Formulas;

const Formula *formula_new(Arena *arena, Formula contents);
const Formula *formula_number(Arena *arena, Number number);
const Formula *formula_quantity(Arena *arena, InputField *field);

/* The field as a whole: FORMULA_SEQUENCE for a sequence, and FORMULA_QUANTITY for a scalar. */
const Formula *formula_of_field(Arena *arena, InputField *field);

/* Applies an operator, and folds constants. Returns NULL if an operand that it needs is NULL, if a
 * constant overflows, or if the tree has too many operators. */
const Formula *formula_apply(Arena *arena, FormulaKind kind, const Formula *left,
                             const Formula *right);

/* Returns a FORMULA_MEMBER. */
const Formula *formula_member(Arena *arena, const Formula *value, Ranges set);

bool formula_is_aggregate(const Formula *formula);

/* Lists the leaves of `left`, and then those of `right`, which may be NULL. The leaves of an
 * element's indexes follow that element. */
Formulas formula_leaves(Arena *arena, const Formula *left, const Formula *right);

/* Finds the value that a quantity, a sequence or an element stands for, and its own position.
 * Returns NULL if there is none. */
InputValue *formula_find(const Formula *leaf, const CallScope *scope, const Position *position,
                         Position *found);

/* Returns NaN if one of its fields has no value at that position. */
Number formula_value(const Formula *formula, const CallScope *scope, const Position *position);

/* What is known about the fields' quantities. The first source that has a field is used. */
typedef struct KnownRanges {
    const InputField *trial; /* a field that is assumed to lie in `trial_range`; may be NULL */
    Range trial_range;
    const CallScope *scope; /* the values generated so far, read at `position`; may be NULL */
    const Position *position;
    const Range *ranges; /* indexed by field id */
} KnownRanges;

/* Returns a range that contains every value that the formula can take. It may be wider. */
Range formula_range(const Formula *formula, const KnownRanges *known);
