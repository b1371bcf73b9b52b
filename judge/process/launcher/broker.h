/* The gate is a thread that answers the system calls which the seccomp filter cannot decide alone.
 * It lets a call go on, refuses it, or makes it on the caller's behalf, and it notes what may
 * explain a failure.
 *
 * It starts once the starter has given up its user, capabilities and files, and before the filter
 * is installed. So it has the rights of a solver, apart from that filter. */
#pragma once

#include <pthread.h>
#include <semaphore.h>

#include "process/launcher/caller.h"
#include "process/launcher_protocol.h"

typedef struct Gate {
    int fd; /* where the calls arrive; -1 with none */
    sem_t has_fd;
    const Setup *setup;
    int scratch;
    const char *scratch_path;
    int spare_tasks; /* how many more may start before they must be counted again */

    pthread_mutex_t lock; /* guards the notes, and is held while a call is answered */
    SyscallNotes notes;
} Gate;

typedef struct Answer {
    bool goes_on;   /* the kernel makes the call as it is, and the other layers decide */
    int64_t result; /* otherwise what it returns, or a negated errno */
} Answer;

#define GO_ON ((Answer){.goes_on = true})

/* Starts the thread, which waits for `gate_open`. False with errno. */
bool gate_start(Gate *gate);

/* `fd` is the filter's listener, or -1 if it has none. */
void gate_open(Gate *gate, int fd);

/* What was noted since they were last taken. */
SyscallNotes gate_take_notes(Gate *gate);

/* Notes the refusal, and answers with `error`. */
Answer gate_refuse(Gate *gate, Refusal refusal, int error);

/* In gate_files.c. False if the call is not one on a file. */
bool gate_answer_file_call(Gate *gate, const Call *call, Answer *answer);
