/* The first half of this file finds the files that a run depends on, and stamps them. A stamp is a
 * digest of the files' paths and metadata, so it changes when one of them is saved, replaced, added
 * or removed. The second half compares the stamps with the last ones, and judges what is stale. */
#include "probe/watch/watch_state.h"

#include <search.h>
#include <string.h>
#include <sys/stat.h>

#include "base/clock.h"
#include "base/digest.h"
#include "base/path.h"
#include "engine/build/solver_sources.h"
#include "engine/task.h"
#include "results/results_file.h"
#include "suite/case_files.h"
#include "suite/layout.h"
#include "suite/libraries.h"
#include "suite/settings.h"

enum {
    STAMP_DIGITS = 32,
    /* Network and container mounts send no events, so the files are also scanned periodically,
     * seldom enough to use a hundredth of a CPU. */
    SHORTEST_REST_MS = 2000,
    REST_PER_SCAN = 100,
};

typedef struct LibraryStamp {
    const char *path;
    const char *stamp;
} LibraryStamp;

typedef struct FileStamper {
    Arena *arena;
    const Suite *suite;
    const Overrides *overrides;
    Strings folders; /* the folders to watch for the stamps so far; may have repeats */
    LIST_OF(LibraryStamp) libraries; /* many problems share one, and it is scanned once */
} FileStamper;

typedef struct ProblemStamps {
    const char *judging;   /* its settings, cases, libraries, checker and interactor */
    const char *reference; /* which matters only to cases with no answer */
} ProblemStamps;

static void add_folder(FileStamper *stamper, const char *folder) {
    Strings *folders = &stamper->folders;
    if (!folders->count || !text_is(text_of(folder), folders->items[folders->count - 1])) {
        LIST_PUSH(stamper->arena, folders, string_copy(stamper->arena, folder));
    }
}

/* Adds a folder and those below it. Links are not followed: a file that is reached through one adds
 * its own folder. */
static void add_tree(FileStamper *stamper, const char *folder) {
    SCOPED_ARENA(scratch);
    add_folder(stamper, folder);
    Strings names = layout_names_in(&scratch, folder);
    FOR_EACH(name, &names) {
        const char *path = path_join(&scratch, folder, *name);
        if (path_is_folder(path) && !path_is_link(path)) {
            add_tree(stamper, path);
        }
    }
}

/* Adds the folders in which a new problem, solver or file of cases could appear. */
static void stamper_add_suite(FileStamper *stamper) {
    const Suite *suite = stamper->suite;
    if (!suite->root) {
        add_folder(stamper, ".");
    } else if (suite->solver_patterns.count) {
        add_tree(stamper, suite->root);
    } else {
        add_folder(stamper, suite->root);
        add_tree(stamper, path_join(stamper->arena, suite->root, PROBLEMS_FOLDER));
        add_tree(stamper, path_join(stamper->arena, suite->root, CASES_FOLDER));
    }
}

/* `path` may be NULL, or name a file that is not there. */
static void stamp_file(FileStamper *stamper, Digest *digest, const char *path) {
    if (!path) {
        return;
    }
    SCOPED_ARENA(scratch);
    struct stat status = {0};
    stat(path, &status);
    const int64_t facts[] = {
        (int64_t)status.st_ino, status.st_size,        status.st_mtim.tv_sec,
        status.st_mtim.tv_nsec, status.st_ctim.tv_sec, status.st_ctim.tv_nsec,
    };
    digest_add_string(digest, path);
    digest_add(digest, (Text){(const char *)facts, sizeof facts});
    add_folder(stamper, path_folder(&scratch, path));
    const char *real = path_is_link(path) ? path_real(&scratch, path) : NULL;
    if (real) {
        add_folder(stamper, path_folder(&scratch, real));
    }
}

static void stamp_source(FileStamper *stamper, Digest *digest, const SourceFile *file) {
    if (!file->path) {
        return;
    }
    SCOPED_ARENA(scratch);
    Source source = {0};
    stamp_file(stamper, digest, file->path);
    source_load(&scratch, file, &source);
    const char *folder = path_folder(&scratch, file->path);
    FOR_EACH(local, &source.locals) {
        stamp_file(stamper, digest, path_join(&scratch, folder, local->name));
    }
}

/* The stamp of a source file and the local headers and modules that it uses. */
static const char *stamper_stamp_source(FileStamper *stamper, const SourceFile *file) {
    Digest digest = digest_start();
    stamp_source(stamper, &digest, file);
    return digest_finish(stamper->arena, &digest, STAMP_DIGITS);
}

/* Whether the library may be used is left for the run to say. */
static const char *stamper_stamp_library(FileStamper *stamper, const char *path) {
    const LibraryStamp *known = LIST_FIND(each, &stamper->libraries, strcmp(each->path, path) == 0);
    if (known) {
        return known->stamp;
    }
    SCOPED_ARENA(scratch);
    Digest digest = digest_start();
    LibraryListing listing;
    library_list(&scratch, path, &(PrivatePlaces){0}, &listing, &(Error){.arena = &scratch});
    FOR_EACH(folder, &listing.folders) {
        add_folder(stamper, *folder);
    }
    FOR_EACH(file, &listing.files) {
        digest_add_string(&digest, file->name);
        stamp_file(stamper, &digest, file->path);
    }
    const char *stamp = digest_finish(stamper->arena, &digest, STAMP_DIGITS);
    LIST_PUSH(stamper->arena, &stamper->libraries, {string_copy(stamper->arena, path), stamp});
    return stamp;
}

static void stamp_cases(FileStamper *stamper, Digest *digest, const Target *target) {
    SCOPED_ARENA(scratch);
    Error error = {.arena = &scratch};
    CaseFiles found;
    if (!case_files_find(&scratch, stamper->suite, target, &found, &error)) {
        digest_add_string(digest, error_describe(&scratch, &error));
    }
    if (target->cases_path && path_is_folder(target->cases_path)) {
        add_tree(stamper, target->cases_path);
    }
    FOR_EACH(file, &found.files) {
        stamp_file(stamper, digest, file->path);
        stamp_file(stamper, digest, file->answer_path);
    }
}

/* Settings that do not load are returned zeroed. Their error is stamped, because a change to
 * another file may fix it, such as adding the checker that they name. */
static Problem stamp_settings(Arena *arena, FileStamper *stamper, Digest *digest,
                              const Target *target) {
    const char *root = stamper->suite->root;
    const char *id = target->cases_path ? target->settings_id : target->id;
    if (root) {
        stamp_file(stamper, digest, path_join(arena, root, SUITE_FILE));
    }
    if (root && id) {
        const char *folder = path_join(arena, root, layout_problem_folder(arena, id));
        stamp_file(stamper, digest, path_join(arena, folder, PROBLEM_FILE));
    }
    Error error = {.arena = arena};
    Problem settings = {0};
    if (!settings_load(arena, stamper->suite, id, stamper->overrides, &settings, &error)) {
        digest_add_string(digest, error_describe(arena, &error));
        return (Problem){0};
    }
    return settings;
}

static ProblemStamps stamper_stamp_problem(FileStamper *stamper, const Target *target) {
    SCOPED_ARENA(scratch);
    Digest digest = digest_start();
    Problem settings = stamp_settings(&scratch, stamper, &digest, target);
    stamp_source(stamper, &digest, &settings.checker);
    stamp_source(stamper, &digest, &settings.interactor);
    SupportFiles files = problem_judging_files(&scratch, &settings);
    FOR_EACH(given, &files) {
        stamp_file(stamper, &digest, given->path);
    }
    FOR_EACH(library, &settings.library_keys) {
        digest_add_string(&digest, stamper_stamp_library(stamper, library->path));
    }
    stamp_cases(stamper, &digest, target);
    return (ProblemStamps){
        .judging = digest_finish(stamper->arena, &digest, STAMP_DIGITS),
        .reference = stamper_stamp_source(stamper, &settings.reference),
    };
}

typedef struct LastResult {
    Arena arena;
    Run run;         /* its `problem` is NULL if there is none */
    LoadError error; /* its `message` is NULL if there is none */
    Strings failed;  /* sorted case ids, which are kept through a run that reaches no case */
    bool is_unfinished;
} LastResult;

typedef struct WatchedSolver {
    const char *key;
    ProblemStamps problem;
    const char *source;
    bool is_stale;
    LastResult last_result;
} WatchedSolver;

static const char *key_of(Arena *arena, const char *problem, const char *solver) {
    return string_printf(arena, "%s/%s", problem, solver);
}

static int compare_keys(const void *a, const void *b) {
    return strcmp(((const WatchedSolver *)a)->key, ((const WatchedSolver *)b)->key);
}

static WatchedSolver *find(const WatchState *watch, const char *problem, const char *solver) {
    SCOPED_ARENA(scratch);
    WatchedSolver wanted = {.key = key_of(&scratch, problem, solver)};
    WatchedSolver **found = tfind(&wanted, &watch->by_key, compare_keys);
    return found ? *found : NULL;
}

static void forget_solvers(WatchState *watch) {
    FOR_EACH(solver, &watch->solvers) {
        tdelete(solver, &watch->by_key, compare_keys);
        arena_release(&solver->last_result.arena);
    }
    arena_release(&watch->arena);
}

static bool needs_reference(const FileStamper *stamper, const Target *target) {
    SCOPED_ARENA(scratch);
    Error error = {.arena = &scratch};
    Problem problem;
    return problem_load(&scratch, stamper->suite, target, stamper->overrides, &problem, &error) &&
           LIST_ANY(test, &problem.cases, !test->has_expected);
}

/* Adds the target's solvers to `next`, and moves their last results over from `last`. Returns how
 * many of them `last` had. */
static size_t scan_target(FileStamper *stamper, WatchState *last, const Target *target,
                          WatchState *next) {
    ProblemStamps stamps = stamper_stamp_problem(stamper, target);
    bool answers_changed = false;
    size_t known = 0;
    FOR_EACH(file, &target->solvers) {
        WatchedSolver solver = {.key = key_of(&next->arena, target->id, file->name),
                                .problem = stamps,
                                .source = stamper_stamp_source(stamper, file),
                                .is_stale = true};
        WatchedSolver *before = find(last, target->id, file->name);
        if (before && known++ == 0 && strcmp(before->problem.reference, stamps.reference) != 0) {
            answers_changed = needs_reference(stamper, target);
        }
        if (before) {
            solver.is_stale = before->is_stale || answers_changed ||
                              strcmp(before->source, solver.source) != 0 ||
                              strcmp(before->problem.judging, stamps.judging) != 0;
            solver.last_result = before->last_result;
            before->last_result = (LastResult){0};
        }
        LIST_PUSH(&next->arena, &next->solvers, solver);
    }
    return known;
}

/* A run that --fail-fast cut short is resumed after the next change to any file. */
static size_t count_stale(WatchState *watch) {
    bool has_stale = LIST_ANY(solver, &watch->solvers, solver->is_stale);
    FOR_EACH(solver, &watch->solvers) {
        solver->is_stale = solver->is_stale || (has_stale && solver->last_result.is_unfinished);
    }
    return LIST_COUNT(solver, &watch->solvers, solver->is_stale);
}

WatchChanges watch_scan(WatchState *watch, const Suite *suite, const Targets *targets,
                        const Overrides *overrides) {
    int64_t start_us = clock_now_us();
    WatchState next = {.folders = watch->folders};
    FileStamper stamper = {.arena = &next.arena, .suite = suite, .overrides = overrides};
    stamper_add_suite(&stamper);
    if (!targets) {
        watch->may_have_missed = folder_watch_set(&watch->folders, &stamper.folders);
        arena_release(&next.arena);
        return (WatchChanges){0};
    }
    WatchChanges changes = {.gone = watch->gone + watch->solvers.count};
    FOR_EACH(target, targets) {
        changes.gone -= target->solvers.count ? scan_target(&stamper, watch, target, &next) : 0;
    }
    next.gone = changes.gone;
    FOR_EACH(solver, &next.solvers) {
        if (!tsearch(solver, &next.by_key, compare_keys)) {
            arena_out_of_memory();
        }
    }
    changes.to_rerun = count_stale(&next);
    strings_sort_unique(&stamper.folders);
    next.may_have_missed = folder_watch_set(&next.folders, &stamper.folders);
    next.scan_us = clock_now_us() - start_us;
    forget_solvers(watch);
    *watch = next;
    return changes;
}

/* Keeps only the stale solvers, and with `has_failed` only those that failed a case last time. */
static Targets stale_targets(Arena *arena, const WatchState *watch, const Targets *targets,
                             bool has_failed) {
    Targets wanted = {0};
    FOR_EACH(target, targets) {
        Target part = *target;
        part.solvers = (SourceFiles){0};
        FOR_EACH(file, &target->solvers) {
            const WatchedSolver *solver = find(watch, target->id, file->name);
            if (solver->is_stale && (!has_failed || solver->last_result.failed.count)) {
                LIST_PUSH(arena, &part.solvers, *file);
            }
        }
        LIST_PUSH(arena, &wanted, part);
    }
    return wanted;
}

static void remember_result(WatchedSolver *solver, LastResult result) {
    arena_release(&solver->last_result.arena);
    solver->last_result = result;
    solver->is_stale = false;
}

static void remember_run(WatchState *watch, const Run *run) {
    WatchedSolver *solver = find(watch, run->problem, run->solver);
    LastResult next = {.is_unfinished = !run->message && run_tally(run).counts[VERDICT_SK]};
    next.run = run_copy(&next.arena, run);
    FOR_EACH(result, &next.run.cases) {
        if (verdict_is_failure(result->verdict) ||
            (result->verdict == VERDICT_SK &&
             strings_search(&solver->last_result.failed, result->id))) {
            LIST_PUSH(&next.arena, &next.failed, result->id);
        }
    }
    strings_sort_unique(&next.failed);
    remember_result(solver, next);
}

/* Records that the solver's problem did not load, or that the engine skipped the solver. */
static void remember_no_run(WatchedSolver *solver, const char *problem, const Results *round,
                            bool fails_fast) {
    const LoadError *error =
        LIST_FIND(each, &round->errors, text_is(text_of(each->problem), problem));
    LastResult next = {.is_unfinished = fails_fast && !error};
    if (error) {
        next.error.problem = string_copy(&next.arena, problem);
        next.error.message = string_copy(&next.arena, error->message);
    }
    next.failed =
        STRINGS_FROM(&next.arena, id, &solver->last_result.failed, string_copy(&next.arena, *id));
    remember_result(solver, next);
}

static void remember(WatchState *watch, const Targets *judged, const Results *round,
                     bool fails_fast) {
    FOR_EACH(run, &round->runs) {
        remember_run(watch, run);
    }
    FOR_EACH(target, judged) {
        FOR_EACH(file, &target->solvers) {
            WatchedSolver *solver = find(watch, target->id, file->name);
            if (solver->is_stale) {
                remember_no_run(solver, target->id, round, fails_fast);
            }
        }
    }
}

static bool skip_unless_failed(void *watch, Arena *keep, Task *task) {
    const Strings *failed = &find(watch, task->run.problem, task->run.solver)->last_result.failed;
    for (size_t i = 0; i < task->run.cases.count; i++) {
        if (!strings_search(failed, task->loaded->blank_results.items[i].id)) {
            task_skip_case(keep, task, i, "passed over");
        }
    }
    return false;
}

static bool recall_retried(void *retried, Arena *keep, Task *task) {
    for (size_t i = 0; i < task->run.cases.count; i++) {
        const CaseResult *blank = &task->loaded->blank_results.items[i];
        const CaseResult *earlier = baseline_case(retried, &task->run, blank->id);
        if (earlier && earlier->verdict != VERDICT_SK && strcmp(earlier->name, blank->name) == 0) {
            task_set_case(keep, task, i, earlier);
        }
    }
    return false;
}

static void show_retry(void *context, const Run *run) {
    const WatchObserver *observer = context;
    (run->message ? observer->engine.on_run : observer->on_retry)(observer->engine.context, run);
}

static void show_progress(void *context, const Progress *progress) {
    const WatchObserver *observer = context;
    observer->engine.on_progress(observer->engine.context, progress);
}

static Results retry_failures(Arena *arena, WatchState *watch, const Suite *suite,
                              const Targets *targets, EngineOptions options,
                              WatchObserver observer) {
    Targets failing = stale_targets(arena, watch, targets, true);
    if (LIST_ALL(target, &failing, target->solvers.count == 0)) {
        return (Results){0};
    }
    /* The second pass meets the same errors and warnings, and shows them. */
    Observer first_pass = {&observer, .on_run = show_retry, .on_progress = show_progress};
    options.hooks = (TaskHooks){watch, .recall = skip_unless_failed};
    return engine_run(arena, suite, &failing, &options, &first_pass);
}

Results watch_judge(Arena *arena, WatchState *watch, const Suite *suite, const Targets *targets,
                    const EngineOptions *options, const WatchObserver *observer) {
    Results retried = retry_failures(arena, watch, suite, targets, *options, *observer);
    /* A solver that did not build has nothing more to show. */
    Results unbuilt = {0};
    FOR_EACH(run, &retried.runs) {
        if (run->message) {
            remember_run(watch, run);
            LIST_PUSH(arena, &unbuilt.runs, *run);
        }
    }
    EngineOptions second_pass = *options;
    if (retried.runs.count) {
        second_pass.hooks =
            (TaskHooks){(void *)baseline_index(arena, NULL, &retried), .recall = recall_retried};
    }
    Targets stale = stale_targets(arena, watch, targets, false);
    Results round = engine_run(arena, suite, &stale, &second_pass, &observer->engine);
    remember(watch, &stale, &round, options->fail_fast);
    watch->gone = 0;
    LIST_ADD_ALL(arena, &round.runs, &unbuilt.runs);
    return round;
}

Results watch_results(Arena *arena, const WatchState *watch, const Results *round) {
    Results all = {.containment = round->containment, .was_interrupted = round->was_interrupted};
    const char *last_message = "";
    FOR_EACH(solver, &watch->solvers) {
        const LastResult *last_result = &solver->last_result;
        if (last_result->run.problem) {
            LIST_PUSH(arena, &all.runs, last_result->run);
        } else if (last_result->error.message &&
                   strcmp(last_result->error.message, last_message) != 0) {
            LIST_PUSH(arena, &all.errors, last_result->error);
            last_message = last_result->error.message;
        }
    }
    return all;
}

void watch_wait(WatchState *watch) {
    int64_t rest_ms = SHORTEST_REST_MS + watch->scan_us / 1000 * REST_PER_SCAN;
    folder_watch_wait(&watch->folders, watch->may_have_missed ? 0 : (int)rest_ms);
}

void watch_close(WatchState *watch) {
    forget_solvers(watch);
    folder_watch_close(&watch->folders);
    *watch = (WatchState){0};
}
