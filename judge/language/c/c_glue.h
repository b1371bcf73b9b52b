/* The glue is generated code: a function `judge_call` that calls the solver as the plan says. It is
 * compiled after the solver's own text, where the solver's macros are in force. So it uses the
 * solver's own spelling of types, and otherwise only names that start with "judge". */
#pragma once

#include "language/language.h"

void c_add_glue(Buffer *glue, const Job *job);
void cpp_add_glue(Buffer *glue, const Job *job);

/* Adds the statements that call a function by C's conventions. They are valid C++ too, where
 * `scope` is what comes before the function's name. */
void c_add_function_call(Buffer *glue, const Plan *plan, const Entry *entry, const char *scope);
