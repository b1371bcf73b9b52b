/* Reads the declarations of C, C++ and Java, in which the name stands inside or after its
 * type. */
#pragma once

#include "source/reader.h"

/* Returns the name in a declaration with no initializer, or NULL. `has_type` is false for a
 * declarator that follows a comma, as `*b` does in `int a, *b`. */
const Token *declarator_name(Span declaration, bool has_type);

/* Adds a parameter to the function. `parameter` includes its default, if it has one. */
void declarator_add_parameter(Reader *reader, Definition *function, Span parameter);
