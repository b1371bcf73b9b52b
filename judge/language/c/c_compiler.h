/* Finds gcc or clang, for C or for C++. The tool's fact `dialect` is the flag for the standard that
 * solvers are compiled to. */
#pragma once

#include "language/toolchain.h"

extern const ToolSpec c_compiler;
extern const ToolSpec cpp_compiler;

bool compiler_is_clang(const Tool *compiler);
bool compiler_is_cpp(const Tool *compiler);
