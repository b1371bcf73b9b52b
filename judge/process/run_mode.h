/* How the launcher turns a command into a run of one case. A host is a runtime that starts up
 * first, so that its start-up time and idle size are not charged. docs/drivers.md has its part. */
#pragma once

/* Where a forking host finds a case's arguments, in the scratch folder. */
#define ARGUMENTS_FILE ".judge-arguments"

/* Where a program may write its answer, in the scratch folder. $OUTPUT_PATH names it. */
#define OUTPUT_PATH_FILE ".judge-answer"

typedef enum RunMode {
    RUN_EXEC,         /* the command is started for each case */
    RUN_HOST_ONCE,    /* a new host for each case, which runs it and exits */
    RUN_HOST_FORKING, /* a warm host forks for each case, and never runs a solver's code itself */
    RUN_HOST_SHARED,  /* a warm host runs case after case in its own process */
} RunMode;
