/* `judge check` prints each problem's result as soon as it has been checked. */
#include "probe/check/check_problems.h"

#include "base/clock.h"
#include "base/path.h"
#include "cli/run.h"
#include "cli/selection.h"
#include "process/interrupt.h"
#include "report/terminal/check_text.h"

static void on_checked(void *context, const CheckedProblem *checked) {
    Judging *judging = context;
    SCOPED_ARENA(scratch);
    Buffer text = {.arena = &scratch};
    if (!judging->format->write) {
        check_text_add_problem(&judging->report, &text, checked);
    }
    console_print(judging->console, buffer_text(&text));
}

static bool select_problems(Judging *judging, Error *error) {
    const Options *options = judging->options;
    if (!select_targets(judging->arena, options, &judging->suite, &judging->targets, error)) {
        return false;
    }
    FOR_EACH(word, &options->words) {
        bool is_id = LIST_ANY(target, &judging->targets, text_is(text_of(*word), target->id));
        if (!is_id && path_is_file(*word)) {
            return error_set(error, "%s is a file, but `judge check` takes whole problems: name %s",
                             *word, judging->targets.items[0].id);
        }
    }
    return judging->targets.count ||
           error_set(error, "%s",
                     explain_no_runs(judging->arena, options, &judging->suite, &judging->targets));
}

static CheckResults check_selection(Judging *judging) {
    Arena *arena = judging->arena;
    Error error = {.arena = arena};
    if (!select_problems(judging, &error)) {
        CheckResults results = {0};
        LIST_PUSH(arena, &results.errors, {NULL, error_describe(arena, &error)});
        console_print_error(judging->console, &error);
        return results;
    }
    FOR_EACH(target, &judging->targets) {
        suite_note_unjudged_wrong(arena, &judging->suite, target);
    }
    EngineOptions options = judging_engine_options(judging);
    CheckObserver observer = {judging_start(judging), on_checked};
    FOR_EACH(target, &judging->targets) {
        text_report_expect(&judging->report, target->id, "");
    }
    interrupt_catch();
    return check_problems(arena, &judging->suite, &judging->targets, &options, &observer);
}

ExitCode command_check(Arena *arena, Console *console, const Options *options) {
    Judging judging = judging_of(arena, console, options);
    CheckResults results = check_selection(&judging);
    Buffer ending = {.arena = arena};
    if (judging.format->write) {
        check_results_write_json(&ending, &results);
    } else if (results.problems.count || results.was_interrupted) {
        double elapsed_s = clock_seconds_since(judging.start_us);
        check_text_add_summary(&judging.report, &ending, &results, elapsed_s);
    }
    console_print(console, buffer_text(&ending));
    return check_results_exit_code(&results);
}
