/* Reads the arguments that a user types for a function, or pastes from a statement: `nums=[1,2]`,
 * `nums = [1,2], k = 3`, or values in order.
 *
 * A shell removes the quotes from `s="123"`. So a word needs no quotes to be a string, and a
 * parameter that is declared as a string takes whatever was typed. */
#pragma once

#include "base/string_list.h"
#include "value/signature.h"

/* Sets `input` to checked JSON, as a case would hold it. `signature` only tells which parameters
 * are strings, and may be NULL. */
bool typed_input_read(Arena *arena, const Strings *words, const Signature *signature, Text *input,
                      Error *error);

/* Reads one value of the type in the same way. */
bool typed_value_read(Arena *arena, const char *word, Type type, Text *value, Error *error);

bool typed_input_names_a_parameter(const Signature *signature, const char *name);
