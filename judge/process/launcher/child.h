/* Starts one command, as the leader of a new process group. */
#pragma once

#include "process/launcher/launcher.h"

typedef struct ChildSpec {
    char **argv;
    char **environment;
    const int *pipes; /* for standard input and output, or NULL */
    int host_fd;      /* becomes the descriptor after the streams; -1 with none */
    uint64_t pass;
} ChildSpec;

/* Returns its pid, or -1 with errno. */
pid_t child_start(Watch *watch, const ChildSpec *spec);

/* Waits for its end, and notes its status and usage. */
void child_await(pid_t pid, RunOutcome *outcome);
