/* The steps of `judge run`, which --watch repeats and `judge check` borrows. */
#pragma once

#include <stdint.h>

#include "cli/commands.h"
#include "engine/engine.h"
#include "report/format.h"
#include "report/terminal/text.h"
#include "results/shard.h"

typedef struct Judging {
    Arena *arena;
    Console *console;
    const Options *options;
    const Format *format;
    const Baseline *baseline; /* NULL with none */
    Shard shard;
    Suite suite;
    Targets targets;         /* of the whole command, in a shard too */
    bool has_work_elsewhere; /* it is a shard, so having nothing to run is no fault */
    TextReport report;
    int64_t start_us;
} Judging;

/* With no suite, targets or baseline yet. */
Judging judging_of(Arena *arena, Console *console, const Options *options);

/* Starts the text report for the targets. The observer prints to it. */
Observer judging_start(Judging *judging);

EngineOptions judging_engine_options(const Judging *judging);

/* Explains what did not run, compares with the baseline, prints the ending, and writes the reports.
 * The summary counts only `shown`, the part of `results` that was just printed. */
ExitCode judging_finish(Judging *judging, Results *results, const Results *shown);

/* run_baseline.c */

bool judging_read_baseline(Judging *judging, Error *error);
const Changes *judging_compare(const Judging *judging, const Results *results);

/* Whether writing this report would replace the baseline by results that are not complete. */
bool judging_would_spoil_baseline(const Judging *judging, const char *report,
                                  const Results *results);

/* run_shard.c */

typedef struct DealtRun {
    const char *problem;
    const char *solver;
    size_t position;
} DealtRun;

/* A shard's part of the work. */
typedef struct Share {
    const char *name;
    const char *digest;
    Targets targets;
    LIST_OF(DealtRun) runs;
    size_t whole_count; /* of the runs in all shards */
} Share;

Share judging_share(const Judging *judging);

/* Gives the results of the share's targets what merging needs. */
void share_mark(const Share *share, Results *results);

/* run_watch.c. `model` has no suite or targets yet. Only an interrupt, lost output or bad usage
 * ends it. */
ExitCode judging_watch(const Judging *model);
