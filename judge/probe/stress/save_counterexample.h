/* Keeps a counterexample as a case, in a new file of its own under testcases/ID/. */
#pragma once

#include "probe/stress/stress_run.h"

typedef enum SaveEnd {
    SAVE_DONE,
    SAVE_KNOWN,   /* a case has that input already */
    SAVE_REFUSED, /* it would make no sound case */
    SAVE_FAILED,  /* the file could not be written */
} SaveEnd;

/* For the first two, `run->saved` gets the file's name in the suite. For the others, the error says
 * why. No existing file is changed. */
SaveEnd counterexample_save(Arena *arena, const Stress *stress, StressRun *run, Error *error);
