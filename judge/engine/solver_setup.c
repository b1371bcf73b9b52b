#include "engine/solver_setup.h"

#include <sys/param.h>

#include "engine/build/build_failure.h"
#include "engine/plan/node_needs.h"
#include "engine/plan/strictness.h"
#include "engine/plan/unsupported.h"
#include "engine/run/runner.h"
#include "source/type_hints.h"

enum {
    DEBUG_TIME_FACTOR = 10,
    DEBUG_MEMORY_FACTOR = 4,
    DEBUG_EXTRA_MEMORY_MB = 256,
    /* A kept sandbox costs one start more if any case fails, and has saved that much by then. */
    MANY_CASES = 40,
    MANY_SOLVERS = 4,
};

void task_context_open(TaskContext *context, const Suite *suite, const Targets *targets,
                       const EngineOptions *options) {
    context->suite = suite;
    context->options = options;
    context->solver_count = 0;
    FOR_EACH(target, targets) {
        context->solver_count += target->solvers.count;
    }
    Arena arena = {0};
    Strings secrets = suite_secret_paths(&arena, suite, targets);
    strings_add_all(&arena, &secrets, &options->secrets);
    build_env_open(&context->build_env,
                   &(BuildEnvOptions){.secrets = secrets, .no_sandbox = options->no_sandbox});
    arena_adopt(&context->build_env.arena, &arena);
    context->build_env.containment.guards = options->guards;
    library_store_open(&context->libraries, &context->build_env, suite, targets, options->secrets);
}

void task_context_close(TaskContext *context) {
    library_store_close(&context->libraries);
    build_env_close(&context->build_env);
}

CaseLimits case_limits_of(const Problem *problem, bool debug) {
    CaseLimits limits = {
        .time_ms = problem->time_limit_ms,
        .waiting_ms = 3 * problem->time_limit_ms + 1000,
        .memory_mb = problem->memory_limit_mb,
        .output_mb = problem->output_limit_mb,
    };
    if (debug) {
        limits.time_ms *= DEBUG_TIME_FACTOR;
        limits.memory_mb = limits.memory_mb * DEBUG_MEMORY_FACTOR + DEBUG_EXTRA_MEMORY_MB;
    }
    return limits;
}

static bool any_reads_input(Arena *arena, const Language *language, const NamedFiles *files) {
    return LIST_ANY(file, files, language_outline(arena, language, file->content).reads_input);
}

static void plan(Arena *arena, Solver *solver, const Problem *problem, bool is_strict) {
    const Language *language = solver->file.language;
    Outline *outline = &solver->source.outline;
    if (problem_has_tests(problem)) {
        solver->plan = (Plan){PLAN_MODULE, .module_name = problem_module(arena, problem),
                              .answer_argument = NO_ARGUMENT};
        solver->job.strict.is_on = is_strict;
        return;
    }
    if (problem->cases.count == 0 && problem->signatures.count == 0) {
        solver->plan = plan_as_program;
        if (problem->input_format.count) {
            return;
        }
        solver->plan_failure = (PlanFailure){
            "nothing shows how to call it: the problem has no cases and no signature",
            .lacks_types = LIST_ANY(each, &outline->functions, function_unsupported_type(each)),
            .is_unsure = true};
        return;
    }
    if (language->is_dynamic && problem->signatures.count == 0) {
        type_hints_apply(arena, solver->source.text, outline);
    }
    /* A program's `main` may leave the reading to another of its files, or be the problem's own. */
    if (outline->is_program && !outline->reads_input && !problem_is_text(problem)) {
        outline->reads_input = solver->sources.main_name ||
                               any_reads_input(arena, language, &solver->source.locals) ||
                               any_reads_input(arena, language, &solver->source.library_files);
    }
    Planner planner = {arena, problem, language, outline, .is_strict = is_strict};
    bool is_planned = node_needs_plan(&planner, outline);
    if (is_strict) {
        solver->job.strict = strictness_for(problem, is_planned ? &planner.plan : NULL);
    }
    PlanFailure shape = unsupported_find(&planner, &solver->source, solver->options.trusts_problem);
    solver->plan = planner.plan;
    solver->plan_failure = shape.message ? shape : planner.failure;
}

bool solver_setup_plan(Arena *arena, Solver *solver, TaskContext *context, const Problem *problem,
                       const SourceFile *file, bool is_trusted) {
    const EngineOptions *options = context->options;
    Problem applied = *problem;
    if (is_trusted) {
        applied.mode = problem->own.mode;
        applied.time_limit_ms = MAX(problem->time_limit_ms, problem->own.time_limit_ms);
        applied.memory_limit_mb = MAX(problem->memory_limit_mb, problem->own.memory_limit_mb);
    }
    if (file->library_keys && !library_store_get(arena, &context->libraries, file->library_keys,
                                                 &applied.libraries, &(Error){.arena = arena})) {
        applied.libraries = problem->libraries;
    }
    bool debug = options->debug && !is_trusted;
    SolverOptions solver_options = {
        .flags = problem_flags(problem, file->language),
        .support = problem->support,
        .libraries = applied.libraries,
        .reference = problem->reference.path ? &problem->reference : NULL,
        .needs_program = !problem_has_tests(problem) &&
                         (applied.mode == MODE_PROGRAM || problem_is_text(problem)),
        .trusts_problem = (options->trusts_problem || context->suite->is_kit) && !is_trusted,
        .limits = case_limits_of(&applied, debug),
        .debug = debug,
        .fresh = options->fresh,
        .shares_no_process = options->shares_no_process,
        .is_one_of_many =
            problem->cases.count >= MANY_CASES || context->solver_count >= MANY_SOLVERS,
    };
    if (!solver_open(arena, solver, &context->build_env, file, &solver_options, NULL)) {
        return false;
    }
    plan(arena, solver, &applied,
         !is_trusted &&
             strictness_applies(problem, options->is_strict_by_default || context->suite->is_kit,
                                &solver->source.outline));
    return true;
}

Text solver_find_syntax_error(Arena *arena, Solver *solver) {
    Reply reply = solver->launch.mode == RUN_EXEC ? (Reply){0} : runner_try_loading(arena, solver);
    return reply.failure == REPLY_SYNTAX_ERROR ? reply.explanation : text_of("");
}

/* Whether the solver's own file compiles when nothing calls it. This replaces its plan. */
static bool compiles_alone(Arena *arena, Solver *solver) {
    solver->plan = plan_compile_only;
    if (!solver_build(arena, solver)) {
        return false;
    }
    Text syntax_error = solver_find_syntax_error(arena, solver);
    return syntax_error.size == 0 || solver_fail_with(arena, solver, VERDICT_CE, syntax_error);
}

/* A syntax error can hide a function from the planner, so a compile error is reported before the
 * planner's failure. The exception is a file that cannot compile for a reason that the planner has
 * found: it needs a type or a function that judge does not supply. */
static bool explain_plan_failure(Arena *arena, Solver *solver) {
    PlanFailure failure = solver->plan_failure;
    bool cannot_compile = failure.needs_site_code && !solver->file.language->is_dynamic;
    if (cannot_compile || compiles_alone(arena, solver) ||
        (solver->verdict == VERDICT_CE && failure.lacks_types)) {
        solver_fail(arena, solver, failure.is_unsure ? VERDICT_UNSURE : VERDICT_CE, "%s",
                    failure.message);
    }
    return false;
}

bool solver_setup_build(Arena *arena, Solver *solver) {
    if (solver->plan_failure.message) {
        return explain_plan_failure(arena, solver);
    }
    if (solver->plan.kind == PLAN_PROGRAM && solver->sources.driven) {
        /* The problem's main file will import the solver. An interpreter would meet a syntax error
         * in it only then, and each case would show that as a crash. */
        const Language *language = solver->file.language;
        Plan plan = solver->plan;
        if ((language->is_dynamic || !language_calls_functions(language)) &&
            !compiles_alone(arena, solver)) {
            return false;
        }
        solver->plan = plan;
        solver->source = *solver->sources.driven;
    }
    return solver_build(arena, solver);
}

bool solver_setup_leak_probe(Arena *arena, Solver *probe, const Solver *solver,
                             const Problem *problem) {
    SolverOptions options = solver->options;
    options.debug = options.fresh = true;
    options.limits = case_limits_of(problem, true);
    if (!solver_open(arena, probe, solver->build_env, &solver->file, &options, NULL)) {
        return false;
    }
    probe->source = solver->source;
    probe->plan = solver->plan;
    probe->job.strict = solver->job.strict;
    probe->job.reports_leaks = true;
    return solver_build(arena, probe);
}

const char *solver_cannot_answer(const Solver *solver) {
    if (!solver->message && plan_needs_answer_size(&solver->plan)) {
        return "it returns an array without its length, which only an expected answer can give";
    }
    return solver->message;
}
