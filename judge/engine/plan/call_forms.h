/* Lists the ways to call a function that has optional, keyword-only or variadic parameters.
 *
 * Each way is a *form*: a copy of the function that has exactly one parameter for each argument
 * passed. So the rest of the planner, and the generated glue, see only fixed parameter lists. */
#pragma once

#include "language/plan.h"

typedef LIST_OF(const Function *) FunctionList;

/* Whether it can be called in more than one way. */
bool function_is_flexible(const Function *function);

/* Returns the forms that may take the signature's arguments or, where that is NULL, one of the
 * inputs. A function that is not flexible is its own only form. */
FunctionList call_forms_of(Arena *arena, const Function *function, const Signature *signature,
                           const Texts *inputs);

/* Returns the keys of an input that is an object, and otherwise an empty list. */
Strings input_keys(Arena *arena, Text input);

/* Does what arguments_bind does, for an entry whose signature is the solver's own. */
bool entry_bind(Arena *arena, const Entry *entry, Text input, Texts *arguments, Text *fault,
                Error *error);

/* Whether entry_bind would succeed. */
bool entry_takes(const Entry *entry, Text input);
