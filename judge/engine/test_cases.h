/* Makes a case of each of a problem's Python tests, from the list that their build left. */
#pragma once

#include "engine/loaded_problem.h"

/* It does nothing if the problem has no tests. If they did not build, they get one case, so that
 * each solver has a run that says why. */
bool test_cases_make(LoadedProblem *loaded, Error *error);
