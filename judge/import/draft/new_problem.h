/* What `judge new` writes: a blank problem, and a starter, which is a solver with an empty body. */
#pragma once

#include "import/draft/draft.h"
#include "suite/suite.h"

/* Returns a draft with the problem's signature and one made-up case, which shows the form of real
 * ones. No starter passes that case, unless the problem has no answer to give. */
Draft new_problem_draft(Arena *arena, const Problem *problem);

/* Returns the language that has most solvers in the suite, among those that the problem allows.
 * Python wins a tie. */
const Language *new_problem_language(const Suite *suite, const Problem *problem);

/* Makes the starter. It is a function or a class if the problem has a signature that the language
 * can declare, and otherwise a program. Adds to `notes` what the user should know about that
 * choice. Fails if the problem allows no such solver. */
bool new_problem_starter(Arena *arena, const Problem *problem, const Language *language,
                         DraftFile *file, Strings *notes, Error *error);
