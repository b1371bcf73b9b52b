/* Gives the verdict on a case that has "raises". */
#pragma once

#include "engine/run/trial.h"

/* Replaces the finding of an executed trial. For a design class, the last call must throw. */
void raised_exception_judge(Arena *arena, Trial *trial);
