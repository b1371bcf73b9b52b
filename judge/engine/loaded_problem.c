#include "engine/loaded_problem.h"

#include <string.h>

#include "base/unicode.h"
#include "engine/recipe_inputs.h"
#include "engine/stale_cases.h"
#include "engine/test_cases.h"
#include "engine/verdict/trial_record.h"

typedef struct ReferenceAnswer {
    pthread_mutex_t lock; /* guards the rest, and is held while the reference runs */
    Arena arena;
    Text answer;   /* has data once it is known */
    Finding fault; /* has a message if the reference gave no answer */
} ReferenceAnswer;

LoadedProblem loaded_problem_of(TaskContext *context, const Target *target, size_t users) {
    return (LoadedProblem){context, target, PTHREAD_MUTEX_INITIALIZER, .users = users};
}

/* A generator and a validator are of use only to a command that makes its own cases, or remakes
 * some from recipes. */
static void build_tools(LoadedProblem *loaded, bool makes_cases) {
    makes_cases |= LIST_ANY(test, &loaded->problem.cases,
                            test->recipe && strcmp(test->recipe->kind, GENERATOR_KIND) == 0);
    ProblemTool last = makes_cases ? TOOL_VALIDATOR : TOOL_TESTS;
    for (ProblemTool kind = 0; kind <= last && !loaded->broken_tool; kind++) {
        if (!problem_tool_build(&loaded->arena, &loaded->tools[kind], &loaded->context->build_env,
                                &loaded->problem, kind, &loaded->limits)) {
            loaded->broken_tool = &loaded->tools[kind];
        }
    }
}

static void build_reference_if_needed(LoadedProblem *loaded) {
    Arena *arena = &loaded->arena;
    const Problem *problem = &loaded->problem;
    bool lacks_answers =
        LIST_ANY(test, &loaded->chosen, !(*test)->has_expected && !(*test)->takes_any_answer);
    if (!(lacks_answers || stale_cases_have_old_reference(problem)) || !problem->reference.path ||
        problem->interactor.path || problem->unsupported || loaded->broken_tool) {
        return;
    }
    Solver *reference = &loaded->reference;
    if (solver_setup_plan(arena, reference, loaded->context, problem, &problem->reference, true)) {
        solver_setup_build(arena, reference);
    }
    loaded->reference_answers = arena_alloc(arena, problem->cases.count * sizeof(ReferenceAnswer));
    for (size_t i = 0; i < problem->cases.count; i++) {
        pthread_mutex_init(&loaded->reference_answers[i].lock, NULL);
    }
}

static const char *load(Arena *keep, LoadedProblem *loaded) {
    Arena *arena = &loaded->arena;
    const EngineOptions *options = loaded->context->options;
    Error error = {.arena = arena};
    if (!problem_load(arena, loaded->context->suite, loaded->target, &options->overrides,
                      &loaded->problem, &error) ||
        !library_store_get(arena, &loaded->context->libraries, &loaded->problem.library_keys,
                           &loaded->problem.libraries, &error)) {
        return text_printable(keep, text_of(error_describe(arena, &error)));
    }
    loaded->limits = case_limits_of(&loaded->problem, options->debug);
    if (options->overrides.makes_cases || problem_has_tests(&loaded->problem) ||
        LIST_ANY(test, &loaded->problem.cases, case_matches(test, options->case_glob))) {
        build_tools(loaded, options->overrides.makes_cases);
    }
    if (!test_cases_make(loaded, &error) ||
        (!loaded->broken_tool && !recipe_inputs_make(loaded, &error)) ||
        !stale_cases_check_inputs(loaded, &error)) {
        return text_printable(keep, text_of(error_describe(arena, &error)));
    }
    FOR_EACH(test, &loaded->problem.cases) {
        if (case_matches(test, options->case_glob)) {
            LIST_PUSH(arena, &loaded->chosen, test);
        }
    }
    build_reference_if_needed(loaded);
    if (!stale_cases_check_answers(loaded, &error)) {
        loaded->chosen.count = 0;
        return text_printable(keep, text_of(error_describe(arena, &error)));
    }
    if (options->hooks.recall) {
        FOR_EACH(test, &loaded->chosen) {
            LIST_PUSH(arena, &loaded->blank_results, trial_record_skipped(keep, *test));
        }
        loaded->last_failures =
            arena_alloc(arena, loaded->chosen.count * sizeof *loaded->last_failures);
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
        FOR_EACH_ROW(tool, loaded->tools) {
            solver_release(tool);
        }
        for (size_t i = 0; loaded->reference_answers && i < loaded->problem.cases.count; i++) {
            arena_release(&loaded->reference_answers[i].arena);
        }
        solver_release(&loaded->reference);
        arena_release(&loaded->arena);
    }
    pthread_mutex_unlock(&loaded->lock);
}

Runners loaded_problem_runners(LoadedProblem *loaded, Solver *solver) {
    Runners runners = {loaded, &loaded->problem, .solver.solver = solver,
                       .reference.solver = &loaded->reference};
    for (ProblemTool kind = 0; kind < PROBLEM_TOOL_COUNT; kind++) {
        runners.tools[kind].solver = loaded->tools[kind].built.path ? &loaded->tools[kind] : NULL;
    }
    return runners;
}

void runners_close(Runners *runners) {
    runner_close(&runners->solver);
    runner_close(&runners->reference);
    runner_close(&runners->leak_probe);
    FOR_EACH_ROW(tool, runners->tools) {
        runner_close(tool);
    }
}

static void run_reference(Runners *runners, const Case *test, ReferenceAnswer *known) {
    SCOPED_ARENA(scratch);
    Trial trial = {.finding = {VERDICT_JE,
                               .message = solver_cannot_answer(runners->reference.solver),
                               .stops_the_run = true}};
    if (!trial.finding.message) {
        trial = trial_for_answer(&scratch, &runners->reference, runners->problem, test);
    }
    Finding failure = trial.finding;
    if (failure.verdict == VERDICT_AC) {
        known->answer =
            (Text){text_copy(&known->arena, trial.answers.actual), trial.answers.actual.size};
        return;
    }
    const char *what = failure.stops_the_run
                           ? "cannot be used"
                           : string_printf(&scratch, "failed on it: %s", failure.message);
    known->fault =
        finding_of(&known->arena, VERDICT_JE, "this case has no answer, and the reference %s %s",
                   runners->problem->reference.name, what);
    known->fault.detail =
        string_copy(&known->arena, failure.stops_the_run ? failure.message : failure.detail);
}

bool runners_lack_answer(const Runners *runners, const Case *test) {
    bool is_made_up = !test->document && !test->input_path && !test->recipe;
    return runners->loaded->reference_answers && !test->has_expected && !test->takes_any_answer &&
           !is_made_up;
}

Finding runners_find_answer(Runners *runners, const Case *test, Text *answer) {
    ReferenceAnswer *known =
        &runners->loaded->reference_answers[test - runners->problem->cases.items];
    pthread_mutex_lock(&known->lock);
    if (!known->answer.data && !known->fault.message) {
        run_reference(runners, test, known);
    }
    pthread_mutex_unlock(&known->lock);
    *answer = known->answer;
    return known->fault;
}

bool runners_fill_expected(Arena *arena, Runners *runners, Trial *trial) {
    const Case *test = trial->bound.test;
    if (!runners_lack_answer(runners, test)) {
        return true;
    }
    Text answer;
    Finding fault = runners_find_answer(runners, test, &answer);
    if (fault.message) {
        trial->finding = fault;
        return false;
    }
    Case *answered = ARENA_NEW(arena, Case);
    *answered = *test;
    answered->has_expected = true;
    answered->has_reference_answer = true;
    trial->bound.test = answered;
    trial->bound.data.expected = answer;
    trial->answers = answer_start(arena, &trial->bound);
    return true;
}
