/* What `judge run --watch` remembers between rounds: each solver's last run, and the stamps of the
 * files that it depended on. A file system event only says when to scan; the stamps say what to
 * rerun. They are taken before a round, so a save during a round causes another. */
#pragma once

#include "engine/engine.h"
#include "probe/watch/folder_watch.h"

/* A zeroed one has seen nothing. */
typedef struct WatchState {
    Arena arena;
    LIST_OF(struct WatchedSolver) solvers; /* in the suite's order */
    void *by_key;                          /* a tsearch tree of pointers to them */
    FolderWatch folders;
    bool may_have_missed; /* a folder was scanned before it was watched */
    int64_t scan_us;      /* how long the last scan took */
    size_t gone;          /* the number of solvers removed since the last round */
} WatchState;

typedef struct WatchChanges {
    size_t to_rerun;
    size_t gone;
} WatchChanges;

/* Finds the solvers that changes since the last round affect. `targets` is NULL if the suite does
 * not load; it then only makes sure that a change to the suite will be noticed. */
WatchChanges watch_scan(WatchState *watch, const Suite *suite, const Targets *targets,
                        const Overrides *overrides);

typedef struct WatchObserver {
    Observer engine;
    /* Gets the result of retrying a solver's last failures, before on_run gets its whole run. All
     * other cases are SK. */
    void (*on_retry)(void *context, const Run *run);
} WatchObserver;

/* Judges the solvers that the last scan found, given the same targets. The cases that failed last
 * time are run first, and their results are reused in the whole run. */
Results watch_judge(Arena *arena, WatchState *watch, const Suite *suite, const Targets *targets,
                    const EngineOptions *options, const WatchObserver *observer);

/* Returns `round` extended with the last run of every other solver. It is valid until the next
 * scan. */
Results watch_results(Arena *arena, const WatchState *watch, const Results *round);

/* Returns when it is time to scan again, or on an interrupt. */
void watch_wait(WatchState *watch);

void watch_close(WatchState *watch);
