#include "engine/run/runner.h"

#include <signal.h>
#include <sys/param.h>
#include <sys/wait.h>

enum {
    LEAST_SCRATCH_MB = 64,
    /* A table of nodes is at most this many times as long as its JSON. */
    MOST_TABLE_GROWTH = 1 + SHAPE_MOST_LINKS,
    /* Memory is judged by what is resident, so the hard limit on data is far above it. Runtimes
     * reserve much more than they touch, and a refused allocation would turn an MLE into a crash.
     */
    DATA_MARGIN_MB = 8192,
    /* With `notes_doubts`, a case may use this share of its time limit. A busy machine slows a
     * process by less, and each endless loop costs this much. */
    NEAR_LIMIT_PERCENT = 150,
};

int64_t case_limits_scratch_bytes(const CaseLimits *limits) {
    return (int64_t)MAX(limits->output_mb, LEAST_SCRATCH_MB) << 20;
}

static SandboxSpec sandbox_spec(Arena *arena, const Solver *solver) {
    const CaseLimits *limits = &solver->options.limits;
    SandboxSpec spec = {
        .has_system = solver->launch.needs_tools,
        .task_limit = SOLVER_TASK_LIMIT,
        .scratch_bytes = case_limits_scratch_bytes(limits),
        .data_bytes = ((int64_t)limits->memory_mb + DATA_MARGIN_MB) << 20,
    };
    /* A sanitizer reserves terabytes, and can name the line of an overflow only if the stack ends
     * before the memory does. */
    if (solver->options.debug && solver->launch.mode == RUN_EXEC) {
        spec.data_bytes = 0;
        spec.stack_bytes = (int64_t)limits->memory_mb / 2 << 20;
    }
    STRINGS_ADD(arena, &spec.readable, solver->built.path, solver->prebuilt.path);
    FOR_EACH(library, &solver->options.libraries) {
        LIST_PUSH(arena, &spec.readable, library->path);
    }
    strings_add_all(arena, &spec.readable, &solver->launch.readable);
    strings_add_all(arena, &spec.readable, &solver->fresh_launch.readable);
    if (solver->launch.needs_tools) {
        strings_add_all(arena, &spec.readable, &solver->toolchain->readable);
    } else {
        /* Even a static program loads its locale from here. */
        STRINGS_ADD(arena, &spec.readable, "/usr/lib/locale");
    }
    return spec;
}

bool runner_open(Runner *runner, Error *error) {
    if (!runner->is_open) {
        SCOPED_ARENA(scratch);
        SandboxSpec spec = sandbox_spec(&scratch, runner->solver);
        Containment *containment = &runner->solver->build_env->containment;
        runner->is_open = sandbox_open(&runner->sandbox, containment, &spec, error);
    }
    return runner->is_open;
}

void runner_close(Runner *runner) {
    if (runner->is_open) {
        sandbox_close(&runner->sandbox);
    }
    runner->is_open = false;
}

/* The output limit is for an answer's JSON, so the launcher leaves room for a table of nodes, and
 * runner_finish applies the limit. No stream can be longer than the working directory may be. */
static int64_t room_for_tables(const Solver *solver) {
    int64_t output_bytes = (int64_t)solver->options.limits.output_mb << 20;
    int64_t longest_bytes = case_limits_scratch_bytes(&solver->options.limits);
    return MIN(output_bytes * MOST_TABLE_GROWTH, longest_bytes) - output_bytes;
}

static RunLimits limits_for(const Solver *solver, const Launch *launch) {
    const CaseLimits *limits = &solver->options.limits;
    int64_t share = launch->mode == RUN_HOST_SHARED ? 2 : 1;
    return (RunLimits){
        .cpu_us = limits->time_ms * INT64_C(1000) / share,
        .waiting_us = limits->waiting_ms * INT64_C(1000) / share,
        .memory_kb = ((int64_t)limits->memory_mb << 10) / share,
        .output_bytes = ((int64_t)limits->output_mb << 20) / share,
        .free_reply_bytes = plan_has_calls(&solver->plan) ? room_for_tables(solver) : 0,
    };
}

/* A forking host is started once, so a case's own arguments reach it in a file. */
static bool pass_arguments(Arena *arena, Runner *runner, const Strings *arguments,
                           SandboxCommand *command, Error *error) {
    if (command->mode != RUN_HOST_FORKING || arguments->count == 0) {
        strings_add_all(arena, &command->argv, arguments);
        return true;
    }
    Buffer words = {.arena = arena};
    FOR_EACH(argument, arguments) {
        buffer_add_string(&words, *argument);
        buffer_add_char(&words, '\0');
    }
    return sandbox_write_file(&runner->sandbox, ARGUMENTS_FILE, buffer_text(&words), error);
}

Invocation invocation_for_case(const Case *test) {
    const CaseSetup *setup = test->setup;
    return setup ? (Invocation){.arguments = setup->argv, .files = setup->files} : (Invocation){0};
}

/* HackerRank's programs write their answer to the file $OUTPUT_PATH. The launcher puts that file in
 * place of standard output afterwards, which it cannot do if the output is a pipe. */
static void name_answer_file(Arena *arena, SandboxCommand *command) {
    Strings environment = {0};
    bool is_piped = command->pipes || command->pipes_output;
    strings_add_all(arena, &environment, &command->environment);
    STRINGS_ADD(arena, &environment,
                is_piped ? "OUTPUT_PATH=/dev/stdout" : "OUTPUT_PATH=$PWD/" OUTPUT_PATH_FILE);
    command->environment = environment;
}

bool runner_start(Runner *runner, const Invocation *invocation, Error *error) {
    SCOPED_ARENA(scratch);
    const Solver *solver = runner->solver;
    const Launch *launch = invocation->is_fresh ? &solver->fresh_launch : &solver->launch;
    bool is_terse = runner->is_terse && launch->terse_environment.count;
    SandboxCommand command = {
        .mode = launch->mode,
        .environment = is_terse ? launch->terse_environment : launch->environment,
        .limits = limits_for(solver, launch),
        .keeps_files = invocation->keeps_files,
        .pipes = invocation->pipes,
        .pipes_output = invocation->pipes_output,
    };
    if (solver->plan.kind == PLAN_PROGRAM) {
        name_answer_file(&scratch, &command);
    }
    if (runner->notes_doubts) {
        command.limits.cpu_us = command.limits.cpu_us * NEAR_LIMIT_PERCENT / 100;
    }
    strings_add_all(&scratch, &command.argv, &launch->command);
    if (runner_open(runner, error) &&
        LIST_ALL(file, &invocation->files,
                 sandbox_write_file(&runner->sandbox, file->name, file->content, error)) &&
        pass_arguments(&scratch, runner, &invocation->arguments, &command, error) &&
        sandbox_set_input(&runner->sandbox, invocation->input, error) &&
        sandbox_start(&runner->sandbox, &command, error)) {
        return true;
    }
    runner_close(runner);
    return false;
}

static bool is_doubtful(const Solver *solver, const RunOutcome *outcome) {
    int signal = WIFSIGNALED(outcome->wait_status) ? WTERMSIG(outcome->wait_status) : 0;
    bool was_killed = outcome->excess == EXCESS_NONE && (signal == SIGKILL || signal == SIGTERM);
    bool is_late = outcome->cpu_us > solver->options.limits.time_ms * INT64_C(1000);
    return was_killed || (is_late && outcome->excess != EXCESS_CPU);
}

static void read_reply(Arena *arena, const Runner *runner, Execution *execution) {
    RunOutcome *outcome = &execution->outcome;
    Text reply = sandbox_read(arena, &runner->sandbox, STREAM_REPLY, SIZE_MAX);
    int64_t limit_bytes = (int64_t)runner->solver->options.limits.output_mb << 20;
    bool keeps_tables = runner->solver->plan.tracks_nodes;
    execution->reply =
        keeps_tables ? reply_parse_tracked(arena, (char *)reply.data, reply.size)
                     : reply_parse(arena, (char *)reply.data, reply.size, (size_t)limit_bytes);
    /* Those tables are not the answer, which is measured once it has been read from them. */
    execution->reply.size = keeps_tables ? 0 : execution->reply.size;
    int64_t printed = outcome->stream_bytes[STREAM_OUTPUT] + outcome->stream_bytes[STREAM_ERRORS];
    if (!outcome->ended_in_startup && printed + (int64_t)execution->reply.size > limit_bytes) {
        outcome->excess = EXCESS_OUTPUT;
        execution->reply = (Reply){0};
    }
}

bool runner_finish(Arena *arena, Runner *runner, Execution *execution, Error *error) {
    *execution = (Execution){0};
    if (!sandbox_finish(&runner->sandbox, &execution->outcome, error)) {
        runner_close(runner);
        return false;
    }
    execution->is_doubtful =
        runner->notes_doubts && is_doubtful(runner->solver, &execution->outcome);
    if (execution->outcome.excess != EXCESS_OUTPUT || execution->outcome.ended_in_startup) {
        read_reply(arena, runner, execution);
    }
    return true;
}

bool execution_has_exited(const Execution *execution) {
    const RunOutcome *outcome = &execution->outcome;
    return !outcome->start_errno && !outcome->ended_in_startup && outcome->excess == EXCESS_NONE &&
           WIFEXITED(outcome->wait_status);
}

/* Whether every call into the solver returned, even if with something that is not an answer. */
static bool has_returned(const Execution *execution) {
    const Reply *reply = &execution->reply;
    bool has_answered = reply->failure == REPLY_NO_FAILURE
                            ? reply->values.count == execution->answer_count
                            : reply->failure == REPLY_BAD_ANSWER;
    return has_answered && execution_has_exited(execution) && execution->outcome.wait_status == 0;
}

static bool run_once(Arena *arena, Runner *runner, const Invocation *invocation,
                     Execution *execution, Error *error) {
    bool has_run =
        runner_start(runner, invocation, error) && runner_finish(arena, runner, execution, error);
    execution->answer_count = invocation->answer_count;
    return has_run;
}

bool runner_run(Arena *arena, Runner *runner, const Invocation *invocation, Execution *execution,
                Error *error) {
    Solver *solver = runner->solver;
    if (solver->launch.mode != RUN_HOST_SHARED || invocation->is_fresh) {
        return run_once(arena, runner, invocation, execution, error);
    }
    bool crashed_shared = false;
    if (!solver->cannot_share && !runner->last_case_failed) {
        if (!run_once(arena, runner, invocation, execution, error)) {
            return false;
        }
        execution->is_shared = true;
        if (has_returned(execution) || execution->reply.failure == REPLY_SYNTAX_ERROR) {
            return true;
        }
        crashed_shared = execution->outcome.excess == EXCESS_NONE;
    }
    Invocation fresh = *invocation;
    fresh.is_fresh = true;
    if (!run_once(arena, runner, &fresh, execution, error)) {
        return false;
    }
    runner->last_case_failed = !has_returned(execution);
    /* A solver that crashes in the shared process, and not in its own, is never shared again. */
    if (crashed_shared && !runner->last_case_failed) {
        solver->cannot_share = true;
    }
    return true;
}

Reply runner_try_loading(Arena *arena, Solver *solver) {
    Runner runner = {.solver = solver};
    Execution execution = {0};
    run_once(arena, &runner, &(Invocation){.is_fresh = true}, &execution, &(Error){.arena = arena});
    runner_close(&runner);
    return execution.reply;
}
