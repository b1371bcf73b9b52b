/* The glue: the `judge_call` that is compiled after a solver's own text, and calls it as the plan
 * says. The solver's macros are in force there, so it uses the solver's own spelling of types, and
 * otherwise only names that start with judge. */
#pragma once

#include "language/language.h"

void c_add_glue(Buffer *glue, const Job *job);
void cpp_add_glue(Buffer *glue, const Job *job);

/* The statements that call a function in C's way. They are C++ too, where `scope` is what comes
 * before the function's name. */
void c_add_function_call(Buffer *glue, const Plan *plan, const Entry *entry, const char *scope);
