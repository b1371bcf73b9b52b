/* A source file in an unknown encoding is judged as the bytes that it is. If it fails, its encoding
 * is a likely cause, and the run says so. */
#pragma once

#include "engine/build/solver.h"

/* Adds the hint to a run that failed, and marks a student's run for review. */
void encoding_hint_add(Arena *keep, const Solver *solver, Run *run);
