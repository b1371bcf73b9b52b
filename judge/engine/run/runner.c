#include "engine/run/runner.h"

#include <signal.h>
#include <sys/wait.h>

enum {
    LEAST_SCRATCH_MB = 64,
    /* Memory is judged by what is resident. Runtimes reserve far more than they touch, and a
     * refused allocation would be a crash where the verdict should be MLE. */
    DATA_MARGIN_MB = 8192,
    /* Busy neighbours slow a CPU by less than this, and it is what an endless loop costs. */
    NEAR_LIMIT_PERCENT = 150,
};

int64_t case_limits_scratch_bytes(const CaseLimits *allowance) {
    int megabytes =
        allowance->output_mb > LEAST_SCRATCH_MB ? allowance->output_mb : LEAST_SCRATCH_MB;
    return (int64_t)megabytes << 20;
}

static SandboxSpec sandbox_spec(Arena *arena, const Solver *solver) {
    const CaseLimits *allowance = &solver->options.allowance;
    SandboxSpec spec = {
        .has_system = solver->launch.needs_tools,
        .task_limit = SOLVER_TASK_LIMIT,
        .scratch_bytes = case_limits_scratch_bytes(allowance),
        .data_bytes = ((int64_t)allowance->memory_mb + DATA_MARGIN_MB) << 20,
    };
    /* A sanitizer reserves terabytes, and can name the line of an overflow only if the stack ends
     * before the memory does. */
    if (solver->options.debug && solver->launch.mode == RUN_EXEC) {
        spec.data_bytes = 0;
        spec.stack_bytes = (int64_t)allowance->memory_mb / 2 << 20;
    }
    STRINGS_ADD(arena, &spec.readable, solver->built.path, solver->kit.path);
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
        Containment *containment = &runner->solver->workshop->containment;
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

static RunLimits limits_for(const Solver *solver, const Launch *launch) {
    const CaseLimits *allowance = &solver->options.allowance;
    int64_t share = launch->mode == RUN_HOST_SHARED ? 2 : 1;
    return (RunLimits){
        .cpu_us = allowance->time_ms * INT64_C(1000) / share,
        .waiting_us = allowance->waiting_ms * INT64_C(1000) / share,
        .memory_kb = ((int64_t)allowance->memory_mb << 10) / share,
        .output_bytes = ((int64_t)allowance->output_mb << 20) / share,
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

void invocation_set_up(Invocation *invocation, const Case *test) {
    if (test->setup) {
        invocation->arguments = test->setup->argv;
        invocation->files = test->setup->files;
    }
}

static bool lay_files(Runner *runner, const NamedFiles *files, Error *error) {
    FOR_EACH(file, files) {
        if (!sandbox_write_file(&runner->sandbox, file->name, file->content, error)) {
            return false;
        }
    }
    return true;
}

/* A stream that is a pipe is not the launcher's to replace with a file. */
static void name_answer_file(Arena *arena, SandboxCommand *command) {
    Strings environment = {0};
    bool is_piped = command->pipes || command->pipes_output;
    strings_add_all(arena, &environment, &command->environment);
    STRINGS_ADD(arena, &environment,
                is_piped ? "OUTPUT_PATH=/dev/stdout" : "OUTPUT_PATH=$PWD/" OUTPUT_PATH_FILE);
    command->environment = environment;
}

static bool start(Runner *runner, const Launch *launch, const Invocation *invocation,
                  Error *error) {
    SCOPED_ARENA(scratch);
    bool is_terse = runner->is_terse && launch->terse_environment.count;
    SandboxCommand command = {
        .mode = launch->mode,
        .environment = is_terse ? launch->terse_environment : launch->environment,
        .limits = limits_for(runner->solver, launch),
        .keeps_files = invocation->keeps_files,
        .pipes = invocation->pipes,
        .pipes_output = invocation->pipes_output,
    };
    if (runner->solver->plan.kind == PLAN_PROGRAM) {
        name_answer_file(&scratch, &command);
    }
    if (runner->notes_doubts) {
        command.limits.cpu_us = command.limits.cpu_us * NEAR_LIMIT_PERCENT / 100;
    }
    strings_add_all(&scratch, &command.argv, &launch->command);
    if (runner_open(runner, error) && lay_files(runner, &invocation->files, error) &&
        pass_arguments(&scratch, runner, &invocation->arguments, &command, error) &&
        sandbox_set_input(&runner->sandbox, invocation->input, error) &&
        sandbox_start(&runner->sandbox, &command, error)) {
        return true;
    }
    runner_close(runner);
    return false;
}

bool runner_start(Runner *runner, const Invocation *invocation, Error *error) {
    return start(runner, &runner->solver->fresh_launch, invocation, error);
}

static bool is_doubtful(const Solver *solver, const RunOutcome *outcome) {
    int signal = WIFSIGNALED(outcome->wait_status) ? WTERMSIG(outcome->wait_status) : 0;
    bool was_killed = outcome->excess == EXCESS_NONE && (signal == SIGKILL || signal == SIGTERM);
    bool is_late = outcome->cpu_us > solver->options.allowance.time_ms * INT64_C(1000);
    return was_killed || (is_late && outcome->excess != EXCESS_CPU);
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
        Text reply = sandbox_read(arena, &runner->sandbox, STREAM_REPLY, SIZE_MAX);
        execution->reply = reply_parse(arena, (char *)reply.data, reply.size);
    }
    return true;
}

Reply runner_try_loading(Arena *arena, Solver *solver) {
    Runner runner = {.solver = solver};
    Error error = {.arena = arena};
    Execution execution = {0};
    if (runner_start(&runner, &(Invocation){0}, &error)) {
        runner_finish(arena, &runner, &execution, &error);
    }
    runner_close(&runner);
    return execution.reply;
}

static bool has_returned(const Execution *execution, const Invocation *invocation) {
    const RunOutcome *outcome = &execution->outcome;
    const Reply *reply = &execution->reply;
    bool has_answered = reply->failure == REPLY_NO_FAILURE
                            ? reply->values.count == invocation->answer_count
                            : reply->failure == REPLY_BAD_ANSWER;
    return has_answered && outcome->wait_status == 0 && outcome->excess == EXCESS_NONE &&
           !outcome->start_errno && !outcome->ended_in_startup;
}

static bool run_with(Arena *arena, Runner *runner, const Launch *launch,
                     const Invocation *invocation, Execution *execution, Error *error) {
    return start(runner, launch, invocation, error) &&
           runner_finish(arena, runner, execution, error);
}

static bool run_sharing(Arena *arena, Runner *runner, const Invocation *invocation,
                        Execution *execution, Error *error) {
    Solver *solver = runner->solver;
    bool has_given_up = false;
    if (!solver->cannot_share && !runner->last_case_failed) {
        if (!run_with(arena, runner, &solver->launch, invocation, execution, error)) {
            return false;
        }
        execution->is_shared = true;
        if (has_returned(execution, invocation) || execution->reply.failure == REPLY_SYNTAX_ERROR) {
            return true;
        }
        has_given_up = execution->outcome.excess == EXCESS_NONE;
    }
    if (!run_with(arena, runner, &solver->fresh_launch, invocation, execution, error)) {
        return false;
    }
    runner->last_case_failed = !has_returned(execution, invocation);
    if (has_given_up && !runner->last_case_failed) {
        solver->cannot_share = true;
    }
    return true;
}

bool runner_run(Arena *arena, Runner *runner, const Invocation *invocation, Execution *execution,
                Error *error) {
    const Solver *solver = runner->solver;
    if (solver->launch.mode == RUN_HOST_SHARED) {
        return run_sharing(arena, runner, invocation, execution, error);
    }
    return run_with(arena, runner, &solver->launch, invocation, execution, error);
}

bool runner_must_confirm(const Runner *runner, const Execution *execution) {
    const RunOutcome *outcome = &execution->outcome;
    bool is_program = runner->solver->plan.kind == PLAN_PROGRAM;
    if (outcome->ended_in_startup || outcome->excess != EXCESS_NONE) {
        return false;
    }
    return execution->is_shared || outcome->notes.was_interrupted ||
           (is_program && outcome->wait_status == 0 && outcome->notes.may_have_lost_output);
}

bool runner_confirm(Arena *arena, Runner *runner, const Invocation *invocation,
                    Execution *execution, Error *error) {
    Solver *solver = runner->solver;
    Invocation again = *invocation;
    again.pipes_output =
        solver->plan.kind == PLAN_PROGRAM && execution->outcome.notes.may_have_lost_output;
    return run_with(arena, runner, &solver->fresh_launch, &again, execution, error);
}
