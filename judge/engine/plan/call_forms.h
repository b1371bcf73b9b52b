/* The ways to call a function that has optional, keyword-only or variadic parameters. Pure.
 *
 * Each way is a *form*: a copy of the function that has exactly one parameter for each argument
 * passed. So the rest of the planner, and the glue, see only functions of a fixed length. */
#pragma once

#include "language/plan.h"

typedef LIST_OF(const Function *) Forms;

/* Whether it can be called in more than one way. */
bool function_is_flexible(const Function *function);

/* The forms that may take the signature's arguments, or with none, one of the inputs. A function
 * that is not flexible is its own only form. */
Forms forms_of(Arena *arena, const Function *function, const Signature *signature,
               const Texts *inputs);

/* arguments_bind, for an entry whose signature is the solver's own. */
bool entry_bind(Arena *arena, const Entry *entry, Text input, Texts *arguments, Text *fault,
                Error *error);

bool entry_takes(const Entry *entry, Text input);
