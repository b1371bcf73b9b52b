/* Why a hunt's outcome may not be a verdict: the failure that it found may be no fault of the
 * solver, or it found none because it compared too little. Each doubt is a printable sentence with
 * the reason and the remedy. */
#pragma once

#include "probe/stress/differential.h"

/* None if the duel, which failed, proves a fault. */
Strings doubts_of_failure(Arena *arena, Ring *ring, const Duel *duel);

/* What a hunt without a failure got through. */
typedef struct HuntTally {
    size_t checked;   /* inputs on which the solver's answer was held to another or to a tool */
    size_t different; /* among the inputs that were tried */
    bool is_filtered; /* some inputs were refused and made anew */
} HuntTally;

/* NULL if the hunt is grounds for a pass. */
const char *doubt_of_clean_hunt(Arena *arena, const Stress *stress, const StressRun *run,
                                HuntTally tally);
