/* Workers take the next index of the series and run ahead of each other. Their results wait in a
 * ring buffer, and whichever worker completes the oldest one passes on all that are ready. If a
 * result lowers a limit, the later ones are discarded and run again, so the outcome does not depend
 * on the number of workers. */
#include "probe/stress/search.h"

#include <sys/param.h>

#include "base/clock.h"
#include "process/interrupt.h"
#include "process/workers.h"

enum {
    /* How far each worker may run ahead, and how many inputs justify starting one's sandboxes. */
    INPUTS_PER_WORKER = 16,
    PROGRESS_US = 100 * 1000,
    SMALL_INPUT_BYTES = 1000,
};

typedef struct PendingDiff {
    bool is_ready;
    Arena arena;
    DiffResult diff;
} PendingDiff;

typedef struct SeriesWorkers {
    StressSearch *search;
    DiffHandler *handle;
    void *context;

    pthread_mutex_t lock; /* guards what follows, and the search */
    pthread_cond_t has_moved;
    PendingDiff *pending; /* a ring buffer for the indexes from `handled` up to `next` */
    size_t capacity;
    Corpus corpus;
    size_t handled;
    size_t next;
    size_t restarts;        /* a test that began before the latest restart is discarded */
    bool has_failure_ahead; /* a pending test failed, so later inputs are unlikely to be needed */
    bool is_over;
} SeriesWorkers;

void search_keep(StressSearch *search, const DiffResult *diff, Arena *memory) {
    arena_release(&search->best_memory);
    arena_adopt(&search->best_memory, memory);
    search->best = *diff;
    search->progress.best_bytes = diff->input.text.size;
}

static void show_progress(StressSearch *search) {
    const StressOptions *stress = search->stress;
    int64_t now_us = clock_now_us();
    if (stress->on_progress && now_us - search->shown_at_us >= PROGRESS_US) {
        search->shown_at_us = now_us;
        stress->on_progress(stress->context, &search->progress);
    }
}

/* Spares the generator and the other solver any more inputs like one that was too large for them.
 * Returns whether a limit changed. */
static bool lower_limits(StressSearch *search, const DiffResult *diff) {
    size_t ceiling = search->series.size_ceiling;
    size_t most_bytes = search->most_bytes;
    size_t bytes = diff->input.text.size;
    if (diff->input.status == INPUT_TOO_LARGE) {
        search->series.size_ceiling = MAX(diff->input.size / 2, 1);
    }
    /* A single overrun on a small input may be an endless loop in a corner case. */
    if (diff->other_status == OTHER_OVER_LIMIT &&
        (search->overruns++ > 0 || bytes > SMALL_INPUT_BYTES)) {
        search->most_bytes = MIN(most_bytes, bytes / 2);
    }
    return ceiling != search->series.size_ceiling || most_bytes != search->most_bytes;
}

DiffResult search_run_one(Arena *arena, StressSearch *search, Input input) {
    DiffResult diff = diff_run(arena, &search->tester, input, search->most_bytes);
    lower_limits(search, &diff);
    show_progress(search);
    return diff;
}

static void discard_pending(SeriesWorkers *workers) {
    for (size_t i = 0; i < workers->capacity; i++) {
        arena_release(&workers->pending[i].arena);
        workers->pending[i].is_ready = false;
    }
    workers->next = workers->handled;
    workers->has_failure_ahead = false;
    workers->restarts++;
}

static void handle_ready(SeriesWorkers *workers) {
    while (!workers->is_over && workers->pending[workers->handled % workers->capacity].is_ready) {
        PendingDiff *first = &workers->pending[workers->handled++ % workers->capacity];
        if (first->diff.answer_kind) {
            corpus_add(&workers->corpus, first->diff.input.text, workers->handled - 1,
                       first->diff.answer_kind);
        }
        bool has_new_limits = lower_limits(workers->search, &first->diff);
        workers->is_over = !workers->handle(workers->context, &first->diff, &first->arena) ||
                           workers->handled == workers->search->series.count;
        workers->has_failure_ahead &= first->diff.status != DIFF_FAILED;
        first->is_ready = false;
        arena_release(&first->arena);
        if (has_new_limits) {
            discard_pending(workers);
        }
    }
}

/* The lock is held on entry and on return, but not while the test runs. */
static void run_next(SeriesWorkers *workers, DiffTester *tester) {
    SCOPED_ARENA(arena);
    size_t index = workers->next++;
    InputSeries series = workers->search->series;
    size_t most_bytes = workers->search->most_bytes;
    size_t restarts = workers->restarts;
    CorpusView corpus = corpus_view(&workers->corpus, index);
    pthread_mutex_unlock(&workers->lock);
    Input input =
        input_of_series(&arena, tester->stress->source, &tester->solver, series, index, corpus);
    DiffResult diff = diff_run(&arena, tester, input, most_bytes);
    pthread_mutex_lock(&workers->lock);
    workers->is_over |= interrupt_signal() != 0;
    if (restarts == workers->restarts) {
        PendingDiff *pending = &workers->pending[index % workers->capacity];
        *pending = (PendingDiff){.is_ready = true, .diff = diff};
        arena_adopt(&pending->arena, &arena);
        workers->has_failure_ahead |= diff.status == DIFF_FAILED;
        handle_ready(workers);
    }
    pthread_cond_broadcast(&workers->has_moved);
}

static void work(SeriesWorkers *workers, DiffTester *tester) {
    StressSearch *search = workers->search;
    pthread_mutex_lock(&workers->lock);
    while (!workers->is_over) {
        if (workers->has_failure_ahead ||
            workers->next == MIN(search->series.count, workers->handled + workers->capacity)) {
            pthread_cond_wait(&workers->has_moved, &workers->lock);
        } else {
            run_next(workers, tester);
        }
        if (tester == &search->tester) {
            show_progress(search);
        }
    }
    pthread_mutex_unlock(&workers->lock);
}

/* A sandbox ends with the thread that opened it, so each extra thread has a tester of its own. */
static void *work_on_thread(void *context) {
    SeriesWorkers *workers = context;
    DiffTester tester = diff_tester_open(workers->search->stress);
    tester.judges_alone = workers->search->tester.judges_alone;
    work(workers, &tester);
    diff_tester_close(&tester);
    return NULL;
}

void search_run_series(StressSearch *search, InputSeries series, DiffHandler *handle,
                       void *context) {
    SCOPED_ARENA(scratch);
    size_t count = MIN(workers_count(search->stress->session->options.workers),
                       1 + series.count / INPUTS_PER_WORKER);
    search->series = series;
    SeriesWorkers workers = {
        .search = search,
        .handle = handle,
        .context = context,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .has_moved = PTHREAD_COND_INITIALIZER,
        .pending = arena_alloc(&scratch, count * INPUTS_PER_WORKER * sizeof(PendingDiff)),
        .capacity = MIN(count * INPUTS_PER_WORKER, CORPUS_LAG),
        .corpus.arena = &scratch,
        .is_over = series.count == 0,
    };
    pthread_t *threads = arena_alloc(&scratch, count * sizeof *threads);
    size_t started = 0;
    while (started + 1 < count &&
           !pthread_create(&threads[started], NULL, work_on_thread, &workers)) {
        started++;
    }
    work(&workers, &search->tester);
    for (size_t i = 0; i < started; i++) {
        pthread_join(threads[i], NULL);
    }
    discard_pending(&workers);
}
