/* The solvers of all problems, right and wrong, go to the engine at once. When a problem's last run
 * comes back, the calling thread checks its cases (check_cases.c) while the workers go on. */
#include "probe/check/check_problems.h"

#include <string.h>

#include "base/path.h"
#include "base/unicode.h"
#include "probe/check/check_cases.h"
#include "process/interrupt.h"
#include "suite/settings.h"

/* A problem whose runs are being collected. */
typedef struct PendingProblem {
    Target target;         /* with the solvers that must pass */
    const char *reference; /* its name among them, or NULL */
    size_t runs_awaited;
    bool has_error;
    CheckedProblem checked;
} PendingProblem;

typedef struct SuiteCheck {
    Arena *arena;
    const Suite *suite;
    const EngineOptions *options;
    const CheckObserver *observer;
    LIST_OF(PendingProblem) problems;
    size_t next; /* the index of the first unfinished problem */
    CheckResults results;
} SuiteCheck;

static void add_error(SuiteCheck *checking, const LoadError *error) {
    const Observer *observer = &checking->observer->engine;
    LIST_PUSH(checking->arena, &checking->results.errors, *error);
    observer->on_error(observer->context, error);
}

/* Without a solver, the problem is loaded here, because a session would accept one with no
 * cases. */
static bool count_cases(SuiteCheck *checking, PendingProblem *pending, LoadError *fault) {
    const CheckedProblem *checked = &pending->checked;
    if (checked->solvers.count) {
        pending->checked.case_count = checked->solvers.items[0].cases.count;
        return true;
    }
    SCOPED_ARENA(scratch);
    Error error = {.arena = &scratch};
    Problem problem;
    if (!problem_load(&scratch, checking->suite, &pending->target, &checking->options->overrides,
                      &problem, &error)) {
        const char *message = error_describe(&scratch, &error);
        *fault = (LoadError){checked->problem, text_printable(checking->arena, text_of(message))};
        return false;
    }
    pending->checked.case_count = problem.cases.count;
    return true;
}

static void finish_next(SuiteCheck *checking) {
    Arena *arena = checking->arena;
    PendingProblem *pending = &checking->problems.items[checking->next++];
    if (pending->has_error || interrupt_signal()) {
        return;
    }
    LoadError error;
    CheckedProblem *checked = &pending->checked;
    if (!count_cases(checking, pending, &error) ||
        !check_cases(arena, checking->suite, &pending->target, checking->options, checked,
                     &error)) {
        add_error(checking, &error);
    } else if (!interrupt_signal()) {
        checked_problem_review_runs(arena, checked, pending->reference);
        LIST_PUSH(arena, &checking->results.problems, *checked);
        checking->observer->on_checked(checking->observer->engine.context, checked);
    }
}

static PendingProblem *advance_to(SuiteCheck *checking, const char *problem) {
    while (strcmp(checking->problems.items[checking->next].target.id, problem) != 0) {
        finish_next(checking);
    }
    return &checking->problems.items[checking->next];
}

static bool must_pass(const PendingProblem *pending, const Run *run) {
    FOR_EACH(solver, &pending->target.solvers) {
        if (strcmp(solver->name, run->solver) == 0) {
            return true;
        }
    }
    return false;
}

static void on_run(void *context, const Run *run) {
    SuiteCheck *checking = context;
    PendingProblem *pending = advance_to(checking, run->problem);
    Runs *runs = must_pass(pending, run) ? &pending->checked.solvers : &pending->checked.wrong;
    LIST_PUSH(checking->arena, runs, *run);
    if (--pending->runs_awaited == 0) {
        finish_next(checking);
    }
}

static void on_error(void *context, const LoadError *error) {
    advance_to(context, error->problem)->has_error = true;
    add_error(context, error);
}

static void on_warning(void *context, const char *message) {
    const Observer *observer = &((SuiteCheck *)context)->observer->engine;
    observer->on_warning(observer->context, message);
}

static void on_progress(void *context, const Progress *progress) {
    const Observer *observer = &((SuiteCheck *)context)->observer->engine;
    observer->on_progress(observer->context, progress);
}

/* Returns the reference's name, and adds it to the solvers if it is elsewhere, such as in
 * tools/. */
static const char *add_reference(const SuiteCheck *checking, Target *target) {
    Arena *arena = checking->arena;
    Error reported_later = {.arena = arena};
    Problem settings = {0};
    if (!settings_load(arena, checking->suite, target->id, &checking->options->overrides, &settings,
                       &reported_later) ||
        !settings.reference.path) {
        return NULL;
    }
    FOR_EACH(solver, &target->solvers) {
        if (path_is_same(settings.reference.path, solver->path)) {
            return solver->name;
        }
    }
    LIST_PUSH(arena, &target->solvers, settings.reference);
    return settings.reference.name;
}

static void add_problem(SuiteCheck *checking, Target *target) {
    Arena *arena = checking->arena;
    PendingProblem pending = {.reference = add_reference(checking, target),
                              .checked.problem = target->id};
    pending.target = *target;
    SourceFiles wrong = suite_wrong_solvers(arena, checking->suite, target->id);
    target->solvers = (SourceFiles){0};
    FOR_EACH(solver, &pending.target.solvers) {
        LIST_PUSH(arena, &target->solvers, *solver);
    }
    FOR_EACH(solver, &wrong) {
        LIST_PUSH(arena, &target->solvers, *solver);
    }
    pending.runs_awaited = target->solvers.count;
    LIST_PUSH(arena, &checking->problems, pending);
}

CheckResults check_problems(Arena *arena, const Suite *suite, Targets *targets,
                         const EngineOptions *options, const CheckObserver *observer) {
    SuiteCheck checking = {
        .arena = arena, .suite = suite, .options = options, .observer = observer};
    FOR_EACH(target, targets) {
        add_problem(&checking, target);
    }
    engine_run(arena, suite, targets, options,
               &(Observer){&checking, on_run, on_error, on_warning, on_progress});
    while (checking.next < checking.problems.count) {
        finish_next(&checking);
    }
    checking.results.was_interrupted = interrupt_signal() != 0;
    return checking.results;
}
