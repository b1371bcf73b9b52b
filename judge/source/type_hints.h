/* A Python or JavaScript function may show types that it does not declare: in the comment that
 * the sites put on it, or by using an argument as a node. Nothing enforces such hints, so they
 * are only for problems with no signature.
 *
 * Only the hints that change a call are taken: those of nodes, and of a result of nothing. */
#pragma once

#include "source/outline.h"

/* Replaces the outline's undeclared types with those that the hints show. */
void type_hints_apply(Arena *arena, Text text, Outline *outline);
