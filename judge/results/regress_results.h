/* The results of `judge regress`, and their JSON, which docs/reference/json.md describes. */
#pragma once

#include "results/bench_results.h"
#include "results/stress_results.h"

typedef enum Pace {
    PACE_NOT_TIMED,
    PACE_SAME,
    PACE_FASTER,
    PACE_SLOWER,
    PACE_TIMES_OUT, /* where the old version did not */
} Pace;

typedef struct Timing {
    Pace pace;
    size_t size;
    double old_ms;
    double new_ms;         /* 0 where it times out */
    const char *kind;      /* of the input, where it was not the random one; else NULL */
    const char *case_name; /* where a case was timed, whose bytes are the size; else NULL */
} Timing;

/* One solver that a change affects. */
typedef struct RegressRun {
    const char *problem;
    const char *solver;
    const char *old_solver; /* "path@commit"; NULL for a new solver */
    bool has_new_code;      /* else only its problem or cases changed */

    Run run;               /* of the cases */
    bool is_newly_unbuilt; /* it does not compile, and that is new */
    LIST_OF(const CaseResult *) new_failures;
    size_t known_failures;

    const StressRun *stress; /* NULL where there was none */
    bool is_fix;             /* its changed answers are put down to a fault of the old version */
    bool ignores_answers;    /* the hunt was for crashes and limits alone */
    Timing timing;
    Strings notes;  /* printable sentences on what could not be compared, and why */
    Strings doubts; /* why what the hunt or the timing found is no verdict; with the cases' own */
    bool is_timing_in_doubt; /* it is slower, but on an input that may be illegal */
    bool has_fault;          /* a JE */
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

/* A new failure, a changed answer or a slowdown. */
bool regress_run_is_worse(const RegressRun *run);

/* It is not worse, but something could not be decided. */
bool regress_run_is_unsure(const RegressRun *run);

void regress_results_write_json(Buffer *buffer, const RegressResults *results);
