#include "engine/run/dialogue.h"

#include "engine/run/runner_sandboxes.h"

static bool start_side(RelaySide *side, Runner *runner, Invocation invocation, Error *error) {
    side->sandbox = &runner->sandbox;
    side->limit_bytes = (size_t)runner->solver->options.limits.output_mb << 20;
    invocation.pipes = side->command_fds;
    return runner_start(runner, &invocation, error);
}

static bool finish_both(Arena *arena, Dialogue *dialogue, Execution *solvers, Error *error) {
    const RelaySide *side = &dialogue->relay.sides[SOLVER_SIDE];
    relay_run(&dialogue->relay);
    if (!runner_finish(arena, dialogue->solver, solvers, error)) {
        return false;
    }
    if (side->said.size > side->limit_bytes) {
        solvers->outcome.excess = EXCESS_OUTPUT;
    }
    return runner_finish(arena, dialogue->tool, &dialogue->execution, error);
}

bool dialogue_run(Arena *arena, Dialogue *dialogue, Invocation solver, Invocation tool,
                  Trial *trial) {
    Error error = {.arena = arena};
    Relay *relay = &dialogue->relay;
    bool has_run = relay_open(arena, relay, &error) &&
                   start_side(&relay->sides[TOOL_SIDE], dialogue->tool, tool, &error) &&
                   start_side(&relay->sides[SOLVER_SIDE], dialogue->solver, solver, &error) &&
                   finish_both(arena, dialogue, &trial->execution, &error);
    relay_close(relay);
    if (!has_run) {
        runner_close_sandbox(dialogue->solver);
        runner_close_sandbox(dialogue->tool);
        trial->finding =
            (Finding){.verdict = VERDICT_JE, .message = error.cause, .stops_the_run = true};
    }
    return has_run;
}
