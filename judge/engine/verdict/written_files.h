/* Compares the files that a solver left with the case's "expected_files". */
#pragma once

#include "engine/run/trial.h"

/* If the trial has passed so far, this fails it for the first file that is missing or differs. */
void written_files_judge(Arena *arena, const Runner *runner, Trial *trial);
