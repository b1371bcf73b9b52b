/* Starts one command as a child of the executor, in a process group of its own. */
#pragma once

#include "process/launcher/monitor.h"

typedef struct ChildSpec {
    char **argv;
    char **environment;
    const int *pipes; /* replace standard input and output, or NULL */
    int host_fd;      /* becomes the descriptor after the streams, or -1 */
    uint64_t token;   /* see filter_placeholders.h */
} ChildSpec;

/* Returns the child's pid, or -1 with errno set. It tells the monitor the new process group. */
pid_t child_start(Monitor *monitor, const ChildSpec *spec);

/* Waits for the child to end, and stores its status, CPU time and peak memory. */
void child_wait(pid_t pid, RunOutcome *outcome);
