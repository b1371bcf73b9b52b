/* The results of `judge bench`, and their JSON, which docs/reference/json.md describes. */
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

/* "n log n". */
const char *growth_name(Growth growth);

/* One solver on one input, several times. Whatever else the machine does only adds time, so the
 * least is the best measure. */
typedef struct Sample {
    size_t size;
    double call_ms;   /* the least CPU time of the call alone; for a program, of the process */
    double median_ms; /* of the same */
    double case_ms;   /* the least of the whole case, which is what the limit is held to */
    long memory_kb;
} Sample;

typedef LIST_OF(Sample) Samples;

/* What a solver does at the largest legal size. */
typedef enum Outlook {
    OUTLOOK_UNKNOWN,
    OUTLOOK_MEASURED,
    OUTLOOK_PROJECTED,
    OUTLOOK_FAILS, /* it failed at that size or below */
} Outlook;

typedef struct BenchRun {
    const char *solver;
    const char *language;
    const char *worst_input; /* the kind of input that the rest is about; NULL for a generator's */
    Samples samples;         /* by growing size */

    /* AC, or why it stopped: with a `failed_size` a case's verdict, and else CE, JE, UNSURE or SK.
     */
    Verdict verdict;
    const char *message;
    size_t failed_size;

    bool is_unsure; /* its verdict is UNSURE, or rests on inputs that may be illegal */

    Growth growth;
    Growth memory_growth;
    double ratio; /* to the fastest solver, at this one's largest size; 0 with no samples */
    Outlook outlook;
    double largest_ms; /* of the whole case, where it is measured or projected */
} BenchRun;

typedef struct BenchResults {
    const char *problem;
    const char *quantity; /* what a size is: `nums.length` */
    size_t largest_size;
    bool is_largest_legal; /* else the largest is not known, or larger than can be made */
    int time_limit_ms;
    LIST_OF(BenchRun) runs; /* the fastest first */
    Strings notes;
    Strings doubts;    /* why the inputs may be illegal */
    const char *error; /* why nothing could be timed, or NULL */
    bool was_interrupted;
} BenchResults;

/* How far a sample's median is above its least time, as a share of it. */
double sample_spread(const Sample *sample);

void bench_results_write_json(Buffer *buffer, const BenchResults *results);
