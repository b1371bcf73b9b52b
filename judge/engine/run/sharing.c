/* Chooses between a shared process and one of the case's own. */
#include "engine/run/runner.h"

enum {
    /* A larger input would probably take a snapshot past its small limits. */
    SNAPSHOT_INPUT_BYTES = 16 << 10
};

/* Whether every call into the solver returned, even if with something that is not an answer. */
static bool has_returned(const Execution *execution) {
    const Reply *reply = &execution->reply;
    bool has_answered = reply->failure == REPLY_NO_FAILURE
                            ? reply->values.count == execution->answer_count
                            : reply->failure == REPLY_BAD_ANSWER;
    return has_answered && execution_has_exited(execution) && execution->outcome.wait_status == 0;
}

static bool may_share(const Runner *runner, const Invocation *invocation) {
    const Solver *solver = runner->solver;
    RunMode mode = solver->shared_launch.mode;
    bool follows_failure = runner->last_case_failed && runner->is_hidden == invocation->is_hidden;
    bool has_setup =
        invocation->arguments.count || invocation->files.count || invocation->keeps_files;
    return run_mode_is_shared(mode) && !solver->cannot_share[invocation->is_hidden] &&
           !invocation->is_unshared && !invocation->is_fresh && !follows_failure && !has_setup &&
           !(run_mode_is_snapshot(mode) && invocation->input.size > SNAPSHOT_INPUT_BYTES);
}

/* A snapshot saves too little to be worth a second try. Nor is any other shared process, if the
 * solver crashes there and not in its own. */
bool runner_run(Arena *arena, Runner *runner, const Invocation *invocation, Execution *execution,
                Error *error) {
    Solver *solver = runner->solver;
    const Launch *shared = &solver->shared_launch;
    bool crashed_shared = false;
    if (may_share(runner, invocation)) {
        if (!runner_run_with(arena, runner, shared, invocation, execution, error)) {
            return false;
        }
        /* A zygote's child knows the file by another path, so its syntax error is not shown. */
        if (has_returned(execution) ||
            (execution->reply.failure == REPLY_SYNTAX_ERROR && shared->mode == RUN_HOST_SHARED)) {
            return true;
        }
        crashed_shared = execution->outcome.excess == EXCESS_NONE;
    }
    const Launch *own = invocation->is_fresh ? &solver->fresh_launch : &solver->launch;
    if (!runner_run_with(arena, runner, own, invocation, execution, error)) {
        return false;
    }
    runner->last_case_failed = !has_returned(execution);
    if (run_mode_is_snapshot(shared->mode) || (crashed_shared && !runner->last_case_failed)) {
        solver->cannot_share[invocation->is_hidden] = true;
    }
    return true;
}
