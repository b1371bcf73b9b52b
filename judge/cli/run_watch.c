/* `judge run --watch`: a round of `judge run` for what each save has reached. */
#include "base/clock.h"
#include "cli/run.h"
#include "cli/selection.h"
#include "probe/watch/watch_state.h"
#include "process/interrupt.h"
#include "report/terminal/watch_text.h"

typedef struct Watching {
    Watch watch;
    size_t rounds;
    bool is_looking_again;
    Buffer fault; /* why the suite did not load at the last look, so that it is said once */
} Watching;

static void print_if_text(const Judging *judging, const Buffer *text) {
    if (!judging->format->write) {
        console_print(judging->console, buffer_text(text));
    }
}

static void on_retry(void *context, const Run *run) {
    Judging *judging = context;
    Buffer text = {.arena = judging->arena};
    text_report_add_retry(&judging->report, &text, run);
    print_if_text(judging, &text);
}

static void judge_round(Watching *watching, Judging *judging, WatchNews news) {
    Arena *arena = judging->arena;
    WatchObserver observer = {judging_start(judging), on_retry};
    EngineOptions options = judging_engine_options(judging);
    Buffer heading = {.arena = arena};
    if (watching->rounds++) {
        text_report_add_round(&judging->report, &heading, time(NULL), news.to_rerun, news.gone);
    }
    print_if_text(judging, &heading);

    Results round = watch_judge(arena, &watching->watch, &judging->suite, &judging->targets,
                                &options, &observer);
    Results all = watch_results(arena, &watching->watch, &round);
    judging_finish(judging, &all, &round);

    Buffer standing = {.arena = arena};
    if (!interrupt_signal()) {
        text_report_add_standing(&judging->report, &standing, &all);
    }
    print_if_text(judging, &standing);
}

static void report_fault(Watching *watching, Judging *judging, const Error *error) {
    const char *fault = error_describe(judging->arena, error);
    if (!text_is(buffer_text(&watching->fault), fault)) {
        console_print_description(judging->console, fault);
        watching->fault.size = 0;
        buffer_add_string(&watching->fault, fault);
    }
}

/* A look that a save cut across saw some files before it and some after. It is taken again, though
 * only once, since a log may never go quiet. */
static bool must_look_again(Watching *watching) {
    watching->is_looking_again =
        !watching->is_looking_again && folder_watch_has_event(&watching->watch.folders);
    return watching->is_looking_again;
}

/* False for a command line that never made sense. A fault in a file can be mended while we wait. */
static bool look_and_judge(Watching *watching, const Judging *model) {
    SCOPED_ARENA(arena);
    Judging judging = *model;
    judging.arena = &arena;
    judging.start_us = clock_now_us();
    Error error = {.arena = &arena};
    bool is_selected =
        select_targets(&arena, judging.options, &judging.suite, &judging.targets, &error);
    Overrides overrides = judging_engine_options(&judging).overrides;
    WatchNews news = watch_look(&watching->watch, &judging.suite,
                                is_selected ? &judging.targets : NULL, &overrides);
    if (must_look_again(watching)) {
        return true;
    }
    if (!is_selected) {
        report_fault(watching, &judging, &error);
        return watching->rounds || error.place;
    }
    if (news.to_rerun || news.gone || watching->rounds == 0 || watching->fault.size) {
        judge_round(watching, &judging, news);
    }
    watching->fault.size = 0;
    return true;
}

ExitCode judging_watch(const Judging *model) {
    Watching watching = {.fault = {.arena = model->arena}};
    bool is_sensible = true;
    interrupt_catch();
    while (!interrupt_signal() && (is_sensible = look_and_judge(&watching, model)) &&
           !model->console->write_errno) {
        watch_wait(&watching.watch);
    }
    watch_close(&watching.watch);
    return is_sensible ? EXIT_ALL_WELL : EXIT_BAD_INPUT;
}
