/* Whether a file's top-level code makes it a program. Code that only prepares for a function, by
 * filling a table or raising the recursion limit, does not. */
#pragma once

#include "source/reader.h"

/* For after the outline's functions are known. */
bool script_is_program(Reader *reader);
