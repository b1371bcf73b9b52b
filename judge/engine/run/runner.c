#include "engine/run/runner.h"

#include <signal.h>
#include <sys/param.h>
#include <sys/wait.h>

#include "base/file.h"
#include "base/path.h"
#include "engine/run/runner_sandboxes.h"

enum {
    /* A table of nodes is at most this many times as long as its JSON. */
    MOST_TABLE_GROWTH = 1 + SHAPE_MOST_LINKS,
    /* With `notes_doubts`, a case may use this share of its time limit. A busy machine slows a
     * process by less, and each endless loop costs this much. */
    NEAR_LIMIT_PERCENT = 150,
    /* Beside a case that needs more than this, a process of its own costs little. */
    SNAPSHOT_CPU_MS = 10,
    SNAPSHOT_MEMORY_MB = 4,
};

/* The output limit is for an answer's JSON, so the launcher leaves room for a table of nodes, and
 * runner_finish applies the limit. No stream can be longer than the working directory may be. */
static int64_t room_for_tables(const Solver *solver) {
    int64_t output_bytes = (int64_t)solver->options.limits.output_mb << 20;
    int64_t longest_bytes = case_limits_scratch_bytes(&solver->options.limits);
    return MIN(output_bytes * MOST_TABLE_GROWTH, longest_bytes) - output_bytes;
}

static RunLimits limits_for(const Runner *runner, const Launch *launch) {
    const Solver *solver = runner->solver;
    const CaseLimits *limits = &solver->options.limits;
    int64_t share = run_mode_is_shared(launch->mode) ? 2 : 1;
    RunLimits run = {
        .cpu_us = limits->time_ms * INT64_C(1000) / share,
        .waiting_us = limits->waiting_ms * INT64_C(1000) / share,
        .memory_kb = ((int64_t)limits->memory_mb << 10) / share,
        .output_bytes = ((int64_t)limits->output_mb << 20) / share,
        .free_reply_bytes = plan_has_calls(&solver->plan) ? room_for_tables(solver) : 0,
    };
    if (run_mode_is_snapshot(launch->mode)) {
        run.cpu_us = MIN(run.cpu_us, SNAPSHOT_CPU_MS * INT64_C(1000));
        run.memory_kb = MIN(run.memory_kb, (int64_t)SNAPSHOT_MEMORY_MB << 10);
    } else if (runner->notes_doubts && share == 1) {
        run.cpu_us = run.cpu_us * NEAR_LIMIT_PERCENT / 100;
    }
    return run;
}

/* A host that forks is started once, so its child's own arguments reach it in a file. */
static bool pass_arguments(Arena *arena, Runner *runner, const Strings *arguments,
                           SandboxCommand *command, Error *error) {
    bool forks = run_mode_forks_cases(command->mode) || command->mode == RUN_HOST_ZYGOTE;
    if (!forks || arguments->count == 0) {
        strings_add_all(arena, &command->argv, arguments);
        return true;
    }
    Text words = strings_end_with_nuls(arena, arguments);
    return sandbox_write_file(&runner->sandbox, ARGUMENTS_FILE, words, error);
}

static bool copy_built_file(Arena *arena, Runner *runner, const char *name, Error *error) {
    Text content;
    return file_read(arena, path_join(arena, runner->solver->built.path, name), &content, error) &&
           sandbox_write_program(&runner->sandbox, name, content, error);
}

/* Gives a host that is about to start the solver what it cannot read from the build. The
 * arguments get the launch's own before them. */
static bool pass_solver(Arena *arena, Runner *runner, const Launch *launch, Strings *arguments,
                        Error *error) {
    Strings all = {0};
    strings_add_all(arena, &all, &launch->child_arguments);
    strings_add_all(arena, &all, arguments);
    *arguments = all;
    return LIST_ALL(name, &launch->copied_files, copy_built_file(arena, runner, *name, error));
}

Invocation invocation_for_case(const Case *test) {
    Invocation invocation = {.is_hidden = test->is_hidden};
    if (test->setup) {
        invocation.arguments = test->setup->argv;
        invocation.files = test->setup->files;
        invocation.keeps_files = test->setup->expected_files.count > 0;
    }
    return invocation;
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

static SandboxCommand command_for(Arena *arena, const Runner *runner, const Launch *launch,
                                  const Invocation *invocation) {
    bool is_terse = runner->is_terse && launch->terse_environment.count;
    SandboxCommand command = {
        .mode = launch->mode,
        .environment = is_terse ? launch->terse_environment : launch->environment,
        .limits = limits_for(runner, launch),
        .keeps_files = invocation->keeps_files,
        .pipes = invocation->pipes,
        .pipes_output = invocation->pipes_output,
    };
    if (runner->solver->plan.kind == PLAN_PROGRAM) {
        name_answer_file(arena, &command);
    }
    strings_add_all(arena, &command.argv, &launch->command);
    return command;
}

bool runner_clear(Runner *runner, Error *error) {
    bool has_files = runner->has_kept_files && runner->is_open;
    runner->has_kept_files = false;
    return !has_files || sandbox_clear(&runner->sandbox, error);
}

/* A shared host that will not run this case is ended before the input is written, so that it never
 * sees it. */
static bool start_with(Runner *runner, const Launch *launch, const Invocation *invocation,
                       Error *error) {
    SCOPED_ARENA(scratch);
    SandboxCommand command = command_for(&scratch, runner, launch, invocation);
    bool is_shared = run_mode_is_shared(launch->mode);
    bool keeps_host =
        is_shared && runner->has_shared_host && runner->is_hidden == invocation->is_hidden;
    Strings arguments = invocation->arguments;
    if (runner_clear(runner, error) && (keeps_host || runner_end_shared_host(runner, error)) &&
        runner_open_sandbox(runner, launch->copied_files.count ? &command : NULL, error) &&
        (keeps_host || pass_solver(&scratch, runner, launch, &arguments, error)) &&
        LIST_ALL(file, &invocation->files,
                 sandbox_write_file(&runner->sandbox, file->name, file->content, error)) &&
        pass_arguments(&scratch, runner, &arguments, &command, error) &&
        sandbox_set_input(&runner->sandbox, invocation->input, error) &&
        sandbox_start(&runner->sandbox, &command, error)) {
        runner->has_shared_host = is_shared;
        runner->has_kept_files = invocation->keeps_files;
        runner->is_hidden = invocation->is_hidden;
        return true;
    }
    runner_close_sandbox(runner);
    return false;
}

bool runner_start(Runner *runner, const Invocation *invocation, Error *error) {
    const Solver *solver = runner->solver;
    return start_with(runner, invocation->is_fresh ? &solver->fresh_launch : &solver->launch,
                      invocation, error);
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
        runner_close_sandbox(runner);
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

bool runner_run_with(Arena *arena, Runner *runner, const Launch *launch,
                     const Invocation *invocation, Execution *execution, Error *error) {
    bool has_run = start_with(runner, launch, invocation, error) &&
                   runner_finish(arena, runner, execution, error);
    execution->answer_count = invocation->answer_count;
    execution->is_shared = run_mode_is_shared(launch->mode);
    return has_run;
}

Reply runner_try_loading(Arena *arena, Solver *solver) {
    Runner runner = {.solver = solver};
    Execution execution = {0};
    runner_run_with(arena, &runner, &solver->fresh_launch, &(Invocation){0}, &execution,
                    &(Error){.arena = arena});
    runner_close(&runner);
    return execution.reply;
}
