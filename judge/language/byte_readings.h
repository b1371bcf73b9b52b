/* Rust's u8, and Go's byte and rune, are numbers to one problem and characters to another. */
#pragma once

#include "language/plan.h"

/* The function as declared, then with each choice of its codes read the other way. `code_types`
 * names the types that are codes, and ends with NULL. */
Readings code_readings(Arena *arena, const Function *function, const char *const *code_types);

/* Whether the codes in an entry's result, or in one of its arguments, are sent as characters.
 * `argument` is NO_ARGUMENT for the result. */
bool sends_characters(const Entry *entry, int argument);
