/* The half of `judge check` that looks at the cases, and runs no solver. */
#pragma once

#include "engine/session.h"
#include "results/check_results.h"

/* Holds each case to the constraints and the validator, finds duplicates and bounds that no case
 * reaches, and tries the generator. False where the problem's files are at fault; the error is then
 * in `arena`, as the remarks are. */
bool check_cases(Arena *arena, const Suite *suite, const Target *target,
                 const EngineOptions *options, Checkup *checkup, LoadError *error);
