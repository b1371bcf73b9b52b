/* `judge run --watch` waits for files to change, and reruns the solvers that each change
 * affects. */
#include "base/clock.h"
#include "cli/run.h"
#include "cli/selection.h"
#include "probe/watch/watch_state.h"
#include "process/interrupt.h"
#include "report/terminal/watch_text.h"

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
    judging_finish(judging, &all, &round);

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

ExitCode judging_watch(const Judging *model) {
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
