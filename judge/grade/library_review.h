/* A student's code may fail only because this machine lacks a library that their own has. Such a
 * grade is marked for the teacher to review. */
#pragma once

#include "engine/build/solver.h"

/* Marks the run if one of its failures names such a library. */
void library_review_add(Arena *keep, const Solver *solver, Run *run);
