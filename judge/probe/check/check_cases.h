/* The half of `judge check` that looks at the cases, and judges no solver. */
#pragma once

#include "engine/session.h"
#include "results/check_results.h"

/* Validates each case, finds duplicates and bounds that no case reaches, and tries the generator.
 * Returns false if the problem's files cannot be loaded. The error and the remarks are in
 * `arena`. */
bool check_cases(Arena *arena, const Suite *suite, const Target *target,
                 const EngineOptions *options, CheckedProblem *checked, LoadError *error);
