/* Follows a solver's imports into the problem's libraries. What judge supplies and how it links
 * depend on the names that a solver uses and defines, and those of the library files that it
 * imports count as its own. */
#pragma once

#include "language/language.h"

/* Whether one of the libraries has a file that the import may mean. */
bool libraries_have_import(const Libraries *libraries, const Language *language,
                           const char *import);

/* Sets the source's `library_files`, and adds their words and imports to its own. In a language
 * with a `staged_library_folder`, the files become locals instead. */
void source_follow_libraries(Arena *arena, Source *source, const Language *language,
                             const Libraries *libraries);
