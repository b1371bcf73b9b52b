/* `judge regress` prints each changed solver's comparison with its old version as soon as it is
 * done. */
#include "base/clock.h"
#include "base/path.h"
#include "cli/run.h"
#include "cli/selection.h"
#include "probe/regress/regress_solvers.h"
#include "process/interrupt.h"
#include "report/terminal/regress_text.h"
#include "suite/layout.h"

/* The seed is fixed, so that a check which passed does not fail when it is run again. */
enum {
    DEFAULT_SEED = 1
};

typedef struct RegressCommand {
    Judging judging;
    RegressResults results;
    Strings warned;
    ExitCode code;
} RegressCommand;

static void on_progress(void *context, const char *doing, const char *solver) {
    const RegressCommand *command = context;
    console_show_progress(command->judging.console, "%s %s", doing, solver);
}

static void on_run(void *context, const RegressRun *run) {
    RegressCommand *command = context;
    LIST_PUSH(command->judging.arena, &command->results.runs, *run);
    ExitCode code = regress_run_is_worse(run) ? EXIT_SOLVER_FAILED : EXIT_ALL_WELL;
    command->code = exit_code_worse(command->code, run->has_fault ? EXIT_JUDGE_FAULT : code);
    if (!command->judging.format->write) {
        Buffer text = {.arena = command->judging.arena};
        regress_text_add_run(&command->judging.report, &text, run);
        console_print(command->judging.console, buffer_text(&text));
    }
}

static void on_error(void *context, const char *description) {
    RegressCommand *command = context;
    STRINGS_ADD(command->judging.arena, &command->results.errors,
                string_copy(command->judging.arena, description));
    command->code = exit_code_worse(command->code, EXIT_BAD_INPUT);
    console_print_description(command->judging.console, description);
}

static void on_warning(void *context, const char *message) {
    RegressCommand *command = context;
    if (!strings_contain(&command->warned, message)) {
        STRINGS_ADD(command->judging.arena, &command->warned,
                    string_copy(command->judging.arena, message));
        console_print_warning(command->judging.console, message);
    }
}

static void compare_all(RegressCommand *command, const GitHistory *history) {
    const Options *options = command->judging.options;

    RegressOptions regress = {
        .suite = &command->judging.suite,
        .history = history,
        .options = engine_options(options),
        .seed = command->results.seed,
        .count = options_input_count(options),
        .on_progress = on_progress,
        .on_run = on_run,
        .on_error = on_error,
        .on_warning = on_warning,
        .context = command,
    };
    command->results.removed = regress_removed(command->judging.arena, &regress);
    FOR_EACH(target, &command->judging.targets) {
        if (!interrupt_signal()) {
            regress_target(command->judging.arena, &regress, target);
        }
    }
}

/* Outside a suite, each source file that changed below the working directory is a problem. */
static Targets loose_targets(const Judging *judging, const GitHistory *history) {
    Arena *arena = judging->arena;
    const char *only = judging->options->language;
    Targets targets = {0};
    FOR_EACH(name, &history->changed) {
        SourceFile file = {path_join(arena, judging->suite.root, *name), *name,
                           .language = language_of_file(*name)};
        if (layout_is_solver_name(path_name(*name)) && path_is_file(file.path) &&
            (!only || file.language == language_named(text_of(only)))) {
            Target target = {.id = path_stem(arena, *name), .is_loose = true};
            LIST_PUSH(arena, &target.solvers, file);
            LIST_PUSH(arena, &targets, target);
        }
    }
    return targets;
}

static bool find_changes(RegressCommand *command, GitHistory *history, Error *error) {
    Judging *judging = &command->judging;
    Arena *arena = judging->arena;
    const Options *options = judging->options;
    Suite *suite = &judging->suite;
    if (!options_seed(options, &command->results.seed, error) || !suite_find(arena, suite, error)) {
        return false;
    }
    bool is_loose = !suite->root && options->words.count == 0;
    if (!(is_loose ? suite_open(arena, path_real(arena, "."), suite, error)
                   : select_targets(arena, options, suite, &judging->targets, error)) ||
        !git_history_open(arena, suite, options->since ? options->since : "HEAD", history, error)) {
        return false;
    }
    command->results.since = history->since;
    if (history->changed.count && !git_history_check_out(arena, suite, history, error)) {
        return false;
    }
    judging->targets = is_loose ? loose_targets(judging, history) : judging->targets;
    return true;
}

ExitCode command_regress(Arena *arena, Console *console, const Options *options) {
    RegressCommand command = {judging_of(arena, console, options), .results.seed = DEFAULT_SEED};
    GitHistory history = {0};
    Error error = {.arena = arena};
    interrupt_catch();
    bool has_history = find_changes(&command, &history, &error);
    judging_start_report(&command.judging);
    if (!has_history) {
        on_error(&command, error_describe(arena, &error));
    } else if (history.changed.count) {
        compare_all(&command, &history);
    }
    git_history_close(&history);

    Buffer text = {.arena = arena};
    command.results.was_interrupted = interrupt_signal() != 0;
    if (options_want_json(options)) {
        regress_results_write_json(&text, &command.results);
    } else if (has_history) {
        double elapsed_s = clock_seconds_since(command.judging.start_us);
        regress_text_add_summary(&command.judging.report, &text, &command.results, elapsed_s);
    }
    console_print(console, buffer_text(&text));
    return command.code;
}
