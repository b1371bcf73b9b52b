/* The results of `judge bench`, and their JSON form. */
#pragma once

#include "base/buffer.h"
#include "results/results.h"

typedef enum Growth {
    GROWTH_UNCLEAR,
    GROWTH_CONSTANT,
    GROWTH_LOGARITHMIC,
    GROWTH_LINEAR,
    GROWTH_LINEARITHMIC,
    GROWTH_QUADRATIC,
    GROWTH_CUBIC,
    GROWTH_EXPONENTIAL,
} Growth;

/* Returns a name such as "n log n". */
const char *growth_name(Growth growth);

/* The repeated runs of one solver on one input. Whatever else the machine does only adds time, so
 * the least time is the best measure. */
typedef struct Sample {
    size_t size;
    double call_ms;   /* the least CPU time of the call alone; for a program, of the process */
    double median_ms; /* the median of those times */
    double case_ms;   /* the least time of the whole case, to which the limit applies */
    long memory_kb;
} Sample;

typedef LIST_OF(Sample) Samples;

/* How a solver's time at the largest legal size is known. */
typedef enum TimeBasis {
    BASIS_UNKNOWN,
    BASIS_MEASURED,
    BASIS_PROJECTED,
    BASIS_FAILS, /* it failed at that size or below */
} TimeBasis;

typedef struct BenchRun {
    const char *solver;
    const char *language;
    const char *worst_input; /* the kind of input that the rest is about; NULL for a generator's */
    Samples samples;         /* by growing size */

    /* This is AC, a case's verdict if there is a `failed_size`, or else CE, JE, UNSURE or SK. */
    Verdict verdict;
    const char *message;
    size_t failed_size;

    bool is_unsure; /* its verdict is UNSURE, or rests on inputs that may be illegal */

    Growth growth;
    Growth memory_growth;
    double ratio; /* to the fastest solver, at this one's largest size; 0 with no samples */
    TimeBasis basis;
    double largest_ms; /* of the whole case, where it is measured or projected */
} BenchRun;

typedef struct BenchResults {
    const char *problem;
    const char *quantity; /* what a size is: `nums.length` */
    size_t largest_size;
    bool is_largest_legal; /* if false, larger inputs may be legal */
    int time_limit_ms;
    LIST_OF(BenchRun) runs; /* the fastest first */
    Strings notes;
    Strings doubts;    /* why the inputs may be illegal */
    const char *error; /* why nothing could be timed, or NULL */
    bool was_interrupted;
} BenchResults;

/* How far a sample's median is above its least time, as a share of it. */
double sample_spread(const Sample *sample);

/* One time is clearly longer than another from this ratio on. It lies above the noise in a busy
 * machine's least times, and below a threefold slowdown that is diluted by fixed costs. */
#define CLEAR_SLOWDOWN 1.7

/* Whether a case that took this long is so far below the limit that noise cannot take it over. */
bool time_is_well_within(double case_ms, int limit_ms);

void bench_results_write_json(Buffer *buffer, const BenchResults *results);
