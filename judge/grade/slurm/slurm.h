/* Grades a class as a Slurm job array. Each task is `judge grade --shard K/N` on the same output
 * folder. The tasks share its result cache, so one that is run again goes on where it stopped, and
 * each leaves its results in a file for the judge that waits. */
#pragma once

#include "grade/output/output_dir.h"

typedef struct SlurmJob {
    const OutputDir *output_dir;
    int shards;
    int cpus;          /* for each task; 0 for the site's default */
    Strings arguments; /* of a plain grade, from the command's name on */
    void *context;
    void (*on_progress)(void *context, const char *line);
    void (*on_warning)(void *context, const char *message);
} SlurmJob;

/* Submits, waits, submits again what was lost, and merges. On failure, nothing is left in the
 * queue, and `code` says whose fault it is. It changes the environment, so no other thread may be
 * running. */
bool slurm_grade(Arena *arena, const SlurmJob *job, Results *results, ExitCode *code, Error *error);

/* In such a task, returns the path that the task's own files start with. Elsewhere it is NULL. */
const char *slurm_task(void);

/* Leaves the task's results, or why there are none, for the judge that waits. */
bool slurm_task_finish(const Results *results, Error *error);
void slurm_task_fail(const Error *error, ExitCode code);
