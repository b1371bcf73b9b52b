/* Saves a counterexample as a case, in a new file under testcases/ID/. */
#pragma once

#include "probe/stress/stress_run.h"

/* Sets `run->saved` to the file's name in the suite, and `run->was_saved_before` if a case has that
 * input already. If it would not be a valid case, the run gets a warning instead. Returns false
 * only if the file cannot be written. No existing file is changed. */
bool counterexample_save(Arena *arena, const StressOptions *stress, StressRun *run, Error *error);
