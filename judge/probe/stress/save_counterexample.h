/* Saves a counterexample as a case, in a new file under testcases/ID/. */
#pragma once

#include "probe/stress/stress_run.h"

typedef enum SaveStatus {
    SAVE_DONE,
    SAVE_KNOWN,   /* a case has that input already */
    SAVE_REFUSED, /* it would not be a valid case */
    SAVE_FAILED,  /* the file could not be written */
} SaveStatus;

/* For SAVE_DONE and SAVE_KNOWN, `run->saved` gets the file's name in the suite. Otherwise the error
 * says why. No existing file is changed. */
SaveStatus counterexample_save(Arena *arena, const StressOptions *stress, StressRun *run,
                               Error *error);
