/* A runner runs one built solver, case after case, in a sandbox of its own. It belongs to one
 * thread.
 *
 * Node and the JVM start slowly, so they first try each case in a *shared* process that stays warm,
 * under half the limits. That process decides only a case that is well clear of trouble. Any other
 * case is run again in a process of its own, and that run decides. */
#pragma once

#include "engine/build/solver.h"
#include "engine/run/driver_reply.h"
#include "process/sandbox.h"

enum {
    SOLVER_TASK_LIMIT = 128 /* processes and threads */
};

/* Start one with `Runner runner = {.solver = solver}`. Its sandbox opens on first use. */
typedef struct Runner {
    Solver *solver;
    bool is_open;
    Sandbox sandbox;
    bool last_case_failed; /* the next is then likely to fail too, so it is not tried shared */
    bool notes_doubts;     /* a case may run past its time limit, to show whether it was near it */
    bool is_terse;         /* nobody will read a crash's trace, so it need not be made */
} Runner;

/* What one run is given. */
typedef struct Invocation {
    Text input;
    size_t answer_count; /* the values that a finished reply has */
    Strings arguments;   /* for a program's command line */
    NamedFiles files;    /* written to its working directory */
    bool is_fresh;       /* it gets a process of its own, whatever the solver */
    const int *pipes;    /* these three are as in SandboxCommand */
    bool pipes_output;
    bool keeps_files;
} Invocation;

/* What one run left. Its streams stay in the runner's sandbox until the next run. */
typedef struct Execution {
    RunOutcome outcome;
    Reply reply;
    size_t answer_count; /* the invocation's */
    bool is_shared;
    bool is_doubtful; /* with `notes_doubts`: it might end otherwise on a quiet machine */
} Execution;

/* Returns an invocation with the case's own arguments and files, and no input. */
Invocation invocation_for_case(const Case *test);

/* Whether the process started, stayed within its limits, and exited with some code. */
bool execution_has_exited(const Execution *execution);

/* After any error below, the runner is closed. It opens again if it is used again. */
bool runner_open(Runner *runner, Error *error);
void runner_close(Runner *runner);

bool runner_run(Arena *arena, Runner *runner, const Invocation *invocation, Execution *execution,
                Error *error);

/* These are the two halves of a run that `is_fresh`, for a caller that talks to the process. */
bool runner_start(Runner *runner, const Invocation *invocation, Error *error);
bool runner_finish(Arena *arena, Runner *runner, Execution *execution, Error *error);

/* Starts the solver once with no input, in a sandbox of its own, and returns what its driver says.
 * That shows whether an interpreter can load it. The reply is empty if nothing could be started. */
Reply runner_try_loading(Arena *arena, Solver *solver);

/* Returns how much a run may write in its working directory. */
int64_t case_limits_scratch_bytes(const CaseLimits *limits);
