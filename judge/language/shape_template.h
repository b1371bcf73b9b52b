/* Writes source code for a shape, such as the class of its nodes, from a template that serves every
 * shape. A template has these blanks:
 *
 *     $node          the name of the node's type
 *     $row           the shape's index in `shape_table`
 *     $( ... $)      the text between them, once for each link
 *     $link, $Link   in such a part, the link's name, as it is or with a capital
 *     $gap           the spaces that line up what follows the name of the link, or else of `val` */
#pragma once

#include "value/shape.h"

char *shape_fill(Arena *arena, const char *template, const Shape *shape);

/* Fills the template once for each shape, in the order of the table. */
Text shape_fill_all(Arena *arena, const char *template);

/* Returns the embedded template "language/PATH". */
const char *shape_template_named(Arena *arena, const char *path);
