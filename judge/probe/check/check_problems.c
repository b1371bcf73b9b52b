/* The solvers of all problems, right and wrong, go to the engine at once. As each problem's runs
 * come back, the calling thread checks its cases while the workers go on. */
#include "probe/check/check_problems.h"

#include <string.h>

#include "base/path.h"
#include "base/unicode.h"
#include "probe/check/check_cases.h"
#include "process/interrupt.h"
#include "suite/settings.h"

/* One problem on its way. */
typedef struct Subject {
    Target target;         /* with the solvers that must pass */
    const char *reference; /* its name among them, or NULL */
    size_t runs_awaited;
    bool has_error;
    Checkup checkup;
} Subject;

typedef struct Checking {
    Arena *arena;
    const Suite *suite;
    const EngineOptions *options;
    const CheckObserver *observer;
    LIST_OF(Subject) subjects;
    size_t next; /* the first that is not finished */
    Soundness soundness;
} Checking;

static void add_error(Checking *checking, const LoadError *error) {
    const Observer *observer = &checking->observer->engine;
    LIST_PUSH(checking->arena, &checking->soundness.errors, *error);
    observer->on_error(observer->context, error);
}

/* A session forgives a problem that has no cases. */
static bool count_cases(Checking *checking, Subject *subject, LoadError *fault) {
    const Checkup *checkup = &subject->checkup;
    if (checkup->solvers.count) {
        subject->checkup.case_count = checkup->solvers.items[0].cases.count;
        return true;
    }
    SCOPED_ARENA(scratch);
    Error error = {.arena = &scratch};
    Problem problem;
    if (!problem_load(&scratch, checking->suite, &subject->target, &checking->options->overrides,
                      &problem, &error)) {
        const char *message = error_describe(&scratch, &error);
        *fault = (LoadError){checkup->problem, text_printable(checking->arena, text_of(message))};
        return false;
    }
    subject->checkup.case_count = problem.cases.count;
    return true;
}

static void finish_next(Checking *checking) {
    Arena *arena = checking->arena;
    Subject *subject = &checking->subjects.items[checking->next++];
    if (subject->has_error || interrupt_signal()) {
        return;
    }
    LoadError error;
    Checkup *checkup = &subject->checkup;
    if (!count_cases(checking, subject, &error) ||
        !check_cases(arena, checking->suite, &subject->target, checking->options, checkup,
                     &error)) {
        add_error(checking, &error);
    } else if (!interrupt_signal()) {
        checkup_review_runs(arena, checkup, subject->reference);
        LIST_PUSH(arena, &checking->soundness.checkups, *checkup);
        checking->observer->on_checkup(checking->observer->engine.context, checkup);
    }
}

static Subject *advance_to(Checking *checking, const char *problem) {
    while (strcmp(checking->subjects.items[checking->next].target.id, problem) != 0) {
        finish_next(checking);
    }
    return &checking->subjects.items[checking->next];
}

static bool must_pass(const Subject *subject, const Run *run) {
    FOR_EACH(solver, &subject->target.solvers) {
        if (strcmp(solver->name, run->solver) == 0) {
            return true;
        }
    }
    return false;
}

static void on_run(void *context, const Run *run) {
    Checking *checking = context;
    Subject *subject = advance_to(checking, run->problem);
    Runs *runs = must_pass(subject, run) ? &subject->checkup.solvers : &subject->checkup.wrong;
    LIST_PUSH(checking->arena, runs, *run);
    if (--subject->runs_awaited == 0) {
        finish_next(checking);
    }
}

static void on_error(void *context, const LoadError *error) {
    advance_to(context, error->problem)->has_error = true;
    add_error(context, error);
}

static void on_warning(void *context, const char *message) {
    const Observer *observer = &((Checking *)context)->observer->engine;
    observer->on_warning(observer->context, message);
}

static void on_progress(void *context, const Progress *progress) {
    const Observer *observer = &((Checking *)context)->observer->engine;
    observer->on_progress(observer->context, progress);
}

/* The reference need not be among the solvers: it may lie in tools/. */
static const char *add_reference(const Checking *checking, Target *target) {
    Arena *arena = checking->arena;
    Error left_for_loading = {.arena = arena};
    Problem settings = {0};
    if (!settings_load(arena, checking->suite, target->id, &checking->options->overrides, &settings,
                       &left_for_loading) ||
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

static void add_subject(Checking *checking, Target *target) {
    Arena *arena = checking->arena;
    Subject subject = {.reference = add_reference(checking, target), .checkup.problem = target->id};
    subject.target = *target;
    SourceFiles wrong = suite_wrong_solvers(arena, checking->suite, target->id);
    target->solvers = (SourceFiles){0};
    FOR_EACH(solver, &subject.target.solvers) {
        LIST_PUSH(arena, &target->solvers, *solver);
    }
    FOR_EACH(solver, &wrong) {
        LIST_PUSH(arena, &target->solvers, *solver);
    }
    subject.runs_awaited = target->solvers.count;
    LIST_PUSH(arena, &checking->subjects, subject);
}

Soundness check_problems(Arena *arena, const Suite *suite, Targets *targets,
                         const EngineOptions *options, const CheckObserver *observer) {
    Checking checking = {.arena = arena, .suite = suite, .options = options, .observer = observer};
    FOR_EACH(target, targets) {
        add_subject(&checking, target);
    }
    engine_run(arena, suite, targets, options,
               &(Observer){&checking, on_run, on_error, on_warning, on_progress});
    while (checking.next < checking.subjects.count) {
        finish_next(&checking);
    }
    checking.soundness.was_interrupted = interrupt_signal() != 0;
    return checking.soundness;
}
