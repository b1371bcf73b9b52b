/* Makes the inputs of the cases that have a recipe, when their problem is loaded.
 *
 * The input must have the digest that its recipe names, or the stored answer would not be its own.
 * If it has another and the constraints have not changed, then this version of judge samples in
 * another way. The new input is as legal as the old, so the case stays, and the reference answers
 * it. */
#pragma once

#include "engine/loaded_problem.h"

/* The problem's generator must be built if a recipe names it. */
bool recipe_inputs_make(LoadedProblem *loaded, Error *error);
