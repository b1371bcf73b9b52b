/* `judge run`: shows each run as the engine finishes it, then writes the reports. */
#include "cli/run.h"

#include <signal.h>

#include "base/clock.h"
#include "base/path.h"
#include "cli/flag_values.h"
#include "cli/report_inputs.h"
#include "cli/rerun.h"
#include "cli/selection.h"
#include "process/interrupt.h"
#include "report/terminal/changes.h"
#include "report/wording.h"

static const char *rerun(Arena *arena, const void *context, const Run *run, const char *case_name) {
    const Judging *judging = context;
    return rerun_command(arena, judging->options, &judging->targets, run, case_name);
}

static void start_text_report(Judging *judging) {
    const Options *options = judging->options;
    judging->report = (TextReport){
        .terminal = judging->console->out,
        .verbosity = verbosity_of(options),
        .baseline = judging->baseline,
        .rerun = rerun,
        .context = judging,
    };
    FOR_EACH(target, &judging->targets) {
        FOR_EACH(solver, &target->solvers) {
            text_report_expect(&judging->report, target->id, solver->name);
        }
    }
}

static void on_run(void *context, const Run *run) {
    Judging *judging = context;
    if (judging->format->write) {
        return;
    }
    SCOPED_ARENA(scratch);
    Buffer text = {.arena = &scratch};
    text_report_add_run(&judging->report, &text, run);
    console_print(judging->console, buffer_text(&text));
    /* With no reader left and no file to write, the engine may as well stop. */
    if (judging->console->write_errno && !judging->options->reports.count && !interrupt_signal()) {
        raise(SIGTERM);
    }
}

static void on_error(void *context, const LoadError *error) {
    const Judging *judging = context;
    console_print_description(judging->console, error->message);
}

static void on_warning(void *context, const char *message) {
    const Judging *judging = context;
    console_print_warning(judging->console, message);
}

static void on_progress(void *context, const Progress *progress) {
    const Judging *judging = context;
    SCOPED_ARENA(scratch);
    Buffer line = {.arena = &scratch};
    buffer_printf(&line, "%.1f s  %zu/%zu solvers, %s", clock_seconds_since(judging->start_us),
                  progress->runs_done, progress->runs_total,
                  counted_noun(&scratch, progress->cases_done, "case"));
    if (progress->cases_failed) {
        buffer_printf(&line, ", %zu failed", progress->cases_failed);
    }
    if (progress->solver) {
        buffer_printf(&line, "  %s %s", progress->is_building ? "building" : "running",
                      printable_line(&scratch, progress->solver));
    }
    console_show_progress(judging->console, buffer_string(&line));
}

Judging judging_of(Arena *arena, Console *console, const Options *options) {
    return (Judging){
        .arena = arena,
        .console = console,
        .options = options,
        .format = format_of(options),
        .start_us = clock_now_us(),
    };
}

Observer judging_start(Judging *judging) {
    warn_of_unjudged_files(judging->console, &judging->targets);
    start_text_report(judging);
    return (Observer){judging, on_run, on_error, on_warning, on_progress};
}

EngineOptions judging_engine_options(const Judging *judging) {
    EngineOptions options = engine_options(judging->options);
    options.baseline = judging->baseline;
    /* In a shared Node or JVM, a solver could carry a hidden input to a visible case. */
    options.shares_no_host = judging->format->is_for_a_student;
    return options;
}

static void add_error(Judging *judging, Results *results, const char *problem, const Error *error) {
    LoadError entry = {problem, error_describe(judging->arena, error)};
    LIST_PUSH(judging->arena, &results->errors, entry);
    on_error(judging, &entry);
}

static bool are_all_skipped(const Results *results) {
    FOR_EACH(run, &results->runs) {
        if (run->verdict != VERDICT_SK) {
            return false;
        }
    }
    return true;
}

/* The engine passes over what it cannot run; the user who asked for it must hear why. */
static void explain_omissions(Judging *judging, Results *results) {
    Arena *arena = judging->arena;
    const Options *options = judging->options;
    FOR_EACH(target, &judging->targets) {
        if (target->solvers.count == 0 && options->words.count) {
            Error error = {.cause = explain_no_solver(arena, options, target)};
            add_error(judging, results, target->id, &error);
        }
    }
    if (options->words.count == 0 && results->runs.count) {
        warn_of_orphan_cases(judging->console, &judging->suite, &judging->targets);
    }
    if (results->errors.count || results->was_interrupted || judging->has_work_elsewhere ||
        !are_all_skipped(results)) {
        return;
    }
    Error error = {
        .cause = results->runs.count
                     ? "every solver was skipped; `judge doctor` says how to get their toolchains"
                     : explain_no_runs(arena, options, &judging->suite, &judging->targets),
    };
    add_error(judging, results, NULL, &error);
}

static Results judge_selection(Judging *judging) {
    Results results = {0};
    Error error = {.arena = judging->arena};
    if (!select_targets(judging->arena, judging->options, &judging->suite, &judging->targets,
                        &error)) {
        add_error(judging, &results, NULL, &error);
        return results;
    }
    EngineOptions options = judging_engine_options(judging);
    Observer observer = judging_start(judging);
    Share share = judging->options->shard ? judging_share(judging) : (Share){0};
    judging->has_work_elsewhere = share.whole_count > share.runs.count;
    interrupt_catch();
    results = engine_run(judging->arena, &judging->suite,
                         share.name ? &share.targets : &judging->targets, &options, &observer);
    share_mark(&share, &results);
    return results;
}

static void print_ending(Judging *judging, const Results *results, const Results *shown) {
    SCOPED_ARENA(scratch);
    Buffer text = {.arena = &scratch};
    if (judging->format->write) {
        judging->format->write(&text, results);
    } else if (shown->runs.count || shown->was_interrupted) {
        text_report_add_summary(&judging->report, &text, shown,
                                clock_seconds_since(judging->start_us));
    } else if (results->shard && results->errors.count == 0) {
        buffer_printf(&text, "shard %s has nothing to run\n", results->shard);
    }
    if (!judging->format->write && results->changes && results->runs.count) {
        text_report_add_changes(&judging->report, &text, results->changes);
    }
    console_print(judging->console, buffer_text(&text));
    if (judging->format->write && results->was_interrupted) {
        console_print_warning(judging->console, INTERRUPTED_NOTICE);
    }
}

ExitCode judging_finish(Judging *judging, Results *results, const Results *shown) {
    explain_omissions(judging, results);
    results->changes = judging->baseline ? judging_compare(judging, results) : NULL;
    ExitCode code = results_exit_code(results);
    print_ending(judging, results, shown);
    Error error = {.arena = judging->arena};
    FOR_EACH(path, &judging->options->reports) {
        if (judging_would_spoil_baseline(judging, *path, results)) {
            console_print_warning(
                judging->console,
                "not everything in the baseline was judged, so it is left as it was");
        } else if (!report_write(*path, results, &error)) {
            console_print_error(judging->console, &error);
            code = EXIT_JUDGE_FAULT;
        }
    }
    return code;
}

/* The reports are written even where the selection fails, so its error is not the one to give. */
static bool spares_inputs(const Options *options, Error *error) {
    if (options->reports.count == 0) {
        return true;
    }
    SCOPED_ARENA(scratch);
    Suite suite = {0};
    Targets targets = {0};
    Strings named = {0};
    select_targets(&scratch, options, &suite, &targets, &(Error){.arena = &scratch});
    STRINGS_ADD(&scratch, &named, options->cases_path);
    FOR_EACH(word, &options->words) {
        STRINGS_ADD(&scratch, &named, path_is_file(*word) ? *word : NULL);
    }
    return reports_spare_inputs(options, &suite, &targets, &named, error);
}

static bool prepare(Judging *judging, Error *error) {
    const Options *options = judging->options;
    if (options->shard && options->watch) {
        return error_set(error, "--shard and --watch do not go together; give one of them");
    }
    return shard_parse(options->shard, &judging->shard, error) &&
           report_paths_check(&options->reports, error) && spares_inputs(options, error) &&
           (!options->baseline || judging_read_baseline(judging, error));
}

ExitCode command_run(Arena *arena, Console *console, const Options *options) {
    Error error = {.arena = arena};
    Judging judging = judging_of(arena, console, options);
    if (!prepare(&judging, &error)) {
        return refuse_in_format(console, judging.format, &error);
    }
    if (options->watch) {
        return judging_watch(&judging);
    }
    Results results = judge_selection(&judging);
    return judging_finish(&judging, &results, &results);
}
