/* `judge run` selects the targets, prints each run as the engine finishes it, and then prints the
 * summary and writes the reports. --shard judges a part of the runs, --baseline compares the
 * results with saved ones, and --watch repeats the judging for the solvers that each saved file
 * affects. */
#include "cli/run.h"

#include <signal.h>
#include <string.h>

#include "base/clock.h"
#include "base/path.h"
#include "cli/options.h"
#include "cli/report_output.h"
#include "cli/rerun.h"
#include "cli/selection.h"
#include "probe/watch/watch_state.h"
#include "process/interrupt.h"
#include "report/terminal/text_report.h"
#include "report/terminal/watch_text.h"
#include "report/wording.h"
#include "results/results_file.h"
#include "results/shard.h"

static bool read_baseline(Judging *judging, Error *error) {
    const char *path = judging->options->baseline;
    if (path_is_absent(path)) {
        return error_set(error,
                         "there is no baseline %s; to make one, run with `--report %s` in place "
                         "of --baseline",
                         path, path);
    }
    Results *earlier = ARENA_NEW(judging->arena, Results);
    if (!results_read(judging->arena, path, earlier, error)) {
        return false;
    }
    judging->baseline = baseline_index(judging->arena, path, earlier);
    return true;
}

static bool may_have_stopped_early(const Options *options, const Results *results) {
    ExitCode code = results_exit_code(results);
    return options->fail_fast && code != EXIT_ALL_WELL && code != EXIT_UNSURE;
}

static const Changes *compare_with_baseline(const Judging *judging, const Results *results) {
    const Options *options = judging->options;
    BaselineScope scope = {.has_all_cases = !options->case_glob, .language = options->language};
    bool names_files = LIST_ANY(word, &options->words, path_is_file(*word));
    bool has_all_solvers = !options->case_glob && !options->cases_path && !names_files &&
                           !options->shard && !may_have_stopped_early(options, results);
    scope.has_all_problems = has_all_solvers && options->words.count == 0;
    FOR_EACH(target, &judging->targets) {
        if (has_all_solvers) {
            LIST_PUSH(judging->arena, &scope.whole_problems, target->id);
        }
        /* --cases has set aside the cases of a problem in the suite. */
        if (target->cases_path && text_is(text_of(target->settings_id), target->id)) {
            scope.has_all_cases = false;
        }
    }
    return baseline_compare(judging->arena, judging->baseline, results, &scope);
}

/* Whether writing this report would replace the baseline with results that are not complete. */
static bool would_spoil_baseline(const Judging *judging, const char *report,
                                 const Results *results) {
    ExitCode code = results_exit_code(results);
    return judging->baseline && path_is_same(judging->options->baseline, report) &&
           (results->changes->is_partial || results->was_interrupted || results->shard ||
            code == EXIT_BAD_INPUT || code == EXIT_JUDGE_FAULT);
}

typedef struct ShardRun {
    const char *problem;
    const char *solver;
    int position; /* among the runs of all shards, from 1 */
} ShardRun;

typedef LIST_OF(ShardRun) ShardRuns;

/* Keeps only this shard's solvers. A problem that is left with none stays a target, since its cases
 * must still be hidden from the other solvers. */
static Targets shard_targets(Judging *judging, const Overrides *overrides, ShardRuns *runs,
                             Digest *digest) {
    const char *glob = judging->options->case_glob;
    Targets targets = {0};
    int position = 0;
    digest_add(digest, text_of(glob));
    FOR_EACH(target, &judging->targets) {
        Target part = *target;
        part.solvers = (SourceFiles){0};
        bool has_work = target->solvers.count &&
                        shard_digest_add_problem(digest, &judging->suite, target, overrides, glob);
        for (size_t i = 0; has_work && i < target->solvers.count; i++) {
            const SourceFile *solver = &target->solvers.items[i];
            digest_add_string(digest, solver->name);
            if (shard_holds(judging->shard, (size_t)position++)) {
                LIST_PUSH(judging->arena, &part.solvers, *solver);
                LIST_PUSH(judging->arena, runs, {target->id, solver->name, position});
            }
        }
        LIST_PUSH(judging->arena, &targets, part);
    }
    judging->has_work_elsewhere = (size_t)position > runs->count;
    return targets;
}

/* Judges this shard's runs, and gives the results what merging needs. */
static Results judge_shard(Judging *judging, const EngineOptions *options,
                           const Observer *observer) {
    ShardRuns planned = {0};
    Digest digest = digest_start();
    Targets targets = shard_targets(judging, &options->overrides, &planned, &digest);
    interrupt_catch();
    Results results = engine_run(judging->arena, &judging->suite, &targets, options, observer);
    results.shard = shard_name(judging->arena, judging->shard);
    results.shard_digest = shard_digest_finish(judging->arena, &digest);
    /* The runs are in the planned order, but an error may have left some out. */
    size_t next = 0;
    FOR_EACH(plan, &planned) {
        Run *run = next < results.runs.count ? &results.runs.items[next] : NULL;
        if (run && strcmp(run->problem, plan->problem) == 0 &&
            strcmp(run->solver, plan->solver) == 0) {
            run->position = plan->position;
            next++;
        }
    }
    return results;
}

static const char *rerun(Arena *arena, const void *context, const Run *run, const char *case_name) {
    const Judging *judging = context;
    return rerun_command(arena, judging->options, &judging->targets, run, case_name);
}

void judging_start_report(Judging *judging) {
    judging->report = options_text_report(judging->console, judging->options);
    judging->report.baseline = judging->baseline;
    judging->report.rerun = rerun;
    judging->report.context = judging;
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
    /* If standard output is closed and no report is to be written, nobody can see the results. */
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
                      progress->solver);
    }
    console_show_progress(judging->console, "%s", buffer_string(&line));
}

Judging judging_of(Arena *arena, Console *console, const Options *options) {
    return (Judging){
        .arena = arena,
        .console = console,
        .options = options,
        .format = options_format(options),
        .start_us = clock_now_us(),
    };
}

Observer judging_start(Judging *judging) {
    warn_of_unjudged_files(judging->console, &judging->targets);
    judging_start_report(judging);
    return (Observer){judging, on_run, on_error, on_warning, on_progress};
}

EngineOptions judging_engine_options(const Judging *judging) {
    EngineOptions options = engine_options(judging->options);
    options.baseline = judging->baseline;
    options.keeps_prints =
        judging->options->verbose && judging->options->command->flag_groups & FLAGS_RUN;
    return options;
}

static void add_error(Judging *judging, Results *results, const char *problem, const Error *error) {
    LoadError entry = {problem, error_describe(judging->arena, error)};
    LIST_PUSH(judging->arena, &results->errors, entry);
    on_error(judging, &entry);
}

/* The engine silently skips what it cannot run, so this tells the user why. */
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
        LIST_ANY(run, &results->runs, run->verdict != VERDICT_SK)) {
        return;
    }
    Error error = {
        .cause = results->runs.count
                     ? "every solver was skipped; `judge doctor` says how to get their toolchains"
                     : explain_no_runs(arena, options, &judging->suite, &judging->targets),
    };
    add_error(judging, results, NULL, &error);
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

/* Explains what did not run, compares with the baseline, prints the ending, and writes the reports.
 * The summary counts only `shown`, the part of `results` that was just printed. */
static ExitCode finish_judging(Judging *judging, Results *results, const Results *shown) {
    explain_omissions(judging, results);
    results->changes = judging->baseline ? compare_with_baseline(judging, results) : NULL;
    ExitCode code = results_exit_code(results);
    print_ending(judging, results, shown);
    Error error = {.arena = judging->arena};
    FOR_EACH(path, &judging->options->reports) {
        if (would_spoil_baseline(judging, *path, results)) {
            console_print_warning(
                judging->console,
                "not everything in the baseline was judged, so it is left as it was");
        } else if (!report_write(*path, results, &error)) {
            code = console_fail(judging->console, &error, EXIT_JUDGE_FAULT);
        }
    }
    return code;
}

typedef struct WatchCommand {
    WatchState watch;
    size_t rounds;
    bool is_rescanning;
    Buffer fault; /* why the suite did not load at the last scan, so that it is printed once */
} WatchCommand;

static void print_if_text(const Judging *judging, const Buffer *text) {
    if (!judging->format->write) {
        console_print(judging->console, buffer_text(text));
    }
}

static void on_retry(void *context, const Run *run) {
    Judging *judging = context;
    Buffer text = {.arena = judging->arena};
    watch_text_add_retry(&judging->report, &text, run);
    print_if_text(judging, &text);
}

static void judge_round(WatchCommand *command, Judging *judging, WatchChanges changes) {
    Arena *arena = judging->arena;
    WatchObserver observer = {judging_start(judging), on_retry};
    EngineOptions options = judging_engine_options(judging);
    Buffer heading = {.arena = arena};
    if (command->rounds++) {
        watch_text_add_heading(&judging->report, &heading, time(NULL), changes.to_rerun,
                               changes.gone);
    }
    print_if_text(judging, &heading);

    Results round = watch_judge(arena, &command->watch, &judging->suite, &judging->targets,
                                &options, &observer);
    Results all = watch_results(arena, &command->watch, &round);
    finish_judging(judging, &all, &round);

    Buffer status = {.arena = arena};
    if (!interrupt_signal()) {
        watch_text_add_status(&judging->report, &status, &all);
    }
    print_if_text(judging, &status);
}

static void report_fault(WatchCommand *command, Judging *judging, const Error *error) {
    const char *fault = error_describe(judging->arena, error);
    if (!text_is(buffer_text(&command->fault), fault)) {
        console_print_description(judging->console, fault);
        command->fault.size = 0;
        buffer_add_string(&command->fault, fault);
    }
}

/* If a file was saved during a scan, the scan may have seen only part of the change. It is
 * repeated, but only once, since a log file may never go quiet. */
static bool must_rescan(WatchCommand *command) {
    command->is_rescanning =
        !command->is_rescanning && folder_watch_has_event(&command->watch.folders);
    return command->is_rescanning;
}

/* Returns false if the command line is wrong. An error in a file is not fatal, since a save can fix
 * it. */
static bool scan_and_judge(WatchCommand *command, const Judging *model) {
    SCOPED_ARENA(arena);
    Judging judging = *model;
    judging.arena = &arena;
    judging.targets = (Targets){0};
    judging.start_us = clock_now_us();
    Error error = {.arena = &arena};
    bool is_selected =
        select_targets(&arena, judging.options, &judging.suite, &judging.targets, &error);
    Overrides overrides = judging_engine_options(&judging).overrides;
    WatchChanges changes = watch_scan(&command->watch, &judging.suite,
                                      is_selected ? &judging.targets : NULL, &overrides);
    if (must_rescan(command)) {
        return true;
    }
    if (!is_selected) {
        report_fault(command, &judging, &error);
        return command->rounds || error.place;
    }
    if (changes.to_rerun || changes.gone || command->rounds == 0 || command->fault.size) {
        judge_round(command, &judging, changes);
    }
    command->fault.size = 0;
    return true;
}

/* Each round starts from a copy of `model`. Only an interrupt, lost output or bad usage ends it. */
static ExitCode watch_and_judge(const Judging *model) {
    WatchCommand command = {.fault = {.arena = model->arena}};
    bool is_usage_valid = true;
    interrupt_catch();
    while (!interrupt_signal() && (is_usage_valid = scan_and_judge(&command, model)) &&
           !model->console->write_errno) {
        watch_wait(&command.watch);
    }
    watch_close(&command.watch);
    return is_usage_valid ? EXIT_ALL_WELL : EXIT_BAD_INPUT;
}

/* The reports are checked even if the selection failed, because they are still written. */
static bool prepare(Judging *judging, Error *error) {
    const Options *options = judging->options;
    if (options->shard && options->watch) {
        return error_set(error, "--shard and --watch do not go together; give one of them");
    }
    Strings named = {0};
    STRINGS_ADD(judging->arena, &named, options->cases_path);
    FOR_EACH(word, &options->words) {
        STRINGS_ADD(judging->arena, &named, path_is_file(*word) ? *word : NULL);
    }
    return shard_parse(options->shard, &judging->shard, error) &&
           reports_check_paths(options, error) &&
           reports_spare_inputs(options, &judging->suite, &judging->targets, &named, error) &&
           (!options->baseline || read_baseline(judging, error));
}

static Results judge_targets(Judging *judging) {
    EngineOptions options = judging_engine_options(judging);
    Observer observer = judging_start(judging);
    if (judging->options->shard) {
        return judge_shard(judging, &options, &observer);
    }
    interrupt_catch();
    return engine_run(judging->arena, &judging->suite, &judging->targets, &options, &observer);
}

ExitCode command_run(Arena *arena, Console *console, const Options *options) {
    Judging judging = judging_of(arena, console, options);
    Error selection_error = {.arena = arena};
    bool is_selected =
        select_targets(arena, options, &judging.suite, &judging.targets, &selection_error);
    Error error = {.arena = arena};
    if (!prepare(&judging, &error)) {
        return refuse_in_format(console, judging.format, &error);
    }
    if (options->watch) {
        return watch_and_judge(&judging);
    }
    Results results = {0};
    if (is_selected) {
        results = judge_targets(&judging);
    } else {
        add_error(&judging, &results, NULL, &selection_error);
    }
    return finish_judging(&judging, &results, &results);
}
