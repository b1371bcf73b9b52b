/* Judges the candidates of a class in rounds: first all but the reserves, and then the reserves
 * that could still change a grade. After each, the cases that a busy machine may have failed are
 * run again, one at a time. */
#pragma once

#include "grade/grading.h"

/* Each problem with all the candidates of all the students as its solvers. */
Targets rounds_all_targets(const Grading *grading, const Class *class);

/* Gives each candidate that it judges its run, and returns results that have no runs. A problem
 * that does not load is among their errors. It stops at an interrupt, or if a run cannot be saved.
 */
Results rounds_judge(Grading *grading, const Class *class);
