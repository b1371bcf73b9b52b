/* In a dialogue, a solver and one of the problem's tools run at once in two sandboxes, and judge
 * relays the data between them. */
#pragma once

#include "engine/run/trial.h"
#include "process/relay.h"

enum {
    SOLVER_SIDE,
    TOOL_SIDE,
};

/* The caller sets the runners. */
typedef struct Dialogue {
    Runner *solver;
    Runner *tool;
    Relay relay;
    Execution execution; /* the tool's; the solver's is in the trial */
} Dialogue;

/* If the machine fails, this gives the trial a JE and returns false. */
bool dialogue_run(Arena *arena, Dialogue *dialogue, Invocation solver, Invocation tool,
                  Trial *trial);
