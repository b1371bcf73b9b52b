/* Reads the lines of an input format into a tree, in which each ellipsis and the items around it
 * have become a repeat:
 *
 *     N Q                    N, Q, end of line
 *     a_1 ... a_N            repeat from 1 to N (a), end of line
 *     l_1 r_1                repeat from 1 to Q (l, r, end of line)
 *     ...
 *     l_Q r_Q
 *
 * A repeat uses up the last subscript of every name in it. Each line is folded first, and then the
 * lines, by the same rule. The tree has no types yet: parse_layout.c gives it those. */
#pragma once

#include "base/error.h"
#include "base/string_list.h"

typedef enum LayoutKind {
    LAYOUT_NAME,
    LAYOUT_ELLIPSIS,
    LAYOUT_REPEAT,
    LAYOUT_LINE,
} LayoutKind;

typedef LIST_OF(struct LayoutNode) LayoutNodes;

typedef struct LayoutNode {
    LayoutKind kind;
    const char *line; /* that it comes from, as written */
    const char *name;
    Texts subscripts; /* those that no repeat has used */
    bool is_joined;   /* no space comes before it; for a repeat, none is between its items */

    LayoutNodes nodes; /* of a repeat or a line */
    int first;         /* a repeat's indexes run from `first` to `last` */
    const char *last;  /* may have the subscript `i`, for the index of the repeat around it */
} LayoutNode;

/* On failure the error quotes the line, and has no place. */
bool layout_read(Arena *arena, const Strings *lines, LayoutNodes *nodes, Error *error);

/* Whether it is a name that stands for a whole test, as `case` does. */
bool layout_names_a_test(Text name);
