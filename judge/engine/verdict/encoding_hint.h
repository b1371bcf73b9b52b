/* A source file in an unknown encoding is judged as the bytes that it is. If it fails, its encoding
 * is a likely cause, and the run says so. */
#pragma once

#include "engine/build/solver.h"

/* Returns NULL unless the run failed and one of the solver's files was not decoded. */
const char *encoding_hint_for(Arena *arena, const Solver *solver, const Run *run);

/* Adds that hint to the run's message and to each of its failures. */
void encoding_hint_add(Arena *keep, const Solver *solver, Run *run);
