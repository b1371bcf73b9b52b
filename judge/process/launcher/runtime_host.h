/* A host is a language's runtime that starts up before it is given a case, so that its start-up
 * time and idle memory are not charged to the solver. It says "ready" on a socket, runs a case for
 * each newline that it receives, and says "done" after each. docs/drivers.md describes the host's
 * side, and run_mode.h the kinds of host. */
#pragma once

#include "process/launcher/child.h"

typedef struct RuntimeHost {
    pid_t pid; /* 0 if no host is running */
    RunMode mode;
    int socket;
    int64_t idle_kb;
    int64_t copy_kb;            /* a zygote's copy of its memory, which is not the solver's */
    int64_t ready_us;           /* its CPU time before its first case */
    int64_t charged_us;         /* its CPU time when it was last measured */
    struct RuntimeHost *zygote; /* the host that forked it, or NULL */
} RuntimeHost;

/* Starts a host and waits until it is ready. On failure the outcome says why, and `pid` is 0. */
bool runtime_host_start(RuntimeHost *host, Monitor *monitor, const LauncherRequest *request,
                        ChildSpec spec, RunOutcome *outcome);

/* Does the same by having a running zygote fork. */
bool runtime_host_fork(RuntimeHost *host, Monitor *monitor, RuntimeHost *zygote,
                       RunOutcome *outcome);

/* Has its zygote kill a host and wait for it. If that fails, the zygote's `pid` is 0 too. */
void runtime_host_end_forked(RuntimeHost *host);

/* Has the host run one case. If the host ends, `pid` is 0 afterwards. */
/* `pipes` are sent to a RUN_HOST_PIPED and closed. For any other host they are NULL. */
void runtime_host_run(RuntimeHost *host, Monitor *monitor, const RunLimits *limits, int *pipes,
                      RunOutcome *outcome);

/* Whether a shared host has grown so much, or run so long, that it must be replaced. */
bool runtime_host_is_spent(const RuntimeHost *host, const RunLimits *limits,
                           const RunOutcome *outcome);

/* Closes the socket to a host that has ended or is about to be killed, and sets `pid` to 0. */
void runtime_host_forget(RuntimeHost *host);
