/* `judge regress` prints each changed solver's comparison with its old version as soon as it is
 * done. */
#include "probe/regress/regress_solvers.h"

#include "base/clock.h"
#include "cli/flag_values.h"
#include "cli/rerun.h"
#include "cli/selection.h"
#include "process/interrupt.h"
#include "report/terminal/regress_text.h"

/* The seed is fixed, so that a check which passed does not fail when it is run again. */
enum {
    DEFAULT_SEED = 1
};

typedef struct RegressCommand {
    Arena *arena;
    Console *console;
    const Options *options;
    bool is_json;
    Suite suite;
    Targets targets;
    TextReport report;
    RegressResults results;
    Strings warned;
    ExitCode code;
} RegressCommand;

static const char *rerun(Arena *arena, const void *context, const Run *run, const char *case_name) {
    const RegressCommand *command = context;
    return rerun_command(arena, command->options, &command->targets, run, case_name);
}

static void on_progress(void *context, const char *doing, const char *solver) {
    const RegressCommand *command = context;
    SCOPED_ARENA(scratch);
    console_show_progress(command->console, string_printf(&scratch, "%s %s", doing,
                                                          printable_line(&scratch, solver)));
}

static void on_run(void *context, const RegressRun *run) {
    RegressCommand *command = context;
    LIST_PUSH(command->arena, &command->results.runs, *run);
    ExitCode code = regress_run_is_worse(run) ? EXIT_SOLVER_FAILED : EXIT_ALL_WELL;
    command->code = exit_code_worse(command->code, run->has_fault ? EXIT_JUDGE_FAULT : code);
    if (!command->is_json) {
        Buffer text = {.arena = command->arena};
        regress_text_add_run(&command->report, &text, run);
        console_print(command->console, buffer_text(&text));
    }
}

static void on_error(void *context, const char *description) {
    RegressCommand *command = context;
    STRINGS_ADD(command->arena, &command->results.errors, description);
    command->code = exit_code_worse(command->code, EXIT_BAD_INPUT);
    console_print_description(command->console, description);
}

static void on_warning(void *context, const char *message) {
    RegressCommand *command = context;
    if (!strings_contain(&command->warned, message)) {
        STRINGS_ADD(command->arena, &command->warned, string_copy(command->arena, message));
        console_print_warning(command->console, message);
    }
}

static void compare_all(RegressCommand *command, const GitHistory *history) {
    const Options *options = command->options;
    RegressOptions regress = {
        .suite = &command->suite,
        .history = history,
        .options = engine_options(options),
        .seed = command->results.seed,
        .count = input_count_of(options),
        .on_progress = on_progress,
        .on_run = on_run,
        .on_error = on_error,
        .on_warning = on_warning,
        .context = command,
    };
    command->results.removed = regress_removed(command->arena, &regress);
    FOR_EACH(target, &command->targets) {
        if (!interrupt_signal()) {
            regress_target(command->arena, &regress, target);
        }
    }
}

static bool find_changes(RegressCommand *command, GitHistory *history, Error *error) {
    Arena *arena = command->arena;
    const Options *options = command->options;
    if (!choose_seed(options, &command->results.seed, error) ||
        !select_targets(arena, options, &command->suite, &command->targets, error) ||
        !git_history_open(arena, &command->suite, options->since ? options->since : "HEAD", history,
                          error)) {
        return false;
    }
    command->results.since = history->since;
    return history->changed.count == 0 ||
           git_history_check_out(arena, &command->suite, history, error);
}

ExitCode command_regress(Arena *arena, Console *console, const Options *options) {
    int64_t start_us = clock_now_us();
    RegressCommand command = {
        .arena = arena,
        .console = console,
        .options = options,
        .is_json = wants_json(options),
        .report =
            {
                .terminal = console->out,
                .verbosity = verbosity_of(options),
                .rerun = rerun,
                .context = &command,
            },
        .results.seed = DEFAULT_SEED,
    };
    GitHistory history = {0};
    Error error = {.arena = arena};
    interrupt_catch();
    bool has_history = find_changes(&command, &history, &error);
    if (!has_history) {
        on_error(&command, error_describe(arena, &error));
    } else if (history.changed.count) {
        compare_all(&command, &history);
    }
    git_history_close(&history);

    Buffer text = {.arena = arena};
    command.results.was_interrupted = interrupt_signal() != 0;
    if (command.is_json) {
        regress_results_write_json(&text, &command.results);
    } else if (has_history) {
        double elapsed_s = clock_seconds_since(start_us);
        regress_text_add_summary(&command.report, &text, &command.results, elapsed_s);
    }
    console_print(console, buffer_text(&text));
    return command.code;
}
