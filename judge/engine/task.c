/* The way of a case, from top to bottom. Its solver is planned and built once (task_build). The
 * case is then run and gets its verdict (task_judge_case), which is recorded (task_run_case). When
 * all cases are done, the run is scored (task_finish). */
#include "engine/task.h"

#include "base/path.h"
#include "base/terminal.h"
#include "base/unicode.h"
#include "engine/plan/forbidden_names.h"
#include "engine/plan/unsupported.h"
#include "engine/run/self_test.h"
#include "engine/verdict/chance.h"
#include "engine/verdict/checker.h"
#include "engine/verdict/comparison.h"
#include "engine/verdict/course_test.h"
#include "engine/verdict/encoding_hint.h"
#include "engine/verdict/interactor.h"
#include "engine/verdict/leaks.h"
#include "engine/verdict/raised_exception.h"
#include "engine/verdict/written_files.h"
#include "process/interrupt.h"
#include "results/results.h"
#include "results/results_file.h"
#include "results/score.h"

/* Plan and build. */

static void start_run(Arena *keep, Task *task) {
    const LoadedProblem *loaded = task->loaded;
    const char *title = loaded->problem.title;
    size_t count = loaded->chosen.count;
    task->has_run = true;
    task->run = (Run){
        .problem = loaded->target->id,
        .title = title ? printable_line(keep, title) : NULL,
        .solver = task->file->path ? task->file->name : NULL,
        .language = task->file->path ? task->file->language->name : NULL,
        .is_own_solver = !task->file->is_guest,
        .time_limit_ms = loaded->limits.time_ms,
        .memory_limit_mb = loaded->limits.memory_mb,
        .cases = {arena_alloc(keep, count * sizeof(CaseResult)), count},
    };
}

static bool is_reference(const Task *task) {
    const char *reference = task->loaded->problem.reference.path;
    return reference && task->file->path && path_is_same(reference, task->file->path);
}

static bool fail_run(Arena *keep, Task *task, Verdict verdict, const char *message) {
    task->run.verdict = verdict;
    task->run.message = string_copy(keep, message);
    return false;
}

static bool fail_run_for(Arena *keep, Task *task, const Solver *culprit) {
    bool is_skipped = culprit->lacks_tools && task->loaded->context->options->skip_missing;
    return fail_run(keep, task, is_skipped ? VERDICT_SK : culprit->verdict, culprit->message);
}

/* Fails the run for any reason that shows before the solver's file is read. */
static bool check_preconditions(Arena *keep, Task *task) {
    const Problem *problem = &task->loaded->problem;
    const Language *language = task->file->language;
    if (!task->file->path) {
        return fail_run(keep, task, VERDICT_SK, "missing");
    }
    if (problem->unsupported) {
        return fail_run(keep, task, VERDICT_UNSURE, unsupported_by_setting(&task->arena, problem));
    }
    if (!task->is_trusted && !problem_allows(problem, language)) {
        const char *allowed = strings_join(&task->arena, &problem->languages, " or ");
        return fail_run(keep, task, VERDICT_CE,
                        string_printf(&task->arena,
                                      "%s is not allowed for this problem: write it in %s",
                                      language->name, allowed));
    }
    if (problem_has_tests(problem) && !language->runs_tests) {
        return fail_run(keep, task, VERDICT_CE,
                        "this problem's tests import a Python module: write it in Python");
    }
    return !task->loaded->broken_tool || fail_run_for(keep, task, task->loaded->broken_tool);
}

static const char *describe_entry(Arena *keep, Arena *scratch, const Solver *solver) {
    const char *entry = plan_describe(scratch, &solver->plan);
    const char *main_name = solver->sources.main_name;
    if (solver->plan.kind == PLAN_PROGRAM && main_name) {
        entry = string_printf(scratch, "%s, through the problem's %s", entry, main_name);
    }
    return solver->plan_failure.message ? NULL : text_printable(keep, text_of(entry));
}

/* The problem's own reference is often the library call that students may not use. */
static bool keeps_to_allowed_names(Task *task) {
    const Problem *problem = &task->loaded->problem;
    Solver *solver = &task->solver;
    const char *use =
        task->is_trusted || is_reference(task)
            ? NULL
            : forbidden_names_find(&task->arena, problem, &solver->file, &solver->sources.source);
    return !use || solver_fail(&task->arena, solver, VERDICT_CE, "%s", use);
}

static bool build_leak_probe(Task *task) {
    const Problem *problem = &task->loaded->problem;
    if (!problem->forbids_leaks || !task->file->language->explain_leak || task->is_trusted) {
        return true;
    }
    task->leak_probe = ARENA_NEW(&task->arena, Solver);
    return solver_setup_leak_probe(&task->arena, task->leak_probe, &task->solver, problem);
}

bool task_build(Arena *keep, Task *task) {
    start_run(keep, task);
    if (!check_preconditions(keep, task)) {
        return false;
    }
    Arena *arena = &task->arena;
    Solver *solver = &task->solver;
    TaskContext *context = task->loaded->context;
    const TaskHooks *hooks = &context->options->hooks;
    bool is_built = false;
    if (solver_setup_plan(arena, solver, context, &task->loaded->problem, task->file,
                          task->is_trusted)) {
        task->run.entry = describe_entry(keep, arena, solver);
        bool is_recalled = hooks->recall && hooks->recall(hooks->context, keep, task);
        is_built =
            !is_recalled && keeps_to_allowed_names(task) && solver_setup_build(arena, solver);
    }
    if (is_built && !build_leak_probe(task)) {
        return fail_run(keep, task, VERDICT_JE,
                        string_printf(arena, "the build that finds leaks failed: %s",
                                      task->leak_probe->message));
    }
    task->run.toolchain = string_copy(keep, solver_describe_toolchain(arena, solver));
    return solver->message ? fail_run_for(keep, task, solver) : is_built;
}

bool task_prepare(Arena *keep, Task *task) {
    task->error = (LoadError){task->loaded->target->id, loaded_problem_load(keep, task->loaded)};
    return task->loaded->chosen.count && task_build(keep, task);
}

const char *task_failure(const Task *task) {
    return task->run.message ? task->run.message : task->error.message;
}

const char *task_cannot_answer(const Task *task) {
    return task_failure(task) ? task_failure(task) : solver_cannot_answer(&task->solver);
}

/* Run, and give the verdict. */

Runners task_runners(Task *task) {
    Runners runners = loaded_problem_runners(task->loaded, &task->solver);
    runners.leak_probe.solver = task->leak_probe;
    runners.solver.notes_doubts = task->loaded->context->options->defers_doubts;
    return runners;
}

/* The checker or the comparison judges the answer, if the solver gave one. A program that crashed
 * after it printed its answer stays RE. */
static void judge_answer(Arena *arena, Runner *checker, Trial *trial) {
    if (trial->bound.test->raises.count) {
        raised_exception_judge(arena, trial);
    }
    if (!trial->has_answer || trial->bound.test->takes_any_answer) {
        return;
    }
    Finding finding = checker->solver
                          ? checker_judge(arena, checker, &trial->bound, &trial->answers)
                          : comparison_judge(arena, &trial->bound, &trial->answers);
    if (trial->ended_well) {
        trial->finding = finding;
    } else if (finding.verdict == VERDICT_AC) {
        Text message = text_of(trial->finding.message);
        message.size -= text_ends_with(message, ".");
        trial->finding.message =
            string_printf(arena, "%.*s, though its output was right", TEXT_FORMAT(message));
    }
}

Trial task_judge_case(Arena *arena, Runners *runners, const Case *test) {
    Runner *runner = &runners->solver;
    Runner *checker = &runners->tools[TOOL_CHECKER];
    Runner *interactor = &runners->tools[TOOL_INTERACTOR];
    Trial trial;
    if (!trial_start(arena, runner->solver, runners->problem, test, &trial) ||
        !runners_fill_expected(arena, runners, &trial)) {
        return trial;
    }
    if (interactor->solver) {
        interactor_judge(arena, runner, interactor, checker, &trial);
        return trial;
    }
    if (runners->tools[TOOL_TESTS].solver) {
        course_test_judge(arena, runner, &runners->tools[TOOL_TESTS], &trial);
        return trial;
    }
    trial_execute(arena, runner, &trial);
    judge_answer(arena, checker, &trial);
    written_files_judge(arena, runner, &trial);
    if (trial_confirm_failure(arena, runner, &trial)) {
        judge_answer(arena, checker, &trial);
        written_files_judge(arena, runner, &trial);
    }
    trial_conclude(arena, runner, &trial);
    chance_check(arena, runner, &trial);
    leaks_check(arena, &runners->leak_probe, &trial);
    return trial;
}

Trial task_answer_case(Arena *arena, Runners *runners, const Case *test) {
    return runners->tools[TOOL_INTERACTOR].solver
               ? task_judge_case(arena, runners, test)
               : trial_for_answer(arena, &runners->solver, runners->problem, test);
}

/* Record. */

bool task_is_excused(const Task *task, const Case *test) {
    return case_tests_only_limits(test) && is_reference(task);
}

void task_skip_case(Arena *keep, Task *task, size_t index, const char *reason) {
    const LoadedProblem *loaded = task->loaded;
    CaseResult *result = &task->run.cases.items[index];
    *result = loaded->blank_results.count ? loaded->blank_results.items[index]
                                          : trial_record_skipped(keep, loaded->chosen.items[index]);
    result->message = reason;
}

void task_set_case(Arena *keep, Task *task, size_t index, const CaseResult *outcome) {
    const LoadedProblem *loaded = task->loaded;
    const CaseResult *blank = &loaded->blank_results.items[index];
    CaseResult *result = &task->run.cases.items[index];
    *result = *outcome;
    result->name = blank->name;
    result->id = blank->id;
    result->group = blank->group;
    result->is_hidden = blank->is_hidden;
    result->has_points = blank->has_points;
    result->points = blank->points;
    result->message = string_copy(keep, outcome->message);
    result->teacher_note = string_copy(keep, outcome->teacher_note);
    result->needed_types = string_copy(keep, outcome->needed_types);
    if (outcome->failure) {
        SCOPED_ARENA(scratch);
        const Case *test = loaded->chosen.items[index];
        Failure failure = *outcome->failure;
        failure.place = trial_record_place(&scratch, test);
        if (!test->has_expected && !loaded->reference_answers &&
            !text_of(failure.expected.text).size) {
            failure.expected.text = NULL;
        }
        result->failure = failure_copy(keep, &failure, loaded->last_failures[index]);
        loaded->last_failures[index] = result->failure;
    }
}

/* A syntax error cannot come from the case if the solver reports the same one with no input. */
static bool may_come_from_case(Solver *solver, const Finding *finding) {
    SCOPED_ARENA(scratch);
    if (finding->verdict != VERDICT_CE || finding->precedes_case) {
        return !finding->precedes_case;
    }
    Text alone = utf8_head(solver_find_syntax_error(&scratch, solver), SHOWN_TEXT_LIMIT);
    return !text_is(text_of(finding->message), solver_printable(&scratch, solver, alone));
}

/* Several workers may meet such a failure at once, and the first one's is kept. */
static void stop_run(Arena *keep, Task *task, const Case *test, const Finding *finding) {
    if (!atomic_exchange(&task->is_stopped, true)) {
        fail_run(keep, task, finding->verdict, finding->message);
        task->is_stopped_by_case = may_come_from_case(&task->solver, finding);
        task->run.is_message_hidden = task->is_stopped_by_case && test->is_hidden;
    }
}

bool task_run_case(Arena *keep, Task *task, Runners *runners, size_t index) {
    SCOPED_ARENA(scratch);
    CaseResult *result = &task->run.cases.items[index];
    const Case *test = task->loaded->chosen.items[index];
    if (result->name || task_is_excused(task, test)) {
        return false;
    }
    Trial trial = task_judge_case(&scratch, runners, test);
    if (trial.execution.is_doubtful) {
        task_skip_case(keep, task, index, "to be run again alone");
        return false;
    }
    if (trial.finding.verdict == VERDICT_JE && interrupt_signal()) {
        return false;
    }
    if (trial.finding.stops_the_run) {
        stop_run(keep, task, test, &trial.finding);
        return false;
    }
    if (task->loaded->blank_results.count) {
        CaseResult outcome = trial_record(&scratch, &trial);
        task_set_case(keep, task, index, &outcome);
    } else {
        *result = trial_record(keep, &trial);
    }
    if (task->loaded->context->options->keeps_prints && result->verdict == VERDICT_AC) {
        Text log = trial_read_prints(&scratch, &runners->solver, &trial);
        result->printed = log.size ? trial_record_log(keep, &task->solver, log) : NULL;
    }
    return true;
}

/* Score. */

static const char *why_cases_are_skipped(Arena *keep, const Task *task) {
    const Run *run = &task->run;
    if (!task->file->path || run->verdict == VERDICT_UNSURE) {
        return text_copy(keep, text_until(text_of(run->message), "\n"));
    }
    return run->verdict == VERDICT_CE ? "the solver did not compile"
                                      : "the solver could not be run";
}

static void settle_remaining_cases(Arena *keep, Task *task, const char *reason) {
    Run *run = &task->run;
    /* A solver whose global arrays are too large to build would exceed the limit in every case. */
    bool is_too_large = run->message && run->verdict == VERDICT_MLE;
    if (run->message) {
        reason = is_too_large ? run->message : why_cases_are_skipped(keep, task);
    }
    for (size_t i = 0; i < run->cases.count; i++) {
        if (run->message || !run->cases.items[i].name) {
            task_skip_case(keep, task, i, reason);
            run->cases.items[i].verdict = is_too_large ? VERDICT_MLE : VERDICT_SK;
        }
    }
    run->message = is_too_large ? NULL : run->message;
    LIST_KEEP(result, &run->cases,
              !task_is_excused(task, task->loaded->chosen.items[result - run->cases.items]));
}

/* A suite's own language may have a broken command, with which every solver would fail. */
static void check_added_language(Arena *keep, Task *task) {
    const Language *language = task->file->language;
    const Run *run = &task->run;
    if (run->message || !language->definition || !task->solver.built.path ||
        LIST_ANY(result, &run->cases, result->name && result->verdict == VERDICT_AC)) {
        return;
    }
    Solver test;
    const char *fault = self_test_run(&task->arena, task->solver.build_env, language, &test);
    solver_release(&test);
    if (fault && !interrupt_signal()) {
        fail_run(keep, task, VERDICT_JE,
                 string_printf(&task->arena, "the commands for %s in judge.json do not work: %s",
                               language->name, fault));
    }
}

/* Reports show the source beside the failure. */
static void keep_source(Arena *keep, const Source *source, Run *run) {
    size_t room = SHOWN_SOURCE_BYTES;
    run->source = source->text.size ? source_as_shown(keep, source->text, &room) : NULL;
    FOR_EACH(local, &source->locals) {
        ShownSource shown = {printable_line(keep, local->name),
                             source_as_shown(keep, local->content, &room)};
        LIST_PUSH(keep, &run->other_sources, shown);
    }
}

void task_release(Task *task) {
    solver_release(&task->solver);
    if (task->leak_probe) {
        solver_release(task->leak_probe);
    }
}

bool task_finish(Arena *keep, Task *task, const char *reason) {
    const EngineOptions *options = task->loaded->context->options;
    const TaskHooks *hooks = &options->hooks;
    Run *run = &task->run;
    bool may_go_on = true;
    if (task->has_run) {
        check_added_language(keep, task);
        settle_remaining_cases(keep, task, reason);
        run_conclude(run);
        score_run(keep, &task->loaded->problem.scheme, run);
        if (!options->omits_sources && verdict_is_failure_or_unsure(run->verdict)) {
            keep_source(keep, &task->solver.source, run);
        }
        may_go_on = !hooks->on_finish || hooks->on_finish(hooks->context, keep, task);
        /* This follows the hook, so that a run which it saves and recalls gets the hint once. */
        encoding_hint_add(keep, &task->solver, run);
    }
    task_release(task);
    arena_release(&task->arena);
    loaded_problem_leave(task->loaded);
    return may_go_on;
}
