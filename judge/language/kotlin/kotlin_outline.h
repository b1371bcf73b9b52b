/* Reads the declarations of a Kotlin file. */
#pragma once

#include "source/outline.h"

/* The outline's `package_end` is where the first import or declaration starts. Its `main_class` is
 * set only if the `main` is in a class or an object, and there is none outside them. */
OutlineReader kotlin_read_declarations;

/* Returns the name of the class that holds the functions which are outside any class. */
const char *kotlin_file_class(Arena *arena, const char *file_name, Text text);
