/* A field is a part of the input that a constraint can name: `n`, `grid`, `grid[i]`, `edges[i][0]`.
 * It is a parameter followed by a path of indexes. Each index is either a constant, which selects a
 * *column*, or the wildcard `[i]`, so one field may match many positions in an input. The fields of
 * a parameter form a tree.
 *
 * Every field has one *quantity*, which is what comparisons are about: the length of a sequence, or
 * the value of a scalar. A character counts as its code point, and a boolean as 0 or 1. */
#pragma once

#include <stdint.h>

#include "inputs/model/range.h"
#include "value/type.h"

enum {
    WILDCARD = -1, /* in a path: `[i]`, as opposed to `[0]` */
    PATH_LIMIT = 8,
    VARIABLE_LIMIT = 64,
};

/* The order matters: scalars come before FIELD_ANY, and sequences after it. */
typedef enum FieldKind {
    FIELD_INTEGER,
    FIELD_REAL,
    FIELD_BOOL,
    FIELD_CHAR,
    FIELD_ANY, /* JSON of no declared type, which is passed along as bytes */
    FIELD_ARRAY,
    FIELD_STRING,
    FIELD_LIST,
    FIELD_LINKED, /* nodes of any shape that is neither a list nor a binary tree */
    FIELD_TREE,
} FieldKind;

typedef struct InputField InputField;
typedef LIST_OF(InputField *) InputFields;
typedef LIST_OF(const struct Rule *) RuleList;

struct InputField {
    InputFields *all; /* Constraints.fields, to which new fields are appended */
    size_t id;        /* its index in that list, and in every array of ranges */
    size_t variable;  /* the index of its root in Constraints.variables */
    const char *name; /* of that root */
    Type type;
    FieldKind kind;
    int depth; /* the length of `path` */
    int path[PATH_LIMIT];
    InputField *parent;

    /* A program's values are named as its format names them: `a_1` is the first item of `a`. */
    bool is_subscripted;
    int first_index[PATH_LIMIT]; /* by level */
    size_t block; /* columns that the format lays side by side have the same number here, or 0 */

    InputField *each;    /* for a sequence, its `[i]`; NULL for a scalar */
    InputFields columns; /* for a sequence, the `[0]`, `[1]`... that some line names */

    /* parse/derive.c fills in the rest after all lines are parsed. */
    InputFields wider;   /* the other fields that cover it */
    RuleList rules;      /* those that mention it or a wider field */
    RuleList item_rules; /* for a sequence, those that compare its items with each other */
    Ranges allowed;      /* the only values that it may take; empty if there is no such list */
    size_t tie;          /* fields that equations tie together have the same number here */
    bool is_tied;        /* another field has the same `tie` */
};

/* The index that each wildcard of a path stands for, by level. */
typedef struct Position {
    size_t at[PATH_LIMIT];
} Position;

/* Creates a field and those of its items. For a parameter, `contents` needs only `all`, `variable`,
 * `name` and `type`. */
InputField *field_add(Arena *arena, InputField contents);
/* Finds or creates the field `sequence[step]`, where `step` is a column or WILDCARD. */
InputField *field_step(Arena *arena, InputField *sequence, int step);

/* The most specific field for an item: its column if there is one, or else `each`. */
InputField *field_item(const InputField *sequence, size_t index);

/* The innermost item: `grid[i][j]` for `grid`. */
InputField *field_leaf(InputField *field);

/* The level of the last wildcard in the path, or -1 if the field matches a single position. */
int field_last_wildcard(const InputField *field);

/* The sequence that the last wildcard indexes: `edges` for `edges[i][0]`. */
InputField *field_indexed_sequence(InputField *field);

/* Whether `wide` matches every position that `narrow` does: `a[i]` covers `a[0]`, and itself. */
bool field_covers(const InputField *wide, const InputField *narrow);

/* The quantities that the field's type can hold. */
Range field_type_range(const InputField *field);

/* Rounds and clamps to what the type can hold. For an integer field, `number` must be whole. */
Number field_nearest(const InputField *field, Number number);

/* Returns `grid[i][j]`, or with a position `grid[2][0]`. A program's are `a_i` and `a_{2,1}`. */
char *field_name(Arena *arena, const InputField *field, const Position *position);
/* Like field_name, but `grid.length` for a sequence. */
char *field_quantity_name(Arena *arena, const InputField *field, const Position *position);
