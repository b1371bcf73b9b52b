/* Checks that a case suits its problem, so that a fault in a case file is never blamed on a
 * solver. */
#pragma once

#include "suite/problem.h"

/* The problem must have its settings, and the cases that come before this one. */
bool case_check(const Problem *problem, const Case *test, Error *error);
