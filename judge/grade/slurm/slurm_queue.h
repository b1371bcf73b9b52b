/* One job array in Slurm's queue, through sbatch, squeue and scancel. It is known by its name, so
 * a later judge can find what a killed one left. */
#pragma once

#include "base/error.h"
#include "base/string_list.h"

typedef struct SlurmQueue {
    const char *sbatch;
    const char *squeue;
    const char *scancel;
    const char *name;
    const char *id;      /* of the array that was last submitted, or NULL */
    const char *cluster; /* where sbatch put it, if not on the local one */
} SlurmQueue;

typedef struct QueuedTask {
    int index;
    const char *state;  /* "PENDING", "TIMEOUT" */
    const char *reason; /* "Resources", "None" */
    bool has_ended;
    bool is_stuck; /* it waits for something other than its turn */
} QueuedTask;

typedef LIST_OF(QueuedTask) QueuedTasks;

/* Finds the programs. `folder` is what the job writes to, and gives it its name. It removes the
 * variables that would make them filter or wait, or give a task this job's CPUs, so call it before
 * any thread starts. */
bool slurm_queue_open(Arena *arena, const char *folder, SlurmQueue *queue, Error *error);

/* `indexes` is as in "1-4,7". `script` is a batch script and its arguments. With `cpus` 0, the site
 * decides. */
bool slurm_queue_submit(Arena *arena, SlurmQueue *queue, const char *indexes, int cpus,
                        const Strings *script, Error *error);

/* The array's tasks that Slurm still knows of; before any submission, all that have the name. */
bool slurm_queue_list(Arena *arena, const SlurmQueue *queue, QueuedTasks *tasks, Error *error);

/* Cancels all that have the name, also after Ctrl-C. */
bool slurm_queue_cancel(const SlurmQueue *queue, Error *error);
