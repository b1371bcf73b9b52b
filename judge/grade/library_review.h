/* A student's code may fail here only because this machine lacks a library that theirs has. */
#pragma once

#include "engine/build/solver.h"

/* Marks a student's run for review if one of its failures tells of such a library. */
void library_review_add(Arena *keep, const Solver *solver, Run *run);
