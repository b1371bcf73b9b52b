/* The ways in which the launcher turns a command into a run of one case. A host is a language's
 * runtime that starts up before it is given a case, so that its start-up time and idle memory are
 * not charged to the solver. docs/drivers.md describes what a host must do. */
#pragma once

#include <stdbool.h>

/* The file in the scratch folder in which a forked child finds its own arguments. */
#define ARGUMENTS_FILE ".judge-arguments"

/* The file in the scratch folder that $OUTPUT_PATH names, where a program may write its answer. */
#define OUTPUT_PATH_FILE ".judge-answer"

typedef enum RunMode {
    RUN_EXEC,         /* the command is started for each case */
    RUN_HOST_ONCE,    /* each case gets a new host, which runs it and exits */
    RUN_HOST_FORKING, /* one host forks for each case, and never runs a solver's code itself */
    RUN_HOST_PIPED,   /* likewise, but it gets a new pair of pipes for each case */
    RUN_HOST_SHARED,  /* one host runs case after case in its own process */
    RUN_SNAPSHOT,     /* so does the solver's own program, whose start is therefore charged */
    RUN_HOST_ZYGOTE,  /* one host forks for each solver, and that child runs case after case */
} RunMode;

static inline bool run_mode_forks_cases(RunMode mode) {
    return mode == RUN_HOST_FORKING || mode == RUN_HOST_PIPED;
}

static inline bool run_mode_is_snapshot(RunMode mode) {
    return mode == RUN_SNAPSHOT || mode == RUN_HOST_ZYGOTE;
}

/* Whether several cases run in one process. */
static inline bool run_mode_is_shared(RunMode mode) {
    return mode == RUN_HOST_SHARED || run_mode_is_snapshot(mode);
}
