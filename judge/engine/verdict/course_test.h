/* Judges a case that is one of a problem's Python tests. The test and the solver run at once in two
 * sandboxes, and only the test's side can give a verdict. docs/drivers.md has their protocol. */
#pragma once

#include "engine/run/trial.h"

/* Fills in a started trial, whose input is the test's name. */
void course_test_judge(Arena *arena, Runner *solver, Runner *tests, Trial *trial);
