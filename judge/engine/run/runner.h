/* Runs one built solver, case after case, in a sandbox of its own. Each worker has its own. */
#pragma once

#include "engine/build/solver.h"
#include "engine/run/driver_reply.h"
#include "process/sandbox.h"

/* Start one with `Runner runner = {.solver = solver}`; the sandbox opens on first use. */
typedef struct Runner {
    Solver *solver;
    bool is_open;
    Sandbox sandbox;
    bool last_case_failed; /* so the next is likely to as well, and is not tried shared first */
    bool notes_doubts;     /* a case may run on past its time limit, to show whether it was near */
    bool is_terse;         /* nobody will read a crash's trace */
} Runner;

typedef struct Invocation {
    Text input;
    size_t answer_count; /* the `=` lines of a finished reply */
    Strings arguments;   /* for a program's command line */
    NamedFiles files;    /* laid in its working directory */
    const int *pipes;    /* as in SandboxCommand */
    bool pipes_output;   /* likewise */
    bool keeps_files;
} Invocation;

/* Adds a case's own arguments and files. */
void invocation_set_up(Invocation *invocation, const Case *test);

/* What a run left. Its streams stay in the runner's sandbox until the next. */
typedef struct Execution {
    RunOutcome outcome;
    Reply reply;
    bool is_shared;
    bool is_doubtful; /* with `notes_doubts`: it may end otherwise on a quiet machine */
} Execution;

/* After an error the runner is closed, and opens anew if it is used again. */
bool runner_open(Runner *runner, Error *error);
void runner_close(Runner *runner);

/* A shared host decides only a case that is well clear of trouble; a new process decides others. */
bool runner_run(Arena *arena, Runner *runner, const Invocation *invocation, Execution *execution,
                Error *error);

/* Whether a failure of this run may come from the way that it was run: in a shared host, with a
 * call interrupted while it waited for the sandbox's broker, or with an output that reopening would
 * empty. If so, `runner_confirm` replaces the execution with one in a new process, and that one
 * decides. */
bool runner_must_confirm(const Runner *runner, const Execution *execution);
bool runner_confirm(Arena *arena, Runner *runner, const Invocation *invocation,
                    Execution *execution, Error *error);

/* A run in two halves, never shared. */
bool runner_start(Runner *runner, const Invocation *invocation, Error *error);
bool runner_finish(Arena *arena, Runner *runner, Execution *execution, Error *error);

/* Starts the solver once with no input, in a sandbox of its own, and returns what its driver says.
 * That shows whether an interpreter can load it. The reply is empty if nothing could be started. */
Reply runner_try_loading(Arena *arena, Solver *solver);

int64_t case_limits_scratch_bytes(const CaseLimits *allowance);

enum {
    SOLVER_TASK_LIMIT = 128
};
