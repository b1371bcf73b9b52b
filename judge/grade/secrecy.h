/* Lists the files that no student's code may read, and tests that on this machine it cannot. */
#pragma once

#include "grade/grading.h"

/* Adds those files to the secrets of the engine's options. Unless the sandbox is off, it then tries
 * to read them and the suite from a sandbox like that of each of the targets' solvers. It fails,
 * with the remedy, if anything can be read. `layers` gets the containment that was on, and the
 * engine's options ask for as much. */
bool secrecy_ensure(Grading *grading, const Targets *targets, Strings *layers, Error *error);
