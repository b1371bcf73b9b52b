/* `judge regress`: shows each changed solver against its old self as soon as it is compared. */
#include "probe/regress/regress_solvers.h"

#include "base/clock.h"
#include "cli/flag_values.h"
#include "cli/rerun.h"
#include "cli/selection.h"
#include "process/interrupt.h"
#include "report/terminal/regress_text.h"

/* The same on every run, so that a check which passed does not fail when it is run again. */
enum {
    DEFAULT_SEED = 1
};

typedef struct Regressing {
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
} Regressing;

static const char *rerun(Arena *arena, const void *context, const Run *run, const char *case_name) {
    const Regressing *regressing = context;
    return rerun_command(arena, regressing->options, &regressing->targets, run, case_name);
}

static void on_progress(void *context, const char *doing, const char *solver) {
    const Regressing *regressing = context;
    SCOPED_ARENA(scratch);
    console_show_progress(regressing->console, string_printf(&scratch, "%s %s", doing,
                                                             printable_line(&scratch, solver)));
}

static void on_run(void *context, const RegressRun *run) {
    Regressing *regressing = context;
    LIST_PUSH(regressing->arena, &regressing->results.runs, *run);
    ExitCode code = regress_run_is_worse(run) ? EXIT_SOLVER_FAILED : EXIT_ALL_WELL;
    regressing->code = exit_code_worse(regressing->code, run->has_fault ? EXIT_JUDGE_FAULT : code);
    if (!regressing->is_json) {
        Buffer text = {.arena = regressing->arena};
        regress_text_add_run(&regressing->report, &text, run);
        console_print(regressing->console, buffer_text(&text));
    }
}

static void on_error(void *context, const char *description) {
    Regressing *regressing = context;
    STRINGS_ADD(regressing->arena, &regressing->results.errors, description);
    regressing->code = exit_code_worse(regressing->code, EXIT_BAD_INPUT);
    console_print_description(regressing->console, description);
}

static void on_warning(void *context, const char *message) {
    Regressing *regressing = context;
    if (!strings_contain(&regressing->warned, message)) {
        STRINGS_ADD(regressing->arena, &regressing->warned,
                    string_copy(regressing->arena, message));
        console_print_warning(regressing->console, message);
    }
}

static void compare_all(Regressing *regressing, const History *history) {
    const Options *options = regressing->options;
    Regress regress = {
        .suite = &regressing->suite,
        .history = history,
        .options = engine_options(options),
        .seed = regressing->results.seed,
        .count = input_count_of(options),
        .on_progress = on_progress,
        .on_run = on_run,
        .on_error = on_error,
        .on_warning = on_warning,
        .context = regressing,
    };
    regressing->results.removed = regress_removed(regressing->arena, &regress);
    FOR_EACH(target, &regressing->targets) {
        if (!interrupt_signal()) {
            regress_target(regressing->arena, &regress, target);
        }
    }
}

static bool find_changes(Regressing *regressing, History *history, Error *error) {
    Arena *arena = regressing->arena;
    const Options *options = regressing->options;
    if (!choose_seed(options, &regressing->results.seed, error) ||
        !select_targets(arena, options, &regressing->suite, &regressing->targets, error) ||
        !history_open(arena, &regressing->suite, options->since ? options->since : "HEAD", history,
                      error)) {
        return false;
    }
    regressing->results.since = history->since;
    return history->changed.count == 0 ||
           history_check_out(arena, &regressing->suite, history, error);
}

ExitCode command_regress(Arena *arena, Console *console, const Options *options) {
    int64_t start_us = clock_now_us();
    Regressing regressing = {
        .arena = arena,
        .console = console,
        .options = options,
        .is_json = wants_json(options),
        .report =
            {
                .terminal = console->out,
                .verbosity = verbosity_of(options),
                .rerun = rerun,
                .context = &regressing,
            },
        .results.seed = DEFAULT_SEED,
    };
    History history = {0};
    Error error = {.arena = arena};
    interrupt_catch();
    bool has_history = find_changes(&regressing, &history, &error);
    if (!has_history) {
        on_error(&regressing, error_describe(arena, &error));
    } else if (history.changed.count) {
        compare_all(&regressing, &history);
    }
    history_close(&history);

    Buffer text = {.arena = arena};
    regressing.results.was_interrupted = interrupt_signal() != 0;
    if (regressing.is_json) {
        regress_results_write_json(&text, &regressing.results);
    } else if (has_history) {
        double elapsed_s = clock_seconds_since(start_us);
        regress_text_add_summary(&regressing.report, &text, &regressing.results, elapsed_s);
    }
    console_print(console, buffer_text(&text));
    return regressing.code;
}
