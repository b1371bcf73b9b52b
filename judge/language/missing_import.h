/* Reads a failure for an import that found nothing, though the machine of the solver's author may
 * have it: conio.h, a package from pip, a file that was not handed in.
 *
 * Each function is a Language's `missing_import`. */
#pragma once

#include "language/language.h"

Text c_missing_import(Arena *arena, const Source *source, Text failure);
Text python_missing_import(Arena *arena, const Source *source, Text failure);
Text node_missing_import(Arena *arena, const Source *source, Text failure);
Text java_missing_import(Arena *arena, const Source *source, Text failure);
Text rust_missing_import(Arena *arena, const Source *source, Text failure);
Text go_missing_import(Arena *arena, const Source *source, Text failure);
