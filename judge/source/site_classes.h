/* The sites supply the classes `Node` and `NestedInteger`, and what `Node` is differs from problem
 * to problem. Solvers also use both names for classes of their own. So an outline has them as
 * unsupported types until it is settled for one problem. */
#pragma once

#include "source/outline.h"

/* Returns a shape for a word that names such a class, or NULL. For `Node` it is only a stand-in. */
const Shape *site_class_named(Text word);

/* Gives the declaration its type. If that is such a class, it is set aside in `site_type`. */
void site_class_declare(Declared *declared, Type type);

/* Makes `Node` mean the shape `node`, or nothing with NULL, and `NestedInteger` its own shape if
 * `has_nested`. An outline may be settled again. */
void site_classes_settle(Outline *outline, const Shape *node, bool has_nested);

/* Returns the one shape that a file's `Node` can be, or NULL. The file must leave the class to the
 * site, and name the links of one shape and of no other. */
const Shape *site_class_certain_node(const Outline *outline);
