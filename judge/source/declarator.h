/* Declarations in the manner of C, where the name stands inside or after its type. Java's are so
 * too. */
#pragma once

#include "source/reader.h"

/* The name in a declaration with no initializer, or NULL. `has_type` is false for a declarator that
 * follows a comma, as `*b` does in `int a, *b`. */
const Token *c_declarator_name(Span declaration, bool has_type);

/* One parameter, with its default if it has one. */
void c_declarator_add_parameter(Reader *reader, Definition *function, Span parameter);
