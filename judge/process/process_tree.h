/* Finds, measures and kills the descendants of a launcher, through /proc. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/resource.h>
#include <sys/types.h>

#include "base/list.h"

typedef LIST_OF(pid_t) Pids;

typedef struct ProcessTree {
    Pids processes;   /* each parent comes before its children */
    int tasks;        /* the threads of all of them */
    bool is_runnable; /* some thread is running, or is waiting only for a CPU */
} ProcessTree;

/* Lists the descendants of `root`, without `root` itself. It stops once it has found more than
 * TASK_HARD_LIMIT tasks. */
ProcessTree process_tree_read(Arena *arena, pid_t root);

/* Kills a process group, if `group` is above 0, and every descendant of the calling process. */
void process_tree_kill(pid_t group);

/* Kills them until none is left, reaps them, and returns the CPU time that they had used. */
int64_t process_tree_destroy(pid_t group);

typedef struct ProcessMemory {
    int64_t resident_kb;
    int64_t peak_kb;
    int64_t stack_kb;
    int64_t data_kb; /* what RLIMIT_DATA counts */
} ProcessMemory;

/* These return zeros for a process that is gone. */
ProcessMemory process_memory(pid_t pid);
int64_t process_cpu_us(pid_t pid);
int64_t process_reaped_cpu_us(pid_t pid);

/* Returns its resident size with each shared page divided among the processes that share it, or its
 * whole resident size if the kernel hides that figure. */
int64_t process_proportional_kb(pid_t pid);

/* Returns the size of the files that it holds open and that have no name. */
int64_t process_unlinked_bytes(pid_t pid);

/* Returns the user and system time together. */
int64_t rusage_cpu_us(const struct rusage *usage);
