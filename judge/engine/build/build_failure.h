/* A build that fails is not always the solver's fault. The cause may be a library that this machine
 * lacks, a broken toolchain, the problem's support files, or the code that judge generates to call
 * the solver. This file finds out which, by further builds where it must, and words the verdict. */
#pragma once

#include "engine/build/solver.h"

/* Compiles the solver for its plan. If that fails, the solver gets its verdict and message. */
bool solver_build(Arena *arena, Solver *solver);
