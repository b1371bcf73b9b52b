#include "engine/run/self_test.h"

#include "engine/build/build_failure.h"
#include "engine/run/termination.h"

static const SolverOptions self_test_options = {
    .limits = {.time_ms = 10000, .waiting_ms = 10000, .memory_mb = 256, .output_mb = 1}};

static const char *check_answer(Arena *arena, Solver *solver) {
    Runner runner = {.solver = solver};
    Invocation invocation = {.input = text_of("41\n"), .answer_count = 1};
    Execution execution;
    Text log;
    Finding termination = termination_of_run(arena, &runner, &invocation, &execution, &log);
    if (termination.verdict != VERDICT_AC) {
        runner_close(&runner);
        return string_printf(arena, "the self-test failed: %s", termination.message);
    }
    Text answer = solver->plan.kind == PLAN_PROGRAM
                      ? sandbox_read(arena, &runner.sandbox, STREAM_OUTPUT, LOG_READ_BYTES)
                      : execution.reply.values.items[0];
    runner_close(&runner);
    return text_is(text_trim(answer), "42") ? NULL : "the self-test gave a wrong answer";
}

const char *self_test_run(Arena *arena, BuildEnv *env, const Language *language, Solver *solver) {
    bool is_built = solver_open_self_test(arena, solver, env, language, &self_test_options) &&
                    language->self_test && solver_build(arena, solver);
    return is_built ? check_answer(arena, solver) : solver->message;
}
