#include "engine/task.h"

#include <string.h>
#include <sys/param.h>

#include "base/terminal.h"
#include "base/unicode.h"
#include "engine/plan/planner.h"
#include "engine/plan/strictness.h"
#include "engine/plan/unsupported.h"
#include "engine/run/reference_answers.h"
#include "engine/verdict/encoding_hint.h"
#include "engine/verdict/library_review.h"
#include "grade/result_cache.h"
#include "results/score.h"
#include "results/shown_source.h"
#include "source/type_hints.h"

/* What sanitizers and debug checks cost. */
enum {
    DEBUG_TIME_FACTOR = 10,
    DEBUG_MEMORY_FACTOR = 4,
    DEBUG_EXTRA_MEMORY_MB = 256,
};

static CaseLimits allowance_of(const Problem *problem, bool debug) {
    CaseLimits allowance = {
        .time_ms = problem->time_limit_ms,
        .waiting_ms = 3 * problem->time_limit_ms + 1000,
        .memory_mb = problem->memory_limit_mb,
        .output_mb = problem->output_limit_mb,
    };
    if (debug) {
        allowance.time_ms *= DEBUG_TIME_FACTOR;
        allowance.memory_mb = allowance.memory_mb * DEBUG_MEMORY_FACTOR + DEBUG_EXTRA_MEMORY_MB;
    }
    return allowance;
}

/* The problem as the task's solver is held to it. */
static Problem problem_for(const Task *task) {
    Problem problem = task->loaded->problem;
    if (task->is_trusted) {
        problem.mode = problem.own.mode;
        problem.time_limit_ms = MAX(problem.time_limit_ms, problem.own.time_limit_ms);
        problem.memory_limit_mb = MAX(problem.memory_limit_mb, problem.own.memory_limit_mb);
    }
    return problem;
}

static void choose_cases(LoadedProblem *loaded, const char *glob) {
    FOR_EACH(test, &loaded->problem.cases) {
        if (case_matches(test, glob)) {
            LIST_PUSH(&loaded->arena, &loaded->chosen, test);
        }
    }
}

static LoadError load_error(Arena *keep, const Task *task, const Error *error) {
    SCOPED_ARENA(scratch);
    const char *message = text_printable(keep, text_of(error_describe(&scratch, error)));
    return (LoadError){task->loaded->target->id, message};
}

static bool needs_reference(const LoadedProblem *loaded) {
    FOR_EACH(test, &loaded->chosen) {
        if (!(*test)->has_expected) {
            return loaded->problem.reference.path && !loaded->problem.interactor.path;
        }
    }
    return false;
}

static void build_oracle(TaskContext *setting, LoadedProblem *loaded) {
    Arena *arena = &loaded->arena;
    Task *task = loaded->reference = ARENA_NEW(arena, Task);
    *task = (Task){.loaded = loaded, .file = &loaded->problem.reference, .is_trusted = true};
    task_build(arena, setting, task);
    loaded->oracle =
        reference_answers_make(arena, &loaded->problem, &task->solver, task_cannot_answer(task));
}

static void load_problem(Arena *keep, TaskContext *setting, Task *task) {
    LoadedProblem *loaded = task->loaded;
    Arena *arena = &loaded->arena;
    Problem *problem = &loaded->problem;
    Error error = {.arena = arena};
    loaded->is_loaded = problem_load(arena, setting->suite, loaded->target,
                                     &setting->options->overrides, problem, &error);
    if (!loaded->is_loaded) {
        task->error = load_error(keep, task, &error);
        return;
    }
    choose_cases(loaded, setting->options->case_glob);
    loaded->allowance = allowance_of(problem, setting->options->debug);
    bool is_needed = loaded->chosen.count || setting->options->overrides.makes_cases;
    for (Role role = 0; role <= TOOL_INTERACTOR && is_needed; role++) {
        if (role_file(problem, role)->path) {
            role_build(arena, &loaded->tools[role], &setting->workshop, problem, role,
                       &loaded->allowance);
        }
    }
    if (needs_reference(loaded)) {
        build_oracle(setting, loaded);
    }
    if (setting->options->ledger) {
        reuse_prepare(keep, setting->options, loaded);
    }
}

void task_load(Arena *keep, TaskContext *setting, Task *task) {
    LoadedProblem *loaded = task->loaded;
    pthread_mutex_lock(&loaded->lock);
    if (!loaded->is_tried) {
        loaded->is_tried = true;
        load_problem(keep, setting, task);
    }
    pthread_mutex_unlock(&loaded->lock);
}

void loaded_problem_leave(LoadedProblem *loaded) {
    pthread_mutex_lock(&loaded->lock);
    if (--loaded->users == 0) {
        for (Role role = 0; role < ROLE_COUNT; role++) {
            solver_release(&loaded->tools[role]);
        }
        if (loaded->reference) {
            reference_answers_release(loaded->oracle);
            solver_release(&loaded->reference->solver);
            arena_release(&loaded->reference->arena);
        }
        arena_release(&loaded->arena);
    }
    pthread_mutex_unlock(&loaded->lock);
}

/* Starts an interpreted solver with no input. Empty if it loads. */
static Text find_syntax_error(Arena *arena, Solver *solver) {
    if (solver->launch.mode == RUN_EXEC) {
        return text_of("");
    }
    Runner runner = {.solver = solver};
    Error error = {.arena = arena};
    Execution execution = {0};
    if (runner_start(&runner, &(Invocation){0}, &error)) {
        runner_finish(arena, &runner, &execution, &error);
    }
    runner_close(&runner);
    return execution.reply.failure == REPLY_SYNTAX_ERROR ? execution.reply.explanation
                                                         : text_of("");
}

/* Whether its own file compiles, with nothing called. */
static bool compiles_alone(Arena *arena, Solver *solver) {
    solver->plan = (Plan){.kind = PLAN_CHECK, .answer_argument = NO_ARGUMENT};
    if (!solver_build(arena, solver)) {
        return false;
    }
    Text syntax_error = find_syntax_error(arena, solver);
    return syntax_error.size == 0 || solver_fail(arena, solver, VERDICT_CE, syntax_error);
}

/* A syntax error can hide a function from the outline, and is then the better thing to report. */
static bool fail_for_no_entry(Arena *arena, Solver *solver, PlanFailure failure) {
    /* A type that judge does not supply does not compile either. */
    if (compiles_alone(arena, solver) || (solver->verdict == VERDICT_CE && failure.lacks_types)) {
        solver_fail(arena, solver, failure.is_unsure ? VERDICT_UNSURE : VERDICT_CE,
                    text_of(failure.message));
    }
    return false;
}

/* An interpreter would meet a module's syntax error only in each case, as a crash. */
static bool hand_over_to_main(Arena *arena, Solver *solver) {
    Plan plan = solver->plan;
    const Language *language = solver->file.language;
    if ((language->is_dynamic || !language->read_outline) && !compiles_alone(arena, solver)) {
        return false;
    }
    solver->plan = plan;
    solver->source = *solver->assembly.driven;
    return true;
}

bool task_is_stopped_by_case(Task *task, const Trial *trial) {
    SCOPED_ARENA(scratch);
    const Finding *finding = &trial->finding;
    if (!finding->stops_the_run) {
        return false;
    }
    if (finding->verdict != VERDICT_CE) {
        return true;
    }
    Text alone = utf8_head(find_syntax_error(&scratch, &task->solver), SHOWN_TEXT_LIMIT);
    return !text_is(text_of(finding->message), solver_printable(&scratch, &task->solver, alone));
}

/* A mistake that its compiler finds is a CE in any shape of problem. */
static bool fail_for_its_shape(Arena *arena, Solver *solver, UnsupportedShape shape) {
    bool cannot_compile = shape.needs_site_code && !solver->file.language->is_dynamic;
    if (cannot_compile || compiles_alone(arena, solver)) {
        solver_fail(arena, solver, VERDICT_UNSURE, text_of(shape.message));
    }
    return false;
}

/* Its `main` may leave the reading to another of its files, or be the problem's own. */
static bool other_files_read_input(Arena *arena, const Solver *solver) {
    bool reads = solver->assembly.main_name != NULL;
    FOR_EACH(local, &solver->source.locals) {
        reads = reads || solver->file.language->read_outline(arena, local->content).reads_input;
    }
    return reads;
}

static bool plan_and_build(Arena *keep, Task *task) {
    Arena *arena = &task->arena;
    Solver *solver = &task->solver;
    Problem problem = problem_for(task);
    Planner planner = {arena, &problem, task->file->language, .outline = &solver->source.outline};
    if (task->file->language->is_dynamic && problem.signatures.count == 0) {
        outline_follow_clues(arena, solver->source.text, &solver->source.outline);
    }
    Outline *outline = &solver->source.outline;
    if (outline->is_program && !outline->reads_input && !problem_is_text(&problem)) {
        outline->reads_input = other_files_read_input(arena, solver);
    }
    planner.is_strict =
        !task->is_trusted && strictness_applies(&problem, task->file->student != NULL, outline);
    bool is_planned = plan_choose(&planner);
    solver->plan = planner.plan;
    if (planner.is_strict) {
        solver->job.strict = strictness_for(&problem, is_planned ? &solver->plan : NULL);
    }
    UnsupportedShape shape =
        unsupported_find(&planner, &solver->source, task->file->student != NULL);
    if (shape.message) {
        return fail_for_its_shape(arena, solver, shape);
    }
    if (!is_planned) {
        return !reuse_recall(keep, task, planner.failure.message) &&
               fail_for_no_entry(arena, solver, planner.failure);
    }
    const char *entry = plan_describe(arena, &solver->plan);
    const Assembly *assembly = &solver->assembly;
    bool is_program = solver->plan.kind == PLAN_PROGRAM;
    if (is_program && assembly->main_name) {
        entry = string_printf(arena, "%s, through the problem's %s", entry, assembly->main_name);
    }
    task->run.entry = text_printable(keep, text_of(entry));
    return !reuse_recall(keep, task, task->run.entry) &&
           (!is_program || !assembly->driven || hand_over_to_main(arena, solver)) &&
           solver_build(arena, solver);
}

static void fail_run(Arena *keep, Task *task, const Solver *culprit, bool skips_missing) {
    task->run.verdict = culprit->lacks_tools && skips_missing ? VERDICT_SK : culprit->verdict;
    task->run.message = text_copy(keep, text_of(culprit->message));
}

static bool is_missing(const Task *task) {
    return task->file->student && !task->file->path;
}

static void start_run(Arena *keep, Task *task) {
    const LoadedProblem *loaded = task->loaded;
    const char *title = loaded->problem.title;
    task->has_run = true;
    task->run = (Run){
        .student = task->file->student,
        .problem = loaded->target->id,
        .title = title ? printable_line(keep, title) : NULL,
        .solver = is_missing(task) ? NULL : task->file->name,
        .language = is_missing(task) ? NULL : task->file->language->name,
        .is_own_solver = !task->file->is_guest && !task->file->student,
        .time_limit_ms = loaded->allowance.time_ms,
        .memory_limit_mb = loaded->allowance.memory_mb,
        .cases = {arena_alloc(keep, loaded->chosen.count * sizeof(CaseResult)),
                  loaded->chosen.count},
    };
}

/* The reference may be in any language. */
static bool is_language_allowed(Arena *keep, Task *task) {
    const Strings *allowed = &task->loaded->problem.languages;
    const char *name = task->file->language->name;
    if (task->is_trusted || problem_allows(&task->loaded->problem, task->file->language)) {
        return true;
    }
    task->run.verdict = VERDICT_CE;
    task->run.message = string_printf(keep, "%s is not allowed for this problem: write it in %s",
                                      name, strings_join(&task->arena, allowed, " or "));
    return false;
}

static bool is_supported(Arena *keep, Task *task) {
    task->run.message = unsupported_by_setting(keep, &task->loaded->problem);
    task->run.verdict = task->run.message ? VERDICT_UNSURE : VERDICT_SK;
    return !task->run.message;
}

bool task_prepare(Arena *keep, TaskContext *setting, Task *task) {
    task_load(keep, setting, task);
    return task->loaded->chosen.count && task_build(keep, setting, task);
}

bool task_build(Arena *keep, TaskContext *setting, Task *task) {
    start_run(keep, task);
    if (is_missing(task)) {
        task->run.message = "missing";
        return false;
    }
    if (!is_supported(keep, task) || !is_language_allowed(keep, task)) {
        return false;
    }
    const LoadedProblem *loaded = task->loaded;
    const EngineOptions *options = setting->options;
    for (Role role = 0; role <= TOOL_INTERACTOR; role++) {
        if (loaded->tools[role].message) {
            fail_run(keep, task, &loaded->tools[role], options->skip_missing);
            return false;
        }
    }
    Problem problem = problem_for(task);
    bool debug = options->debug && !task->is_trusted;
    SolverOptions solver_options = {
        .flags = problem_flags(&loaded->problem, task->file->language),
        .support = problem.support,
        .reference = problem.reference.path ? &loaded->problem.reference : NULL,
        .needs_program = problem.mode == MODE_PROGRAM || problem_is_text(&problem),
        .allowance = allowance_of(&problem, debug),
        .debug = debug,
        .fresh = options->fresh,
    };
    Solver *solver = &task->solver;
    bool is_built =
        solver_open(&task->arena, solver, &setting->workshop, task->file, &solver_options, NULL) &&
        plan_and_build(keep, task);
    solver->cannot_share = options->shares_no_host;
    const char *toolchain = solver_describe_toolchain(&task->arena, solver);
    task->run.toolchain = string_copy(keep, toolchain);
    if (solver->message) {
        fail_run(keep, task, solver, options->skip_missing);
    }
    return is_built;
}

const char *task_failure(const Task *task) {
    return task->run.message ? task->run.message : task->error.message;
}

const char *task_cannot_answer(const Task *task) {
    if (task_failure(task)) {
        return task_failure(task);
    }
    if (plan_needs_answer_size(&task->solver.plan)) {
        return "it returns an array without its length, which only an expected answer can give";
    }
    return NULL;
}

Runners task_runners(Task *task) {
    LoadedProblem *loaded = task->loaded;
    Runners stand = {.problem = &loaded->problem, .solver.solver = &task->solver};
    for (Role role = 0; role < ROLE_COUNT; role++) {
        stand.tools[role].solver = loaded->tools[role].built.path ? &loaded->tools[role] : NULL;
    }
    stand.oracle = loaded->oracle;
    return stand;
}

CaseResult task_skip_case(Arena *keep, const Task *task, size_t index, const char *reason) {
    const LoadedProblem *loaded = task->loaded;
    if (loaded->blanks.count == 0) {
        return trial_record_skipped(keep, loaded->chosen.items[index], reason);
    }
    CaseResult result = loaded->blanks.items[index];
    result.message = reason;
    return result;
}

/* A report shows it beside the failure. */
static void keep_source(Arena *keep, const Source *source, Run *run) {
    size_t room = SHOWN_SOURCE_BYTES;
    run->source = source->text.size ? source_show(keep, source->text, &room) : NULL;
    FOR_EACH(local, &source->locals) {
        ShownSource shown = {printable_line(keep, local->name),
                             source_show(keep, local->content, &room)};
        LIST_PUSH(keep, &run->other_sources, shown);
    }
}

/* A solver whose global arrays are too large to build would exceed the limit in every case. */
static void fail_every_case(Arena *keep, Task *task) {
    Run *run = &task->run;
    for (size_t i = 0; i < run->cases.count; i++) {
        run->cases.items[i] = task_skip_case(keep, task, i, run->message);
        run->cases.items[i].verdict = run->verdict;
    }
    run->message = NULL;
}

bool task_finish(Arena *keep, Task *task, const char *reason) {
    Run *run = &task->run;
    if (task->has_run && run->verdict == VERDICT_MLE && run->message) {
        fail_every_case(keep, task);
    }
    if (is_missing(task) || (run->verdict == VERDICT_UNSURE && run->message)) {
        reason = text_copy(keep, text_until(text_of(run->message), "\n"));
    } else if (run->message) {
        reason = run->verdict == VERDICT_CE ? "the solver did not compile"
                                            : "the solver could not be run";
    }
    for (size_t i = 0; task->has_run && i < run->cases.count; i++) {
        if (!run->cases.items[i].name || run->message) {
            run->cases.items[i] = task_skip_case(keep, task, i, reason);
        }
    }
    if (task->has_run) {
        run_conclude(run);
        score_run(keep, &task->loaded->problem.scheme, run);
    }
    if (task->has_run && !run->student && verdict_is_explained(run->verdict)) {
        keep_source(keep, &task->solver.source, run);
    }
    if (task->has_run) {
        library_review_add(keep, &task->solver, run);
    }
    bool is_kept = !task->has_run || reuse_keep(task);
    if (task->has_run) {
        encoding_hint_add(keep, &task->solver, run);
    }
    solver_release(&task->solver);
    arena_release(&task->arena);
    loaded_problem_leave(task->loaded);
    return is_kept;
}
