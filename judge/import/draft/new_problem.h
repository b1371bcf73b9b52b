/* The starter that suits a problem. */
#pragma once

#include "import/draft/draft.h"
#include "suite/suite.h"

/* Of the languages that the problem allows, the one with most solvers in the suite; with none,
 * Python if it can be. */
const Language *usual_language(const Suite *suite, const Problem *problem);

/* A function or a class where the problem has a signature and the language can declare it, and
 * else a program. `notes` gets what the user should know of that choice. */
bool first_solver(Arena *arena, const Problem *problem, const Language *language, DraftFile *file,
                  Strings *notes, Error *error);
