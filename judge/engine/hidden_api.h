/* Recognizes a solver that fails because it uses what a site supplies for one problem alone. It
 * looks only at failures, so it can never fail a solver that works. */
#pragma once

#include "engine/finding.h"
#include "engine/solver.h"

/* `failure` is a compile error or an exception. Where it, or the site's comment in the source,
 * shows that such a name is missing, the result is the same with an explanation before it; else
 * NULL. */
const char *hidden_api_explain(Arena *arena, const Solver *solver, const char *failure);

/* A wrong answer becomes a CE where the site's comment shows that the function wants a node for a
 * number, and gets a hint where it names a class of the site's. */
void hidden_api_review(Arena *arena, const Solver *solver, Finding *wrong_answer);
