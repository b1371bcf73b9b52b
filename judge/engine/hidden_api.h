/* Recognizes a solver that fails because it uses what a site supplies for one problem alone. It
 * looks only at failures, so it can never fail a solver that works. */
#pragma once

#include "engine/solver.h"

/* `failure` is a compile error or an exception. Where it says that such a name is missing, the
 * result is the same with an explanation before it; else NULL. */
const char *hidden_api_explain(Arena *arena, const Solver *solver, const char *failure);
