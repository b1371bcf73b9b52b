#include "probe/regress/regress_solvers.h"

#include <string.h>

#include "base/path.h"
#include "engine/build/sources.h"
#include "process/interrupt.h"
#include "results/baseline.h"
#include "suite/layout.h"

/* All that is needed to judge one solver. */
typedef struct Subject {
    Arena *arena;
    const Regress *regress;
    const Target *target;
    const SourceFile *file;
    SourceFile old;
    bool has_old;
} Subject;

static bool is_a_solver(const Target *target, const char *name) {
    FOR_EACH(file, &target->solvers) {
        if (strcmp(file->name, name) == 0) {
            return true;
        }
    }
    return false;
}

/* Its cases, its settings or its tools; not its statement or its solvers. */
static bool is_of_the_problem(Arena *arena, const Target *target, const char *path) {
    const char *folder = layout_problem_folder(arena, target->id);
    const char *cases = path_below(CASES_FOLDER, path);
    const char *own = path_below(folder, path);
    if (cases) {
        return path_below(target->id, cases) ||
               (!strchr(cases, '/') && strcmp(path_stem(arena, cases), target->id) == 0);
    }
    return strcmp(path, SUITE_FILE) == 0 ||
           (own && (strcmp(own, PROBLEM_FILE) == 0 || path_below("tools", own)) &&
            !is_a_solver(target, path));
}

/* A tool may be anywhere, and only the loaded problem knows where. */
static bool has_tool_changed(const Regress *regress, const Target *target) {
    SCOPED_ARENA(scratch);
    Problem problem;
    if (!problem_load(&scratch, regress->suite, target, &(Overrides){0}, &problem,
                      &(Error){.arena = &scratch})) {
        return false;
    }
    FOR_EACH(given, &problem.support) {
        const char *name = path_below(regress->suite->root, given->path);
        if (name && strings_search(&regress->history->changed, name)) {
            return true;
        }
    }
    const SourceFile *tools[] = {&problem.checker, &problem.interactor, &problem.reference};
    for (size_t i = 0; i < COUNT_OF(tools); i++) {
        const char *name = tools[i]->path ? path_normal(&scratch, tools[i]->name) : NULL;
        if (name && strings_search(&regress->history->changed, name) &&
            !is_a_solver(target, name)) {
            return true;
        }
    }
    return false;
}

static bool has_problem_changed(const Regress *regress, const Target *target) {
    SCOPED_ARENA(scratch);
    const char *folder = layout_problem_folder(&scratch, target->id);
    bool may_be_a_tool = false;
    FOR_EACH(path, &regress->history->changed) {
        if (is_of_the_problem(&scratch, target, *path)) {
            return true;
        }
        may_be_a_tool |= layout_is_source(*path) && !is_a_solver(target, *path) &&
                         (path_below(folder, *path) || !path_below(PROBLEMS_FOLDER, *path));
    }
    return may_be_a_tool && has_tool_changed(regress, target);
}

static bool has_changes_beside(Arena *arena, const History *history, const SourceFile *file) {
    const char *folder = path_folder(arena, file->name);
    FOR_EACH(path, &history->changed) {
        if (strcmp(folder, ".") == 0 || path_below(folder, *path)) {
            return true;
        }
    }
    return false;
}

static bool are_the_same(const Source *a, const Source *b) {
    bool is_same = text_equal(a->text, b->text) && a->locals.count == b->locals.count;
    for (size_t i = 0; is_same && i < a->locals.count; i++) {
        is_same = text_equal(a->locals.items[i].content, b->locals.items[i].content);
    }
    return is_same;
}

static bool has_code_changed(const Subject *subject) {
    SCOPED_ARENA(scratch);
    const History *history = subject->regress->history;
    if (!subject->has_old) {
        return strings_search(&history->changed, subject->file->name);
    }
    if (!has_changes_beside(&scratch, history, subject->file)) {
        return false;
    }
    Error ignored = {.arena = &scratch};
    Strings refused = {0};
    Source new;
    Source old;
    return !source_load(&scratch, subject->file, &new, &refused, &ignored) ||
           !source_load(&scratch, &subject->old, &old, &refused, &ignored) ||
           !are_the_same(&new, &old);
}

static void pass_warning(void *context, const char *message) {
    const Regress *regress = ((const Subject *)context)->regress;
    regress->on_warning(regress->context, message);
}

static void pass_progress(void *context, const Progress *progress) {
    const Subject *subject = context;
    const char *doing = progress->is_building ? "building" : "running the cases of";
    subject->regress->on_progress(subject->regress->context, doing, subject->file->name);
}

static Results run_cases(Subject *subject, const Suite *suite, SourceFile file) {
    Target target = *subject->target;
    target.solvers = (SourceFiles){&file, 1};
    Observer observer = {
        .context = subject,
        .on_warning = pass_warning,
        .on_progress = pass_progress,
    };
    return engine_run(subject->arena, suite, &(Targets){&target, 1}, &subject->regress->options,
                      &observer);
}

/* The old version, under the new one's name, so that their runs are matched. */
static const Baseline *run_old(Subject *subject, const Suite *suite) {
    SourceFile old = subject->old;
    old.name = subject->file->name;
    Results *results = ARENA_NEW(subject->arena, Results);
    *results = run_cases(subject, suite, old);
    return baseline_index(subject->arena, subject->old.name, results);
}

/* A failure is known if the old version failed the same case as the suite then was. */
static void sort_failures(Subject *subject, RegressRun *record) {
    const Run *run = &record->run;
    bool needs_old = subject->has_old && verdict_is_failure(run->verdict);
    const Baseline *before = needs_old ? run_old(subject, &subject->regress->history->old) : NULL;
    record->is_newly_unbuilt = run->verdict == VERDICT_CE && !baseline_knows(before, run, NULL);
    record->has_fault = run->verdict == VERDICT_JE;
    STRINGS_ADD(subject->arena, &record->doubts, run_doubt(run));
    FOR_EACH(result, &run->cases) {
        if (result->verdict == VERDICT_JE) {
            record->has_fault = true;
            strings_add_once(subject->arena, &record->notes, result->message);
        } else if (verdict_is_failure(result->verdict) && baseline_knows(before, run, result)) {
            record->known_failures++;
        } else if (verdict_is_failure(result->verdict)) {
            LIST_PUSH(subject->arena, &record->new_failures, result);
        }
    }
}

static void compare_versions(Subject *subject, RegressRun *record) {
    const Run *run = &record->run;
    Versions versions = {.new = subject->file, .old = subject->has_old ? &subject->old : NULL};
    const Baseline *before = versions.old ? run_old(subject, subject->regress->suite) : NULL;
    size_t old_passes = 0;
    size_t mended = 0;
    for (size_t i = 0; before && i < run->cases.count; i++) {
        const CaseResult *result = &run->cases.items[i];
        const CaseResult *old = baseline_case(before, run, result->id);
        old_passes += old && old->verdict == VERDICT_AC;
        mended += old && old->verdict == VERDICT_WA && result->verdict == VERDICT_AC;
    }
    versions.mends_a_case = mended && record->new_failures.count == 0;
    /* Such as a stub, whose answers and speed are no standard. */
    if (before && old_passes == 0 && run_tally(run).counts[VERDICT_AC]) {
        STRINGS_ADD(subject->arena, &record->notes,
                    "the old version passes no case, so this counts as a new solver");
        versions.old = NULL;
    }
    regress_probe(subject->arena, subject->regress, subject->target, &versions, record);
}

/* False where the problem does not load, which holds for its other solvers too. */
static bool regress_solver(Subject *subject, bool has_new_code) {
    const Regress *regress = subject->regress;
    Results results = run_cases(subject, regress->suite, *subject->file);
    if (results.errors.count) {
        regress->on_error(regress->context, results.errors.items[0].message);
    }
    if (results.runs.count == 0) {
        return false;
    }
    RegressRun record = {
        .problem = subject->target->id,
        .solver = subject->file->name,
        .old_solver = subject->has_old ? subject->old.name : NULL,
        .has_new_code = has_new_code,
        .run = results.runs.items[0],
    };
    sort_failures(subject, &record);
    if (has_new_code && !record.run.message && !interrupt_signal()) {
        compare_versions(subject, &record);
    }
    if (!interrupt_signal()) {
        regress->on_run(regress->context, &record);
    }
    return !interrupt_signal();
}

void regress_target(Arena *arena, const Regress *regress, const Target *target) {
    bool has_new_problem = has_problem_changed(regress, target);
    FOR_EACH(file, &target->solvers) {
        Subject subject = {.arena = arena, .regress = regress, .target = target, .file = file};
        subject.has_old = history_find(arena, regress->history, file, &subject.old);
        bool has_new_code = has_code_changed(&subject);
        if ((has_new_code || has_new_problem) && !regress_solver(&subject, has_new_code)) {
            return;
        }
    }
}

static bool was_renamed(const History *history, const char *name) {
    FOR_EACH(rename, &history->renames) {
        if (strcmp(rename->from, name) == 0) {
            return true;
        }
    }
    return false;
}

Strings regress_removed(Arena *arena, const Regress *regress) {
    const History *history = regress->history;
    Error ignored = {.arena = arena};
    Targets targets = {0};
    Strings removed = {0};
    suite_select(arena, &history->old, &(Selection){0}, &targets, &ignored);
    FOR_EACH(target, &targets) {
        FOR_EACH(file, &target->solvers) {
            if (!path_exists(path_join(arena, regress->suite->root, file->name)) &&
                !was_renamed(history, file->name)) {
                STRINGS_ADD(arena, &removed, file->name);
            }
        }
    }
    return removed;
}
