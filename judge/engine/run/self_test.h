/* A language's self-test is a correct solver, so its failure is the toolchain's. */
#pragma once

#include "engine/build/solver.h"

/* Builds and runs the self-test as `solver`, which the caller releases. Says what is wrong, or
 * returns NULL. If the language has no self-test, only its tools are looked for. */
const char *self_test_run(Arena *arena, BuildEnv *env, const Language *language, Solver *solver);
