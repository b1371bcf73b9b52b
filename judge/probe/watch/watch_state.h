/* What `judge run --watch` remembers between rounds: each solver's last run, and the stamps of the
 * files that it came from (survey.h). An event only says when to look; the stamps say what to
 * rerun. They are taken before a round, so a save during it makes another. */
#pragma once

#include "engine/engine.h"
#include "probe/watch/folder_watch.h"

/* Zeroed, it has seen nothing. */
typedef struct Watch {
    Arena arena;
    LIST_OF(struct Watched) solvers; /* in the suite's order */
    struct Watched **by_key;
    FolderWatch folders;
    bool may_have_missed; /* a folder was looked at before it was watched */
    int64_t look_us;      /* what the last look took */
    size_t gone;          /* the solvers that went since the last round */
} Watch;

typedef struct WatchNews {
    size_t to_rerun;
    size_t gone;
} WatchNews;

/* Finds which solvers a change has reached since the last round. With NULL `targets`, as when the
 * suite does not load, it only makes sure that a change to the suite is seen. */
WatchNews watch_look(Watch *watch, const Suite *suite, const Targets *targets,
                     const Overrides *overrides);

typedef struct WatchObserver {
    Observer engine;
    /* Before any on_run that had cases to run: a run in which all cases are SK but those that
     * failed last time. */
    void (*on_retry)(void *context, const Run *run);
} WatchObserver;

/* Judges what the last look found, on the same targets. The cases that failed last time go first,
 * and their results are reused in the whole run. */
Results watch_judge(Arena *arena, Watch *watch, const Suite *suite, const Targets *targets,
                    const EngineOptions *options, const WatchObserver *observer);

/* `round` with the last run of every solver, rerun or not. Valid until the next look. */
Results watch_results(Arena *arena, const Watch *watch, const Results *round);

/* Returns when it is worth looking again, or on an interrupt. */
void watch_wait(Watch *watch);

void watch_close(Watch *watch);
