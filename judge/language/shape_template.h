/* Writes source code for a shape, such as the class of its nodes, from a template that serves every
 * shape. A template has these blanks:
 *
 *     $node          the name of the node's class in solvers
 *     $shape         the shape's name in signatures and in tables
 *     $row           the shape's index in `shape_table`
 *     $( ... $)      the text between them, once for each link to one node
 *     $[ ... $]      the same, for a link that is a list of nodes
 *     $link, $Link   in such a part, the link's name, as it is or with a capital
 *     $gap           the spaces that line up what follows the name of the link, or else of `val` */
#pragma once

#include "value/shape.h"

char *shape_fill(Arena *arena, const char *template, const Shape *shape);

/* Fills the template once for ListNode and once for TreeNode. */
Text shape_fill_all(Arena *arena, const char *template);

/* Returns the source of the class that the sites supply for the shape. Its template is
 * "language/FOLDER/node.EXTENSION.tmpl", or "nested" in place of "node" for a nested list. */
char *shape_supplied_class(Arena *arena, const char *folder, const char *extension,
                           const Shape *shape);

/* Returns the embedded template "language/PATH". */
const char *shape_template_named(Arena *arena, const char *path);
