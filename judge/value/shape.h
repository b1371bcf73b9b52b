/* A shape is a kind of linked node that a signature can name, such as ListNode. Each is one row of
 * the table `shape_table`, and everything else asks the row: the type checker, the readers of
 * source, the starters, the classes that are supplied to a solver, and the drivers.
 *
 * Every node has an int in the field `val`, and links to other nodes of its own type. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"

struct NodeTable;

enum {
    SHAPE_MOST_LINKS = 4
};

typedef struct Shape {
    const char *name;                    /* of the node's type, in signatures and in solvers */
    const char *links[SHAPE_MOST_LINKS]; /* the fields' names, in the constructor's order */
    size_t link_count;
    bool is_boxed; /* Rust links its nodes by Box, and not by Rc<RefCell<>> */

    /* How it is spelled in JSON. `read_json` fills an empty table from a checked array, and fails
     * if that is no such spelling. `write_json` stops and fails as node_table_decode does. */
    bool (*read_json)(Arena *arena, Text array, struct NodeTable *table);
    bool (*write_json)(Buffer *json, const struct NodeTable *table, size_t most_bytes,
                       Error *error);
    bool has_gaps; /* a null in the array is a link to no node */

    /* For messages. */
    const char *noun;        /* "list", for "the list has a cycle" */
    const char *description; /* "a linked list", for "the node of a linked list" */
    const char *spelling;    /* "an array of ints", for "must be a ListNode (an array of ints)" */

    /* What shows that a parameter with no declared type has this shape: it is used with the member
     * `clue`, or it has one of the usual names and its file uses that member. This applies in
     * every problem, so no two rows may share a clue or a usual name. */
    const char *clue;        /* with its dot: ".next" */
    const char *usual_names; /* separated by spaces */

    const char *samples[2]; /* two different values, for the case in a new problem */
} Shape;

/* The rows that some rules name, such as those that guess a type from a statement. */
enum {
    SHAPE_LIST,
    SHAPE_TREE,
};

/* The table ends with a row that has no name. Where a solver's class has the fields of several
 * rows, the last of them is its shape. */
extern const Shape shape_table[];

#define FOR_EACH_SHAPE(shape) for (const Shape *shape = shape_table; shape->name; shape++)

/* Returns NULL if no shape has that name. */
const Shape *shape_named(Text name);

/* Returns "ListNode and TreeNode", for a message. */
const char *shape_list_names(Arena *arena);
