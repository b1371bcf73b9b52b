/* Answers what the seccomp filter cannot decide alone. A signal may go only to the run's own
 * processes, and a new process or thread is refused once there are too many. RLIMIT_NPROC would
 * not do: it counts all of a user's processes, and does not bind root. */
#pragma once

typedef struct Gate {
    int fd; /* -1 with none */
    int task_limit;
    int spare_tasks; /* how many more may start before they must be counted again */
} Gate;

/* Listens to `fd` from now on. */
void gate_adopt(Gate *gate, int fd);

/* Takes one waiting question. */
void gate_answer(Gate *gate);
