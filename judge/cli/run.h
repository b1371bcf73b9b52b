/* The steps of `judge run` that `judge check` and `judge regress` share with it. */
#pragma once

#include "cli/options.h"
#include "results/shard.h"

/* The state of one command that judges a selection of the suite. */
typedef struct Judging {
    Arena *arena;
    Console *console;
    const Options *options;
    const Format *format;
    const Baseline *baseline; /* NULL without --baseline */
    Shard shard;
    Suite suite;
    Targets targets;         /* those of the whole command, even in a shard */
    bool has_work_elsewhere; /* other shards have runs, so having none here is no error */
    TextReport report;
    int64_t start_us;
} Judging;

/* The caller fills in the suite and the targets. */
Judging judging_of(Arena *arena, Console *console, const Options *options);

/* Starts the text report for the targets. It points to `judging`, which must not move afterwards.
 */
void judging_start_report(Judging *judging);

/* Also warns of files that are not judged, and returns an observer that prints to that report. */
Observer judging_start(Judging *judging);

EngineOptions judging_engine_options(const Judging *judging);
