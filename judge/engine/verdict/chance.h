/* A design class that answers at random, such as one with `getRandom`, would pass or fail by luck
 * if its answers were compared with stored ones. Without a checker, such a case is UNSURE. */
#pragma once

#include "engine/run/trial.h"

/* Makes a judged trial UNSURE if chance decided it. That is so if it reached, with all earlier
 * answers right, a method whose name says that it answers at random. It is also so if the solver
 * draws random numbers, and running the case again gives other answers. */
void chance_check(Arena *arena, Runner *runner, Trial *trial);
