/* The results of `judge regress`, and their JSON form. */
#pragma once

#include "results/bench_results.h"
#include "results/stress_results.h"

/* How the speed of the new version compares with that of the old one. */
typedef enum SpeedChange {
    SPEED_NOT_TIMED,
    SPEED_SAME,
    SPEED_FASTER,
    SPEED_SLOWER,
    SPEED_TIMES_OUT, /* the new version exceeds the limit, and the old one does not */
} SpeedChange;

/* Compares two samples of one size. */
SpeedChange speed_change_of(const Sample *old, const Sample *new);

typedef struct SpeedComparison {
    SpeedChange change;
    size_t size;
    double old_ms;
    double new_ms;         /* 0 where it times out */
    const char *kind;      /* of the input, where it was not the random one; else NULL */
    const char *case_name; /* where a case was timed, whose bytes are the size; else NULL */
} SpeedComparison;

/* One solver that a change affects. */
typedef struct RegressRun {
    const char *problem;
    const char *solver;
    const char *old_solver; /* "path@commit"; NULL for a new solver */
    bool has_new_code;      /* if false, only its problem or cases changed */

    Run run;               /* on the stored cases */
    bool is_newly_unbuilt; /* it does not compile, and that is new */
    LIST_OF(const CaseResult *) new_failures;
    size_t known_failures;

    const StressRun *stress; /* NULL where there was none */
    bool is_fix;             /* its changed answers are taken to fix a fault of the old version */
    bool ignores_answers;    /* the stress test looked only for crashes and exceeded limits */
    SpeedComparison timing;
    Strings notes; /* printable sentences on what could not be compared, and why */
    Strings
        doubts; /* reasons why what the cases, the stress test or the timing found is uncertain */
    bool is_timing_in_doubt; /* it is slower, but on an input that may be illegal */
    bool has_fault;          /* something gave JE */
} RegressRun;

typedef struct RegressResults {
    const char *since;
    uint64_t seed;
    LIST_OF(RegressRun) runs;
    Strings removed; /* solvers */
    Strings errors;
    bool was_interrupted;
} RegressResults;

bool regress_run_is_slower(const RegressRun *run);

/* Whether it has a new failure, a changed answer or a slowdown. */
bool regress_run_is_worse(const RegressRun *run);

/* It is not worse, but something could not be decided. */
bool regress_run_is_unsure(const RegressRun *run);

void regress_results_write_json(Buffer *buffer, const RegressResults *results);
