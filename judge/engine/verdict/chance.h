/* A design class that answers at random, such as one with `getRandom`, would pass or fail by luck.
 * Without a checker, its cases are UNSURE. */
#pragma once

#include "engine/run/trial.h"

/* Whether the trial reached, with all earlier answers right, a method whose name says that it
 * answers at random. */
bool chance_is_named(const Trial *trial, const Solver *solver);

/* Whether the solver draws random numbers in a way that may have decided the trial. Running the
 * case again then shows whether its answers vary. */
bool chance_is_possible(const Trial *trial, const Solver *solver);

/* Whether another run's answers are the trial's, up to and with the first that was wrong. */
bool chance_repeats(const Trial *trial, Text again);

Finding chance_finding(void);
