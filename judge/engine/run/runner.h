/* A runner runs one built solver, case after case, in sandboxes that it holds alone. It belongs to
 * one thread.
 *
 * A case is first tried in a *shared* process, where there is one: a warm Node or JVM, or a
 * snapshot. sharing.c says when. That process decides only a case that is well clear of trouble.
 * Any other case is run again in a process of its own, and that run decides. */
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
    Sandbox sandbox; /* that of the latest run */

    /* A snapshot may run in a sandbox that is kept for other solvers. Of that and the solver's own,
     * the one that is not in use waits in `other`. */
    bool is_in_kept;
    bool is_other_open;
    Sandbox other;

    bool has_kept_files;   /* its latest run left its working directory as it was */
    bool has_shared_host;  /* its latest run was shared, and that process may still live */
    bool is_hidden;        /* that run's case was */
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
    bool is_hidden;      /* it never shares a process with a run that is not */
    bool is_unshared;    /* it gets a process of its own */
    bool is_fresh;       /* and that process is not even a fork */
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

/* Removes the files that its latest run kept. The next run does this by itself. */
bool runner_clear(Runner *runner, Error *error);

/* Runs it in a shared process, in one of its own, or in both (sharing.c). */
bool runner_run(Arena *arena, Runner *runner, const Invocation *invocation, Execution *execution,
                Error *error);

/* Runs it once, with one of the solver's launches. */
bool runner_run_with(Arena *arena, Runner *runner, const Launch *launch,
                     const Invocation *invocation, Execution *execution, Error *error);

/* These are the two halves of a run in a process of its own, for a caller that talks to the
 * process. */
bool runner_start(Runner *runner, const Invocation *invocation, Error *error);
bool runner_finish(Arena *arena, Runner *runner, Execution *execution, Error *error);

/* Starts the solver once with no input, in a sandbox of its own, and returns what its driver says.
 * That shows whether an interpreter can load it. The reply is empty if nothing could be started. */
Reply runner_try_loading(Arena *arena, Solver *solver);

/* Returns how much a run may write in its working directory. */
int64_t case_limits_scratch_bytes(const CaseLimits *limits);
