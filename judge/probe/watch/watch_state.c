#include "probe/watch/watch_state.h"

#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "engine/task.h"
#include "probe/watch/file_stamps.h"
#include "results/run_copy.h"

/* Network and container mounts send no events, so the files are also looked at unprompted, seldom
 * enough to cost a hundredth of a CPU. */
enum {
    SHORTEST_REST_MS = 2000,
    REST_PER_LOOK = 100,
};

typedef struct Memory {
    Arena arena;
    Run run;         /* with no problem where there is none */
    LoadError error; /* with no message where there is none */
    Strings failed;  /* sorted ids; they outlast a run that got to no case */
    bool is_unfinished;
} Memory;

typedef struct Watched {
    const char *key;
    ProblemStamps problem;
    const char *source;
    bool is_stale;
    Memory memory;
} Watched;

static const char *key_of(Arena *arena, const char *problem, const char *solver) {
    return string_printf(arena, "%s/%s", problem, solver);
}

static int compare_keys(const void *a, const void *b) {
    return strcmp((*(Watched *const *)a)->key, (*(Watched *const *)b)->key);
}

static Watched *find(const Watch *watch, const char *problem, const char *solver) {
    SCOPED_ARENA(scratch);
    Watched *wanted = &(Watched){.key = key_of(&scratch, problem, solver)};
    Watched **found = watch->by_key ? bsearch(&wanted, watch->by_key, watch->solvers.count,
                                              sizeof(Watched *), compare_keys)
                                    : NULL;
    return found ? *found : NULL;
}

static void index_solvers(Watch *watch) {
    watch->by_key = arena_alloc(&watch->arena, watch->solvers.count * sizeof(Watched *));
    for (size_t i = 0; i < watch->solvers.count; i++) {
        watch->by_key[i] = &watch->solvers.items[i];
    }
    qsort(watch->by_key, watch->solvers.count, sizeof(Watched *), compare_keys);
}

static void forget_solvers(Watch *watch) {
    FOR_EACH(solver, &watch->solvers) {
        arena_release(&solver->memory.arena);
    }
    arena_release(&watch->arena);
}

static bool needs_reference(const Survey *survey, const Target *target) {
    SCOPED_ARENA(scratch);
    Error error = {.arena = &scratch};
    Problem problem;
    if (!problem_load(&scratch, survey->suite, target, survey->overrides, &problem, &error)) {
        return false;
    }
    FOR_EACH(test, &problem.cases) {
        if (!test->has_expected) {
            return true;
        }
    }
    return false;
}

/* Adds the target's solvers to `next`, with their memories from `last`. Counts the known ones. */
static size_t look_at_target(Survey *survey, Watch *last, const Target *target, Watch *next) {
    ProblemStamps stamps = survey_problem(survey, target);
    bool answers_changed = false;
    size_t known = 0;
    FOR_EACH(file, &target->solvers) {
        Watched solver = {.key = key_of(&next->arena, target->id, file->name),
                          .problem = stamps,
                          .source = survey_source(survey, file),
                          .is_stale = true};
        Watched *before = find(last, target->id, file->name);
        if (before && known++ == 0 && strcmp(before->problem.reference, stamps.reference) != 0) {
            answers_changed = needs_reference(survey, target);
        }
        if (before) {
            solver.is_stale = before->is_stale || answers_changed ||
                              strcmp(before->source, solver.source) != 0 ||
                              strcmp(before->problem.judging, stamps.judging) != 0;
            solver.memory = before->memory;
            before->memory = (Memory){0};
        }
        LIST_PUSH(&next->arena, &next->solvers, solver);
    }
    return known;
}

/* What --fail-fast cut short goes on with the next change, wherever that is. */
static size_t count_stale(Watch *watch) {
    bool has_stale = false;
    FOR_EACH(solver, &watch->solvers) {
        has_stale = has_stale || solver->is_stale;
    }
    size_t count = 0;
    FOR_EACH(solver, &watch->solvers) {
        solver->is_stale = solver->is_stale || (has_stale && solver->memory.is_unfinished);
        count += solver->is_stale;
    }
    return count;
}

static void watch_suite_too(Watch *watch, const Suite *suite) {
    SCOPED_ARENA(scratch);
    Survey survey = {.arena = &scratch, .suite = suite};
    survey_suite(&survey);
    watch->may_have_missed = folder_watch_set(&watch->folders, &survey.folders);
}

WatchNews watch_look(Watch *watch, const Suite *suite, const Targets *targets,
                     const Overrides *overrides) {
    if (!targets) {
        watch_suite_too(watch, suite);
        return (WatchNews){0};
    }
    int64_t start_us = clock_now_us();
    Watch next = {.folders = watch->folders};
    Survey survey = {.arena = &next.arena, .suite = suite, .overrides = overrides};
    WatchNews news = {.gone = watch->gone + watch->solvers.count};
    survey_suite(&survey);
    FOR_EACH(target, targets) {
        news.gone -= target->solvers.count ? look_at_target(&survey, watch, target, &next) : 0;
    }
    next.gone = news.gone;
    index_solvers(&next);
    news.to_rerun = count_stale(&next);
    strings_sort_unique(&survey.folders);
    next.may_have_missed = folder_watch_set(&next.folders, &survey.folders);
    next.look_us = clock_now_us() - start_us;
    forget_solvers(watch);
    *watch = next;
    return news;
}

static Targets targets_where(Arena *arena, const Watch *watch, const Targets *targets,
                             bool (*is_wanted)(const Watched *solver)) {
    Targets wanted = {0};
    FOR_EACH(target, targets) {
        Target part = *target;
        part.solvers = (SourceFiles){0};
        FOR_EACH(file, &target->solvers) {
            if (is_wanted(find(watch, target->id, file->name))) {
                LIST_PUSH(arena, &part.solvers, *file);
            }
        }
        LIST_PUSH(arena, &wanted, part);
    }
    return wanted;
}

static bool is_stale(const Watched *solver) {
    return solver->is_stale;
}

static bool is_worth_retrying(const Watched *solver) {
    return solver->is_stale && solver->memory.failed.count;
}

static Strings failed_ids(Arena *arena, const Run *run, const Strings *earlier) {
    Strings ids = {0};
    FOR_EACH(result, &run->cases) {
        if (verdict_is_failure(result->verdict) ||
            (result->verdict == VERDICT_SK && strings_search(earlier, result->id))) {
            LIST_PUSH(arena, &ids, result->id);
        }
    }
    strings_sort_unique(&ids);
    return ids;
}

static void remember_run(Watched *solver, const Run *run) {
    Memory memory = {.is_unfinished = !run->message && run_tally(run).counts[VERDICT_SK]};
    memory.run = run_copy(&memory.arena, run);
    memory.failed = failed_ids(&memory.arena, &memory.run, &solver->memory.failed);
    arena_release(&solver->memory.arena);
    solver->memory = memory;
    solver->is_stale = false;
}

/* For a solver whose problem did not load, or that the engine passed over. */
static void remember_no_run(Watched *solver, const char *problem, const Results *round,
                            bool fails_fast) {
    Memory memory = {.is_unfinished = fails_fast};
    FOR_EACH(error, &round->errors) {
        if (!memory.error.message && text_is(text_of(error->problem), problem)) {
            memory.error.problem = string_copy(&memory.arena, problem);
            memory.error.message = string_copy(&memory.arena, error->message);
            memory.is_unfinished = false;
        }
    }
    FOR_EACH(id, &solver->memory.failed) {
        LIST_PUSH(&memory.arena, &memory.failed, string_copy(&memory.arena, *id));
    }
    arena_release(&solver->memory.arena);
    solver->memory = memory;
    solver->is_stale = false;
}

static void remember(Watch *watch, const Targets *judged, const Results *round, bool fails_fast) {
    FOR_EACH(run, &round->runs) {
        remember_run(find(watch, run->problem, run->solver), run);
    }
    FOR_EACH(target, judged) {
        FOR_EACH(file, &target->solvers) {
            Watched *solver = find(watch, target->id, file->name);
            if (solver->is_stale) {
                remember_no_run(solver, target->id, round, fails_fast);
            }
        }
    }
}

static bool skip_unless_failed(void *watch, Arena *keep, Task *task) {
    const Strings *failed = &find(watch, task->run.problem, task->run.solver)->memory.failed;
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

static Results retry_failures(Arena *arena, Watch *watch, const Suite *suite,
                              const Targets *targets, EngineOptions options,
                              WatchObserver observer) {
    bool has_failures = false;
    FOR_EACH(solver, &watch->solvers) {
        has_failures = has_failures || is_worth_retrying(solver);
    }
    if (!has_failures) {
        return (Results){0};
    }
    Targets failing = targets_where(arena, watch, targets, is_worth_retrying);
    /* The second pass meets the same errors and warnings, and shows them. */
    Observer first_pass = {&observer, .on_run = show_retry, .on_progress = show_progress};
    options.hooks = (TaskHooks){watch, .recall = skip_unless_failed};
    return engine_run(arena, suite, &failing, &options, &first_pass);
}

Results watch_judge(Arena *arena, Watch *watch, const Suite *suite, const Targets *targets,
                    const EngineOptions *options, const WatchObserver *observer) {
    Results retried = retry_failures(arena, watch, suite, targets, *options, *observer);
    /* A solver that did not build has nothing more to show. */
    Results unbuilt = {0};
    FOR_EACH(run, &retried.runs) {
        if (run->message) {
            remember_run(find(watch, run->problem, run->solver), run);
            LIST_PUSH(arena, &unbuilt.runs, *run);
        }
    }
    EngineOptions second_pass = *options;
    if (retried.runs.count) {
        second_pass.hooks =
            (TaskHooks){(void *)baseline_index(arena, NULL, &retried), .recall = recall_retried};
    }
    Targets stale = targets_where(arena, watch, targets, is_stale);
    Results round = engine_run(arena, suite, &stale, &second_pass, &observer->engine);
    remember(watch, &stale, &round, options->fail_fast);
    watch->gone = 0;
    FOR_EACH(run, &unbuilt.runs) {
        LIST_PUSH(arena, &round.runs, *run);
    }
    return round;
}

Results watch_results(Arena *arena, const Watch *watch, const Results *round) {
    Results all = {.containment = round->containment, .was_interrupted = round->was_interrupted};
    const char *last_message = "";
    FOR_EACH(solver, &watch->solvers) {
        const Memory *memory = &solver->memory;
        if (memory->run.problem) {
            LIST_PUSH(arena, &all.runs, memory->run);
        } else if (memory->error.message && strcmp(memory->error.message, last_message) != 0) {
            LIST_PUSH(arena, &all.errors, memory->error);
            last_message = memory->error.message;
        }
    }
    return all;
}

void watch_wait(Watch *watch) {
    int64_t rest_ms = SHORTEST_REST_MS + watch->look_us / 1000 * REST_PER_LOOK;
    folder_watch_wait(&watch->folders, watch->may_have_missed ? 0 : (int)rest_ms);
}

void watch_close(Watch *watch) {
    forget_solvers(watch);
    folder_watch_close(&watch->folders);
    *watch = (Watch){0};
}
