/* A launcher's descendants, as /proc shows them. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/resource.h>
#include <sys/types.h>

#include "base/arena.h"

typedef LIST_OF(pid_t) Pids;

typedef struct Family {
    Pids processes;
    int tasks;        /* threads, in all of them */
    bool wants_a_cpu; /* one is running, or waiting for its turn */
} Family;

/* It stops looking once there are more than TASK_HARD_LIMIT tasks. */
Family family_find(Arena *arena, pid_t launcher);

/* For the launcher: kills the group and every descendant, and reaps them. Returns the CPU time they
 * had used. */
int64_t family_destroy(pid_t group);

/* The same without reaping. */
void family_kill(pid_t group);

typedef struct ProcessMemory {
    int64_t resident_kb;
    int64_t peak_kb;
    int64_t stack_kb;
    int64_t data_kb; /* what RLIMIT_DATA counts */
} ProcessMemory;

/* These give zeros for a process that is gone. */
ProcessMemory process_memory(pid_t pid);
int64_t process_cpu_us(pid_t pid);
int64_t process_reaped_cpu_us(pid_t pid);

/* Its resident size with shared pages split among their users; `otherwise` if that is hidden. */
int64_t process_share_kb(pid_t pid, int64_t otherwise);

/* The size of the files that it holds open and that no folder lists. */
int64_t process_unlisted_bytes(pid_t pid);

int64_t usage_cpu_us(const struct rusage *usage);
