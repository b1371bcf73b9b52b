/* Differential testing of one input. The other solver runs first and gives the expected answer. The
 * solver under test is then judged against that answer, like on any case. Without another solver it
 * is judged by the problem's checker or interactor, or else only for crashes and limits. */
#pragma once

#include "probe/stress/stress_run.h"

/* The runners that one thread needs. No process is started until it is used. */
typedef struct DiffTester {
    const StressOptions *stress;
    bool judges_alone; /* see runners_judge_alone */
    Runners solver;    /* its tools also generate and validate the inputs */
    Runners other;
    Runners tiebreaker;
} DiffTester;

/* The caller sets `judges_alone`. */
DiffTester diff_tester_open(const StressOptions *stress);
void diff_tester_close(DiffTester *tester);

typedef enum DiffStatus {
    DIFF_PASSED,
    DIFF_FIXED,   /* the answers differ, and the tiebreaker agrees with the solver */
    DIFF_SKIPPED, /* the input does not count, because it is illegal or the other solver failed */
    DIFF_FAILED,
    DIFF_ERROR, /* no further input can be tried: see `verdict` and `message` */
} DiffStatus;

/* How the other solver did on the input. */
typedef enum OtherStatus {
    OTHER_ANSWERED,
    OTHER_NOT_ASKED,
    OTHER_OVER_LIMIT,
    OTHER_FAILED,
    OTHER_OUT_OF_BOUNDS, /* its answer breaks a constraint, so the input is not legal */
    OTHER_STATUS_COUNT,
} OtherStatus;

typedef struct DiffResult {
    Input input;
    DiffStatus status;
    OtherStatus other_status;
    const char *others_failure; /* for OTHER_OVER_LIMIT and OTHER_FAILED; it shows the input */
    bool is_answer_shared;      /* the expected answer came from a process that ran other inputs */
    uint64_t answer_hash;       /* for OTHER_ANSWERED, with `needs_varied_answers` */
    uint64_t answer_kind;       /* for OTHER_ANSWERED, and otherwise 0: see corpus.h */
    Verdict verdict;
    const char *message;  /* for DIFF_ERROR */
    const char *thrown;   /* for DIFF_FAILED: the type of the solver's exception, or "" */
    Counterexample found; /* for DIFF_FAILED */

    size_t work;    /* an estimate in milliseconds, which does not depend on the machine */
    int64_t cpu_us; /* the measured time */
} DiffResult;

/* Tests one input. If it is longer than `most_bytes`, the other solver is not asked. The result
 * points into `arena` and into the input. */
DiffResult diff_run(Arena *arena, DiffTester *tester, Input input, size_t most_bytes);

/* Whether both failed with the same verdict and the same type of exception. */
bool diff_fails_alike(const DiffResult *a, const DiffResult *b);
