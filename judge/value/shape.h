/* A shape is a kind of linked node that a signature can name, such as ListNode. Each is one row of
 * the table `shape_table`, and everything else asks the row: the type checker, the readers of
 * source, the starters, the classes that are supplied to a solver, and the drivers.
 *
 * A node has an int in the field `val`, and links to other nodes of its own type. ListNode and
 * TreeNode are the *common* shapes, which any solver may name. The sites call the class of nearly
 * every other shape `Node`, so only the problem can say which row that name means. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"

struct NodeTable;

enum {
    SHAPE_MOST_LINKS = 4
};

typedef struct Shape {
    const char *name;                    /* in signatures, and in the tag of a table */
    const char *class_name;              /* in solvers */
    const char *links[SHAPE_MOST_LINKS]; /* the fields' names, in the constructor's order */
    size_t link_count;
    bool has_link_list; /* its one link is a list of any number of nodes */
    bool is_nested;     /* it is an int or an array of its own kind, and travels as plain JSON */
    bool is_boxed;      /* Rust links its nodes by Box, and not by Rc<RefCell<>> */

    /* How it is spelled in JSON. `read_json` fills an empty table from a checked array, and fails
     * if that is no such spelling. `write_json` stops and fails as node_table_decode does. */
    bool (*read_json)(Arena *arena, Text array, struct NodeTable *table);
    bool (*write_json)(Buffer *json, const struct NodeTable *table, size_t most_bytes,
                       Error *error);
    /* Where several spellings are the same answer, this returns the one that is compared. */
    Text (*canonical_json)(Arena *arena, Text array);
    bool has_gaps;       /* the array may have nulls, and those at its end mean nothing */
    bool has_own_answer; /* an answer is spelled in another way than an input */
    const struct Shape *input_like; /* the common shape that has the same inputs, or NULL */

    /* For messages. */
    const char *noun;        /* "list", for "the list has a cycle" */
    const char *description; /* "a linked list", for "the node of a linked list" */
    const char *spelling;    /* "an array of ints", for "must be a ListNode (an array of ints)" */

    /* What shows that a parameter with no declared type has a common shape: it is used with the
     * member `clue`, or it has one of the usual names and its file uses that member. This applies
     * in every problem, so no two rows may share a clue or a usual name. */
    const char *clue;        /* with its dot: ".next" */
    const char *usual_names; /* separated by spaces */

    const char *samples[2]; /* an input and another answer, for the case in a new problem */
} Shape;

enum {
    SHAPE_LIST,
    SHAPE_TREE,
    COMMON_SHAPE_COUNT,
    SHAPE_NARY = COMMON_SHAPE_COUNT,
    SHAPE_GRAPH,
    SHAPE_RANDOM_LIST,
    SHAPE_NEXT_TREE,
    SHAPE_PARENT_TREE,
    SHAPE_DOUBLY_LIST,
    SHAPE_MULTILEVEL_LIST,
    SHAPE_CIRCULAR_LIST,
    SHAPE_RING_TREE,
    SHAPE_NESTED,
};

/* The table ends with a row that has no name. Where a solver's class has the fields of several
 * rows, the last of them is its shape. */
extern const Shape shape_table[];

/* The first visits the common shapes, and the second every row. */
#define FOR_EACH_SHAPE(shape)                                                                      \
    for (const Shape *shape = shape_table; shape_is_common(shape); shape++)
#define FOR_ALL_SHAPES(shape) for (const Shape *shape = shape_table; shape->name; shape++)

static inline bool shape_is_common(const Shape *shape) {
    return shape < shape_table + COMMON_SHAPE_COUNT;
}

/* Whether solvers call its class `Node`. It is false for NULL. */
static inline bool shape_is_site_node(const Shape *shape) {
    return shape && !shape_is_common(shape) && !shape->is_nested;
}

/* Returns NULL if no shape has that name in signatures. */
const Shape *shape_named(Text name);

/* Returns the shape that a class of this name has in any problem, or NULL, as for `Node`. */
const Shape *shape_of_class(Text class_name);

/* Returns the names of the shapes that solvers call `Node`, for a message. */
const char *shape_list_site_nodes(Arena *arena);
