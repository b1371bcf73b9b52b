/* Lists the files that no student's code may read, and tests that on this machine it cannot. */
#pragma once

#include "grade/grading.h"

/* The real paths to hide besides the suite and the build cache, which the engine knows of. */
Strings secrecy_paths(const Grading *grading);

/* Tries to read those and the suite from a sandbox like that of each of the targets' solvers. It
 * fails, with the remedy, if anything can be read. `layers` gets the containment that was on, and
 * the engine's options ask for as much. */
bool secrecy_test(Grading *grading, const Targets *targets, Strings *layers, Error *error);
