#include "probe/regress/regress_solvers.h"

#include <string.h>

#include "base/path.h"
#include "engine/build/solver_sources.h"
#include "probe/regress/library_changes.h"
#include "process/interrupt.h"
#include "results/baseline.h"
#include "suite/case_files.h"
#include "suite/layout.h"

static bool is_a_solver(const Target *target, const char *name) {
    return LIST_ANY(file, &target->solvers, strcmp(file->name, name) == 0);
}

/* Whether the file is one of the problem's cases, settings or tools, and not its statement or a
 * solver. */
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

/* A tool may be anywhere in the suite, so the problem is loaded to find out where. */
static bool has_tool_changed(const RegressOptions *regress, const Target *target) {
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
    FOR_EACH_ROW(tool, tools) {
        const char *name = (*tool)->path ? path_normal(&scratch, (*tool)->name) : NULL;
        if (name && strings_search(&regress->history->changed, name) &&
            !is_a_solver(target, name)) {
            return true;
        }
    }
    return false;
}

static bool has_problem_changed(const RegressOptions *regress, const Target *target) {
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

static bool has_changes_beside(Arena *arena, const GitHistory *history, const SourceFile *file) {
    const char *folder = path_folder(arena, file->name);
    return LIST_ANY(path, &history->changed, strcmp(folder, ".") == 0 || path_below(folder, *path));
}

static bool are_the_same(const Source *a, const Source *b) {
    bool is_same = text_equal(a->text, b->text) && a->locals.count == b->locals.count;
    for (size_t i = 0; is_same && i < a->locals.count; i++) {
        is_same = text_equal(a->locals.items[i].content, b->locals.items[i].content);
    }
    return is_same;
}

static bool has_code_changed(const ChangedSolver *solver) {
    SCOPED_ARENA(scratch);
    const GitHistory *history = solver->regress->history;
    if (!solver->old_file) {
        return strings_search(&history->changed, solver->file->name);
    }
    if (!has_changes_beside(&scratch, history, solver->file)) {
        return false;
    }
    Source new;
    Source old;
    return !source_load(&scratch, solver->file, &new) ||
           !source_load(&scratch, solver->old_file, &old) || !are_the_same(&new, &old);
}

static void pass_warning(void *context, const char *message) {
    const RegressOptions *regress = ((const ChangedSolver *)context)->regress;
    regress->on_warning(regress->context, message);
}

static void pass_progress(void *context, const Progress *progress) {
    const ChangedSolver *solver = context;
    const char *doing = progress->is_building ? "building" : "running the cases of";
    solver->regress->on_progress(solver->regress->context, doing, solver->file->name);
}

static Results run_cases(ChangedSolver *solver, const Suite *suite, SourceFile file) {
    Target target = *solver->target;
    target.solvers = (SourceFiles){&file, 1};
    Observer observer = {solver, .on_warning = pass_warning, .on_progress = pass_progress};
    return engine_run(solver->arena, suite, &(Targets){&target, 1}, &solver->regress->options,
                      &observer);
}

/* Runs the old version under the new one's name, so that a baseline matches their results. */
static const Baseline *run_old(ChangedSolver *solver, const Suite *suite) {
    SourceFile old = *solver->old_file;
    old.name = solver->file->name;
    Results *results = ARENA_NEW(solver->arena, Results);
    *results = run_cases(solver, suite, old);
    return baseline_index(solver->arena, solver->old_file->name, results);
}

/* A failure is known if the old version failed the same case in the old suite. */
static void sort_failures(ChangedSolver *solver, RegressRun *record) {
    const Run *run = &record->run;
    bool needs_old = solver->old_file && verdict_is_failure(run->verdict);
    const Baseline *before = needs_old ? run_old(solver, &solver->regress->history->old) : NULL;
    record->is_newly_unbuilt = run->verdict == VERDICT_CE && !baseline_knows(before, run, NULL);
    record->has_fault = run->verdict == VERDICT_JE;
    STRINGS_ADD(solver->arena, &record->doubts, run_doubt(run));
    FOR_EACH(result, &run->cases) {
        if (result->verdict == VERDICT_JE) {
            record->has_fault = true;
            strings_add_once(solver->arena, &record->notes, result->message);
        } else if (verdict_is_failure(result->verdict) && baseline_knows(before, run, result)) {
            record->known_failures++;
        } else if (verdict_is_failure(result->verdict)) {
            LIST_PUSH(solver->arena, &record->new_failures, result);
        }
    }
}

static void compare_versions(ChangedSolver *solver, RegressRun *record) {
    const Run *run = &record->run;
    const Baseline *before = solver->old_file ? run_old(solver, solver->regress->suite) : NULL;
    size_t old_passes = 0;
    size_t fixed = 0;
    for (size_t i = 0; before && i < run->cases.count; i++) {
        const CaseResult *result = &run->cases.items[i];
        const CaseResult *old = baseline_case(before, run, result->id);
        old_passes += old && old->verdict == VERDICT_AC;
        fixed += old && old->verdict == VERDICT_WA && result->verdict == VERDICT_AC;
    }
    solver->fixes_a_case = fixed && record->new_failures.count == 0;
    /* An old version that passes nothing, such as a stub, is no standard for answers or speed. */
    if (before && old_passes == 0 && run_tally(run).counts[VERDICT_AC]) {
        STRINGS_ADD(solver->arena, &record->notes,
                    "the old version passes no case, so this counts as a new solver");
        solver->old_file = NULL;
    }
    regress_on_generated(solver);
}

/* Returns false if there is no run: after an interrupt, or if the problem does not load. */
static bool regress_on_cases(ChangedSolver *solver) {
    const RegressOptions *regress = solver->regress;
    Results results = run_cases(solver, regress->suite, *solver->file);
    if (results.errors.count) {
        regress->on_error(regress->context, results.errors.items[0].message);
    }
    if (results.runs.count == 0) {
        return false;
    }
    RegressRun *record = &solver->record;
    record->run = results.runs.items[0];
    sort_failures(solver, record);
    if (record->has_new_code && !record->run.message && !interrupt_signal()) {
        compare_versions(solver, record);
    }
    return true;
}

/* Returns false after an interrupt, or if the problem does not load. */
static bool regress_solver(ChangedSolver *solver, bool has_new_code) {
    solver->record = (RegressRun){
        .problem = solver->target->id,
        .solver = solver->file->name,
        .old_solver = solver->old_file ? solver->old_file->name : NULL,
        .has_new_code = has_new_code,
    };
    if (!(solver->target->has_cases ? regress_on_cases : regress_without_cases)(solver) ||
        interrupt_signal()) {
        return false;
    }
    solver->regress->on_run(solver->regress->context, &solver->record);
    return true;
}

/* A problem needs no cases, but one that has lost them all is no longer checked as it was. */
static void check_for_lost_cases(const RegressOptions *regress, const Target *target) {
    SCOPED_ARENA(scratch);
    if (target->solvers.count && case_files_exist(&regress->history->old, target)) {
        regress->on_error(regress->context,
                          string_printf(&scratch,
                                        "error: %s has no cases, though it had some in %s",
                                        target->id, regress->history->since));
    }
}

void regress_target(Arena *arena, const RegressOptions *regress, const Target *target) {
    if (!target->has_cases) {
        check_for_lost_cases(regress, target);
    }
    SCOPED_ARENA(scratch);
    LibraryChanges libraries =
        library_changes_find(arena, &scratch, regress->suite, regress->history, target);
    bool has_new_problem =
        target->has_cases && (libraries.changed.count || has_problem_changed(regress, target));
    FOR_EACH(file, &target->solvers) {
        SourceFile *old_file = git_history_find(arena, regress->history, file);
        if (old_file) {
            old_file->library_keys = libraries.old_keys;
        }
        ChangedSolver solver = {arena, regress,          target,
                                file,  regress->options, .old_file = old_file};
        bool has_new_code = has_code_changed(&solver) || library_changes_reach(&libraries, file);
        if ((has_new_code || has_new_problem) && !regress_solver(&solver, has_new_code)) {
            return;
        }
    }
}

Strings regress_removed(Arena *arena, const RegressOptions *regress) {
    const GitHistory *history = regress->history;
    Error ignored = {.arena = arena};
    Targets targets = {0};
    Strings removed = {0};
    suite_select(arena, &history->old, &(Selection){0}, &targets, &ignored);
    FOR_EACH(target, &targets) {
        FOR_EACH(file, &target->solvers) {
            if (!path_exists(path_join(arena, regress->suite->root, file->name)) &&
                !LIST_ANY(rename, &history->renames, strcmp(rename->from, file->name) == 0)) {
                STRINGS_ADD(arena, &removed, file->name);
            }
        }
    }
    return removed;
}
