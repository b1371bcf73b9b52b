/* `judge stress`: hunts each solver in turn, and shows its outcome as soon as it has one. */
#include "probe/stress/stress_run.h"

#include <inttypes.h>

#include "base/clock.h"
#include "base/path.h"
#include "cli/flag_values.h"
#include "cli/rerun.h"
#include "cli/selection.h"
#include "probe/stress/differential.h"
#include "probe/stress/save_counterexample.h"
#include "probe/stress/stored_cases.h"
#include "process/interrupt.h"
#include "report/terminal/stress_text.h"
#include "suite/layout.h"
#include "suite/words.h"

enum {
    /* A seed that judge picks is short enough to retype. */
    PICKED_SEEDS = 1000000
};

typedef struct Stressing {
    Arena *arena;
    Console *console;
    const Options *options;
    bool is_json;
    int64_t start_us;

    Suite suite;
    Target target;
    SourceFile against; /* with a NULL path where there is nothing to compare with */
    Session session;
    InputSource source;
    Task *other;
    LIST_OF(Task *) peers; /* with no such file, the first two solvers that pass the cases */
    size_t candidates_tried;
    SourceFiles candidates; /* for peers */

    const SourceFile *current;
    TextReport report;
    StressResults results;
    ExitCode code;
} Stressing;

/* The file may also be named from the problem's folder, as the reference is. */
static bool choose_against(Stressing *stressing, Error *error) {
    Arena *arena = stressing->arena;
    const char *word = stressing->options->against;
    if (!word) {
        return true;
    }
    const char *beside = path_join(arena, layout_problem_folder(arena, stressing->target.id), word);
    if (!path_exists(word) && path_is_file(path_join(arena, stressing->suite.root, beside))) {
        word = beside;
    }
    Catalog catalog = {.arena = arena, .suite = &stressing->suite};
    Words words = {0};
    bool holds_cases = layout_role(word) != ROLE_NONE;
    if (!holds_cases && !words_read(&catalog, &(Strings){&word, 1}, &words, error)) {
        return false;
    }
    if (words.files.count != 1) {
        return error_set(error, "--against takes one solver's file, and \"%s\" is none", word);
    }
    stressing->against = words.files.items[0].file;
    return true;
}

static bool is_the_other(const Stressing *stressing, const SourceFile *file) {
    return stressing->against.path && path_is_same(stressing->against.path, file->path);
}

/* The solver that the others are compared with is hunted only where there are no others. */
static SourceFiles choose_solvers(const Stressing *stressing) {
    SourceFiles solvers = {0};
    FOR_EACH(file, &stressing->target.solvers) {
        if (!is_the_other(stressing, file)) {
            LIST_PUSH(stressing->arena, &solvers, *file);
        }
    }
    return solvers.count ? solvers : stressing->target.solvers;
}

static void give_up(Stressing *stressing, CommandFailure setback) {
    if (!interrupt_signal()) {
        stressing->results.error = string_copy(stressing->arena, setback.message);
        stressing->code = exit_code_worse(stressing->code, setback.code);
        console_print_description(stressing->console, setback.message);
    }
}

static void show_progress(void *context, const StressProgress *progress) {
    const Stressing *stressing = context;
    SCOPED_ARENA(scratch);
    const char *doing = "building";
    if (progress && progress->is_shrinking) {
        doing = string_printf(&scratch, "shrinking %s for",
                              count_of(&scratch, progress->best_bytes, "byte"));
    } else if (progress) {
        doing = string_printf(&scratch, "%zu/%zu inputs for", progress->tried,
                              input_count_of(stressing->options));
    }
    console_show_progress(stressing->console,
                          string_printf(&scratch, "%.1f s  %s %s",
                                        clock_seconds_since(stressing->start_us), doing,
                                        printable_line(&scratch, stressing->current->name)));
}

static Task *build(Stressing *stressing, const SourceFile *file, bool is_trusted) {
    stressing->current = file;
    show_progress(stressing, NULL);
    return session_add(&stressing->session, file, is_trusted);
}

/* A problem with no signature takes its types from the solver that is trusted, if it can. */
static bool open_source(Stressing *stressing, const Task *first) {
    const Task *other = stressing->other;
    bool has_types = other && !task_failure(other) && other->solver.plan.entries.count;
    InputSource *source = &stressing->source;
    CommandFailure setback;
    if (!input_source_open(source, &stressing->session, has_types ? other : first, &setback)) {
        give_up(stressing, setback);
        return false;
    }
    if (source->obstacle) {
        give_up(stressing, (CommandFailure){EXIT_BAD_INPUT, source->obstacle});
        return false;
    }
    stressing->results.notes = source->notes;
    return true;
}

static void save(Stressing *stressing, const Stress *stress, StressRun *run) {
    Error error = {.arena = stressing->arena};
    SaveEnd end = counterexample_save(stressing->arena, stress, run, &error);
    run->was_saved_before = end == SAVE_KNOWN;
    if (end == SAVE_REFUSED) {
        LIST_PUSH(
            stressing->arena, &run->warnings,
            string_printf(stressing->arena, "the counterexample was not saved: %s", error.cause));
    } else if (end == SAVE_FAILED) {
        console_print_error(stressing->console, &error);
        stressing->code = EXIT_JUDGE_FAULT;
    }
}

static const char *same_hunt(Arena *arena, const Stressing *stressing, const SourceFile *file) {
    const Options *options = stressing->options;
    Strings operands = {0};
    STRINGS_ADD(arena, &operands, stressing->target.id, path_from_here(arena, file->path));
    Strings hunt = {0};
    if (options->count) {
        STRINGS_ADD(arena, &hunt, "--count", string_printf(arena, "%d", options->count));
    }
    STRINGS_ADD(arena, &hunt, "--seed", string_printf(arena, "%" PRIu64, stressing->results.seed));
    return command_line(arena, options, "stress", &operands, &hunt);
}

static void show_run(Stressing *stressing, const SourceFile *file, const StressRun *run) {
    SCOPED_ARENA(scratch);
    const char *rerun = same_hunt(&scratch, stressing, file);
    Buffer text = {.arena = &scratch};
    if (!stressing->is_json) {
        stress_text_add_run(&stressing->report, &text, &stressing->results, run, rerun);
    }
    FOR_EACH(warning, &run->warnings) {
        console_print_warning(stressing->console, *warning);
    }
    console_print(stressing->console, buffer_text(&text));
}

/* The problem's own solvers, and then the files that were named. */
static SourceFiles list_candidates(const Stressing *stressing) {
    Arena *arena = stressing->arena;
    Selection selection = {0};
    Targets own = {0};
    SourceFiles candidates = {0};
    STRINGS_ADD(arena, &selection.words, stressing->target.id);
    if (suite_select(arena, &stressing->suite, &selection, &own, &(Error){.arena = arena}) &&
        own.count == 1) {
        candidates = own.items[0].solvers;
    }
    FOR_EACH(file, &stressing->target.solvers) {
        if (file->is_guest) {
            LIST_PUSH(arena, &candidates, *file);
        }
    }
    return candidates;
}

/* The first other solver that gets no case wrong, or NULL. */
static Task *find_peer(Stressing *stressing, const SourceFile *file) {
    FOR_EACH(peer, &stressing->peers) {
        if (!path_is_same((*peer)->file->path, file->path)) {
            return *peer;
        }
    }
    while (stressing->candidates_tried < stressing->candidates.count && !interrupt_signal()) {
        Task *task =
            build(stressing, &stressing->candidates.items[stressing->candidates_tried++], true);
        if (stored_cases_admit_peer(task)) {
            LIST_PUSH(stressing->arena, &stressing->peers, task);
            return find_peer(stressing, file);
        }
    }
    return NULL;
}

static bool needs_peer(const Stressing *stressing, Task *solver) {
    if (stressing->other || task_failure(solver)) {
        return false;
    }
    Runners stand = task_runners(solver);
    bool is_judged_alone = stand_can_judge_alone(&stand);
    runners_close(&stand);
    return !is_judged_alone;
}

static ExitCode code_of(Verdict verdict) {
    if (verdict_is_failure(verdict)) {
        return verdict == VERDICT_JE ? EXIT_JUDGE_FAULT : EXIT_SOLVER_FAILED;
    }
    return verdict == VERDICT_UNSURE ? EXIT_UNSURE : EXIT_ALL_WELL;
}

static void hunt(Stressing *stressing, Task *solver) {
    Task *peer = needs_peer(stressing, solver) ? find_peer(stressing, solver->file) : NULL;
    stressing->current = solver->file;
    Stress stress = {
        .session = &stressing->session,
        .source = &stressing->source,
        .solver = solver,
        .other = peer ? peer : stressing->other,
        .is_other_a_peer = peer != NULL,
        .runs_cases = true,
        .seed = stressing->results.seed,
        .count = input_count_of(stressing->options),
        .on_progress = show_progress,
        .context = stressing,
    };
    StressRun run = stress_run(stressing->arena, &stress);
    if (run.counterexample && stressing->options->save) {
        save(stressing, &stress, &run);
    } else if (run.suspect && stressing->options->save) {
        STRINGS_ADD(stressing->arena, &run.warnings,
                    "nothing was saved: the input is in doubt, so it would make no sound case");
    }
    stressing->code = exit_code_worse(stressing->code, code_of(run.verdict));
    LIST_PUSH(stressing->arena, &stressing->results.runs, run);
    show_run(stressing, solver->file,
             &stressing->results.runs.items[stressing->results.runs.count - 1]);
}

static void hunt_all(Stressing *stressing) {
    if (!stressing->against.path) {
        stressing->against = stressing->session.problem->reference;
    }
    SourceFiles solvers = choose_solvers(stressing);
    FOR_EACH(file, &solvers) {
        text_report_expect(&stressing->report, stressing->target.id, file->name);
    }
    if (stressing->against.path && !is_the_other(stressing, solvers.items)) {
        stressing->other = build(stressing, &stressing->against, true);
    } else {
        stressing->candidates = list_candidates(stressing);
    }
    FOR_EACH(file, &solvers) {
        Task *solver = build(stressing, file, false);
        bool needs_source = !stressing->source.problem && solver->run.verdict != VERDICT_UNSURE;
        if (interrupt_signal() || stressing->console->write_errno ||
            (needs_source && !open_source(stressing, solver))) {
            return;
        }
        hunt(stressing, solver);
    }
    const char *warning = session_warning(&stressing->session);
    if (warning) {
        console_print_warning(stressing->console, warning);
    }
}

static bool was_shown_as_doubt(const Stressing *stressing, const char *note) {
    FOR_EACH(run, &stressing->results.runs) {
        if (strings_contain(&run->doubts, note)) {
            return !stressing->is_json;
        }
    }
    return false;
}

static void print_ending(Stressing *stressing) {
    StressResults *results = &stressing->results;
    Buffer text = {.arena = stressing->arena};
    results->was_interrupted = interrupt_signal() != 0;
    FOR_EACH(note, &results->notes) {
        if (!was_shown_as_doubt(stressing, *note)) {
            console_print_warning(stressing->console, *note);
        }
    }
    if (stressing->is_json) {
        stress_results_write_json(&text, results);
    } else if (!results->error) {
        stress_text_add_summary(&stressing->report, &text, results,
                                clock_seconds_since(stressing->start_us));
    }
    console_print(stressing->console, buffer_text(&text));
}

ExitCode command_stress(Arena *arena, Console *console, const Options *options) {
    Stressing stressing = {
        .arena = arena,
        .console = console,
        .options = options,
        .is_json = wants_json(options),
        .start_us = clock_now_us(),
        .report = {.terminal = console->out, .verbosity = verbosity_of(options)},
        .results.seed = (uint64_t)clock_read_us(CLOCK_REALTIME) % PICKED_SEEDS,
    };
    Error error = {.arena = arena};
    if (!choose_seed(options, &stressing.results.seed, &error) ||
        !select_one_target(arena, options, &stressing.suite, &stressing.target, &error) ||
        !choose_against(&stressing, &error)) {
        give_up(&stressing, (CommandFailure){EXIT_BAD_INPUT, error_describe(arena, &error)});
        print_ending(&stressing);
        return stressing.code;
    }
    interrupt_catch();
    EngineOptions engine = engine_options(options);
    CommandFailure setback;
    if (session_open(&stressing.session, &stressing.suite, &stressing.target, &engine, &setback)) {
        hunt_all(&stressing);
    } else {
        give_up(&stressing, setback);
    }
    print_ending(&stressing);
    session_close(&stressing.session);
    return stressing.code;
}
