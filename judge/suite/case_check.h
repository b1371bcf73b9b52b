/* Whether a case suits its problem, so that a fault in a file is never taken for a solver's. */
#pragma once

#include "suite/problem.h"

/* The problem has its settings, and the cases that come before this one. */
bool case_check(const Problem *problem, const Case *test, Error *error);
