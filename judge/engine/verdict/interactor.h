/* Judges an interactive case. The solver and the interactor run at once in two sandboxes, and judge
 * relays the data between them. Running and judging cannot be separated here. */
#pragma once

#include "engine/run/trial.h"

/* Fills in a started trial. If `checker` has a solver, it then judges what the interactor wrote. */
void interactor_judge(Arena *arena, Runner *solver, Runner *interactor, Runner *checker,
                      Trial *trial);
