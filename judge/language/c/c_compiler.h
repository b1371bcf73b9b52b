/* gcc and clang: finding one, and the flags that C and C++ are built with. */
#pragma once

#include "language/language.h"

extern const ToolSpec c_compiler;
extern const ToolSpec cpp_compiler;

bool compiler_is_clang(const Tool *compiler);
bool compiler_is_cpp(const Tool *compiler);

/* The start of any command for this job's compiler. */
Strings compiler_command(Arena *arena, const Job *job);

/* The dialect and the optimizer or sanitizers: the flags that a user would want to know of. */
Strings compiler_main_flags(Arena *arena, const Job *job);

/* Adds all that a solver is compiled with, and so a precompiled header too. The problem's flags
 * come last, so that they win. */
void compiler_add_flags(Arena *arena, Strings *command, const Job *job);

bool compiler_warnings_are_errors(const Job *job);

/* Adds the flags of a warning check: the problem's, and none that could change a warning. */
void compiler_add_check_flags(Arena *arena, Strings *command, const Job *job);

/* Has the compiler list the headers that it reads in RECIPE_INPUTS_FILE. */
Strings compiler_environment(Arena *arena, const Job *job);

/* Adds what the runtime is compiled with: none of the problem's flags, and no dialect. */
void compiler_add_runtime_flags(Arena *arena, Strings *command, const Job *job);

/* Adds what follows the inputs of a link. Pruning drops code that nothing calls, and so lets it use
 * names that are not defined. */
void compiler_add_link_flags(Arena *arena, Strings *command, const Job *job, bool must_prune);
