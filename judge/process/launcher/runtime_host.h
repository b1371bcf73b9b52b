/* A runtime that starts up before its cases. docs/drivers.md has its side of the talk. */
#pragma once

#include "process/launcher/child.h"

typedef struct Host {
    pid_t pid; /* 0 with none */
    RunMode mode;
    int socket;
    int64_t idle_kb;
} Host;

/* Starts it and waits until it is ready. If it never is, the outcome says why, and there is none.
 */
bool host_start(Host *host, Watch *watch, RunMode mode, ChildSpec spec, RunOutcome *outcome);

/* Has it run one case. If it ends, there is none afterwards. */
void host_run(Host *host, Watch *watch, const RunLimits *limits, RunOutcome *outcome);

/* Whether a shared host has grown so much that it should be replaced. */
bool host_has_grown(const Host *host, const RunLimits *limits, const RunOutcome *outcome);

/* Forgets a host that has ended or is about to be killed. */
void host_forget(Host *host);
