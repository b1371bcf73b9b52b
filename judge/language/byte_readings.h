/* A byte type, such as Rust's u8 or Go's byte and rune, is a number in one problem and a
 * character in another. So a function that has such types can be read as several signatures. */
#pragma once

#include "language/plan.h"

/* Returns the function as declared, and then with each subset of its byte types read the other
 * way. `byte_types` has their names, and ends with NULL. */
Readings byte_type_readings(Arena *arena, const Function *function, const char *const *byte_types);

/* Returns whether the bytes in an entry's result, or in one of its arguments, are sent as
 * characters. `argument` is NO_ARGUMENT for the result. */
bool sends_characters(const Entry *entry, int argument);
