/* A benchmark times several solvers on the same inputs of growing size. The solvers take turns, one
 * at a time, so that a busy moment affects all alike, and each one's least time counts. timing.c
 * takes the samples, worst_kind.c looks for the kind of input that is slowest for each solver, and
 * bench_summary.c turns the samples into results. */
#pragma once

#include "probe/input_source.h"
#include "results/bench_results.h"

/* One run of one solver. */
typedef struct TimedRun {
    Verdict verdict;
    const char *message; /* NULL for AC */
    Sample sample;       /* only `size` is set unless the verdict is AC */
} TimedRun;

typedef struct TimedSolver {
    Task *task; /* it has been built */
    Runners *runners;
    InputKind kind; /* the kind of input that the samples and the failure are for */
    Samples samples;
    TimedRun failure; /* its verdict is AC if there was none */
    bool is_out;      /* it failed, or the next size would take it too long */
} TimedSolver;

typedef struct Benchmark {
    Arena *arena;
    Session *session;
    const InputSource *source; /* only benchmark_repeat_on works if it has an obstacle */
    LIST_OF(TimedSolver) solvers;
    InputKind kind; /* the kind of input that is being generated */

    /* If set, this is called before each size. */
    void (*on_size)(void *context, size_t size);
    void *context;

    size_t largest_size; /* the largest that was generated */
    const char *stop;    /* why no larger input could be made, or NULL */
    bool is_broken;      /* it stopped because the generator or the validator failed */
} Benchmark;

void benchmark_add(Benchmark *benchmark, Task *task);
void benchmark_close(Benchmark *benchmark);

typedef LIST_OF(size_t) BenchSizes;

/* The sizes to time, in ascending order. There is at least one. */
BenchSizes benchmark_sizes(Arena *arena, const Benchmark *benchmark);

/* Whether inputs of other kinds than INPUT_RANDOM can be generated. */
bool benchmark_has_kinds(const Benchmark *benchmark);

/* Runs a solver once, and changes neither its samples nor its verdict. After an interrupt the
 * result means nothing. */
TimedRun benchmark_run_once(Benchmark *benchmark, TimedSolver *timed, const Input *input);

/* Forgets the solver's samples and its failure. */
void timed_solver_reset(TimedSolver *timed);

/* The last sample whose size is at most `size`, or NULL. */
const Sample *samples_up_to(const Samples *samples, size_t size);

/* Samples each size in turn, until every solver has failed or become too slow. */
void benchmark_run(Benchmark *benchmark);

/* Times every solver on one input many times, and replaces its samples from that size up. A solver
 * that has failed gets another try. */
void benchmark_repeat_on(Benchmark *benchmark, const Input *input);

/* Like benchmark_repeat_on, with the generated input of that size. */
void benchmark_repeat(Benchmark *benchmark, size_t size);

/* These two follow benchmark_run on random inputs. The first returns the kind that seems slowest
 * for the last solver, or INPUT_RANDOM if none stands out. The second replaces each solver's
 * samples and failure by those for its slowest kind. */
InputKind benchmark_find_worst_kind(Benchmark *benchmark);
void benchmark_run_worst_kinds(Benchmark *benchmark);

/* Adds a run for each solver, and sorts all the runs, fastest first. They borrow the samples. */
void benchmark_summarize(const Benchmark *benchmark, BenchResults *results);
