#include "engine/loaded_problem.h"

#include "base/unicode.h"

LoadedProblem loaded_problem_of(TaskContext *context, const Target *target, size_t users) {
    return (LoadedProblem){context, target, PTHREAD_MUTEX_INITIALIZER, .users = users};
}

/* A generator and a validator are of use only to a command that makes its own cases. */
static void build_tools(LoadedProblem *loaded, bool makes_cases) {
    Role last = makes_cases ? TOOL_VALIDATOR : TOOL_INTERACTOR;
    for (Role role = 0; role <= last && !loaded->broken_tool; role++) {
        Solver *tool = &loaded->tools[role];
        if (role_file(&loaded->problem, role)->path &&
            !role_build(&loaded->arena, tool, &loaded->context->build_env, &loaded->problem, role,
                        &loaded->allowance)) {
            loaded->broken_tool = tool;
        }
    }
}

static void build_reference_if_needed(LoadedProblem *loaded) {
    Arena *arena = &loaded->arena;
    const Problem *problem = &loaded->problem;
    bool lacks_answers = false;
    FOR_EACH(test, &loaded->chosen) {
        lacks_answers |= !(*test)->has_expected;
    }
    if (!lacks_answers || !problem->reference.path || problem->interactor.path ||
        problem->unsupported || loaded->broken_tool) {
        return;
    }
    Solver *reference = &loaded->reference;
    if (solver_setup_plan(arena, reference, loaded->context, problem, &problem->reference, true)) {
        solver_setup_build(arena, reference);
    }
    loaded->reference_answers =
        reference_answers_make(arena, problem, reference, solver_cannot_answer(reference));
}

static void prepare_for_recall(Arena *keep, LoadedProblem *loaded) {
    FOR_EACH(test, &loaded->chosen) {
        LIST_PUSH(&loaded->arena, &loaded->blank_results, trial_record_skipped(keep, *test, NULL));
    }
    loaded->last_failures =
        arena_alloc(&loaded->arena, loaded->chosen.count * sizeof *loaded->last_failures);
}

static const char *load(Arena *keep, LoadedProblem *loaded) {
    Arena *arena = &loaded->arena;
    const EngineOptions *options = loaded->context->options;
    Error error = {.arena = arena};
    if (!problem_load(arena, loaded->context->suite, loaded->target, &options->overrides,
                      &loaded->problem, &error)) {
        return text_printable(keep, text_of(error_describe(arena, &error)));
    }
    FOR_EACH(test, &loaded->problem.cases) {
        if (case_matches(test, options->case_glob)) {
            LIST_PUSH(arena, &loaded->chosen, test);
        }
    }
    loaded->allowance = case_limits_of(&loaded->problem, options->debug);
    if (loaded->chosen.count || options->overrides.makes_cases) {
        build_tools(loaded, options->overrides.makes_cases);
    }
    build_reference_if_needed(loaded);
    if (options->hooks.recall) {
        prepare_for_recall(keep, loaded);
    }
    if (options->hooks.on_load) {
        loaded->hook_state = options->hooks.on_load(options->hooks.context, loaded);
    }
    return NULL;
}

const char *loaded_problem_load(Arena *keep, LoadedProblem *loaded) {
    pthread_mutex_lock(&loaded->lock);
    const char *error = loaded->is_tried ? NULL : load(keep, loaded);
    loaded->is_tried = true;
    pthread_mutex_unlock(&loaded->lock);
    return error;
}

void loaded_problem_leave(LoadedProblem *loaded) {
    pthread_mutex_lock(&loaded->lock);
    if (--loaded->users == 0) {
        for (Role role = 0; role < ROLE_COUNT; role++) {
            solver_release(&loaded->tools[role]);
        }
        if (loaded->reference_answers) {
            reference_answers_release(loaded->reference_answers);
        }
        solver_release(&loaded->reference);
        arena_release(&loaded->arena);
    }
    pthread_mutex_unlock(&loaded->lock);
}

Runners loaded_problem_runners(LoadedProblem *loaded, Solver *solver) {
    Runners runners = {&loaded->problem, .solver.solver = solver,
                       .oracle = loaded->reference_answers};
    for (Role role = 0; role < ROLE_COUNT; role++) {
        runners.tools[role].solver = loaded->tools[role].built.path ? &loaded->tools[role] : NULL;
    }
    return runners;
}
