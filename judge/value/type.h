/* The types that a signature can name, and how JSON values are checked against them and spelled
 * in them. Every value here has passed json_check.h. */
#pragma once

#include "base/error.h"
#include "value/shape.h"

typedef enum TypeBase {
    TYPE_ANY, /* any JSON value; also what a solver left undeclared */
    TYPE_VOID,
    TYPE_INT,
    TYPE_LONG,
    TYPE_DOUBLE,
    TYPE_BOOL,
    TYPE_CHAR,
    TYPE_STRING,
    TYPE_NODE,        /* linked nodes of any shape */
    TYPE_UNSUPPORTED, /* declared by a solver, and not made from JSON: an iterator, a callback */
} TypeBase;

/* `int[][]` is TYPE_INT at depth 2. */
typedef struct Type {
    TypeBase base;
    int depth;
    const Shape *shape; /* set for TYPE_NODE alone */
} Type;

/* The type with that row of `shape_table` under so many levels of arrays. */
#define NODE_TYPE(row, depth)                                                                      \
    { TYPE_NODE, depth, &shape_table[row] }

/* Returns the type as a signature spells it. */
char *type_name(Arena *arena, Type type);

bool type_equal(Type a, Type b);

/* Whether it is a shape, or an array of them. */
bool type_has_nodes(Type type);

/* Whether those nodes travel as tables (node_table.h). */
bool type_has_tables(Type type);

/* Whether a solver that declares `declared` can be used for a problem that says `wanted`. It can
 * if the same kind of JSON suits both: any number for another, a string for a char, an int[] for
 * a ListNode, and `any` for everything. Whether a value is in range is not decided here. */
bool type_serves(Type declared, Type wanted);

/* Whether the two have the same shape at the same depth, if either has nodes. `any` agrees with
 * every type that it can hold. */
bool type_nodes_agree(Type a, Type b);

/* Says where and why a value does not have its type. */
typedef struct TypeMismatch {
    Text value;        /* the innermost value at fault */
    const char *path;  /* to it: "" or "[2][0]" */
    const char *cause; /* `must be an int, but it is the string "3"` */
} TypeMismatch;

/* Whether checked JSON has the type. An int may be written `3.0` or `1e3`. A list is an array of
 * ints, and a tree is one in level order, with null gaps; for both, null alone is empty. */
bool type_check(Arena *arena, Type type, Text value, TypeMismatch *mismatch);

/* Does the same for an answer, which some shapes spell in a way of its own. */
bool type_check_answer(Arena *arena, Type type, Text value, TypeMismatch *mismatch);

/* Whether there is at least one value, and each has the type. */
bool type_suits_all(Type type, const Texts *values);

/* Returns the narrowest type that suits all the values, or TYPE_ANY if no one type does. */
Type type_of_values(const Texts *values);

/* Adds a value of the type as compact JSON in the type's own spelling: integers as plain digits,
 * doubles with a point or an exponent, an empty list or tree as `[]`, and a tree without nulls at
 * its end. Whatever does not have the type is added as it is. */
void type_add_normalized(Buffer *buffer, Type type, Text value);
