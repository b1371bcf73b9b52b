/* The file that `judge generate` writes has digests of the constraints and the reference that it
 * was made with. If either has changed since, its cases are held to the new one before any use. */
#pragma once

#include "engine/loaded_problem.h"

/* Fails for a generated input that the constraints no longer allow. */
bool stale_cases_check_inputs(LoadedProblem *loaded, Error *error);

bool stale_cases_have_old_reference(const Problem *problem);

/* Fails for a chosen, generated case whose answer the loaded reference contradicts. */
bool stale_cases_check_answers(LoadedProblem *loaded, Error *error);
