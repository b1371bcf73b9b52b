/* `judge stress` tests each solver in turn, and prints its outcome as soon as it has one. The
 * expected answers come from the --against file or the reference, or else from a *peer*: another
 * solver that passes the stored cases. */
#include <inttypes.h>

#include "base/clock.h"
#include "base/path.h"
#include "cli/options.h"
#include "cli/rerun.h"
#include "cli/selection.h"
#include "probe/stress/save_counterexample.h"
#include "probe/stress/stored_cases.h"
#include "probe/stress/stress_run.h"
#include "process/interrupt.h"
#include "report/terminal/stress_text.h"

enum {
    /* A seed that judge picks is short enough to retype. */
    PICKED_SEEDS = 1000000
};

typedef struct StressCommand {
    Arena *arena;
    Console *console;
    const Options *options;
    bool is_json;
    int64_t start_us;

    Suite suite;
    Target target;
    SourceFile against; /* its path is NULL if there is neither --against nor a reference */
    Session session;
    InputSource source;
    Task *other;
    LIST_OF(Task *) peers; /* the first two candidates that pass the stored cases */
    size_t candidates_tried;
    SourceFiles candidates; /* the solvers that may become peers */

    const SourceFile *current;
    TextReport report;
    StressResults results;
    ExitCode code;
} StressCommand;

static bool is_the_other(const StressCommand *command, const SourceFile *file) {
    return command->against.path && path_is_same(command->against.path, file->path);
}

/* The solver that the others are compared with is itself tested only if there are no others. */
static SourceFiles choose_solvers(const StressCommand *command) {
    SourceFiles solvers = {0};
    FOR_EACH(file, &command->target.solvers) {
        if (!is_the_other(command, file)) {
            LIST_PUSH(command->arena, &solvers, *file);
        }
    }
    return solvers.count ? solvers : command->target.solvers;
}

static void give_up(StressCommand *command, CommandFailure failure) {
    if (!interrupt_signal()) {
        command->results.error = string_copy(command->arena, failure.message);
        command->code = exit_code_worse(command->code, failure.code);
        console_print_description(command->console, failure.message);
    }
}

static void show_progress(void *context, const StressProgress *progress) {
    const StressCommand *command = context;
    SCOPED_ARENA(scratch);
    const char *doing = "building";
    if (progress && progress->is_shrinking) {
        doing = string_printf(&scratch, "shrinking %s for",
                              counted_noun(&scratch, progress->best_bytes, "byte"));
    } else if (progress) {
        doing = string_printf(&scratch, "%zu/%zu inputs for", progress->tried,
                              options_input_count(command->options));
    }
    console_show_progress(command->console, "%.1f s  %s %s", clock_seconds_since(command->start_us),
                          doing, command->current->name);
}

static Task *build(StressCommand *command, const SourceFile *file, bool is_trusted) {
    command->current = file;
    show_progress(command, NULL);
    return session_add(&command->session, file, is_trusted);
}

/* A problem with no signature takes its types from the solver that is trusted, if it can. */
static bool open_source(StressCommand *command, const Task *first) {
    const Task *other = command->other;
    bool has_types = other && !task_failure(other) && other->solver.plan.entries.count;
    InputSource *source = &command->source;
    CommandFailure failure;
    if (!input_source_open(source, &command->session, has_types ? other : first, &failure)) {
        give_up(command, failure);
        return false;
    }
    if (source->obstacle) {
        give_up(command, (CommandFailure){EXIT_BAD_INPUT, source->obstacle});
        return false;
    }
    command->results.notes = source->notes;
    return true;
}

static void save(StressCommand *command, const StressOptions *stress, StressRun *run) {
    Error error = {.arena = command->arena};
    if (!counterexample_save(command->arena, stress, run, &error)) {
        command->code = console_fail(command->console, &error, EXIT_JUDGE_FAULT);
    }
}

static const char *rerun_line(Arena *arena, const StressCommand *command, const SourceFile *file) {
    const Options *options = command->options;
    Strings operands = {0};
    STRINGS_ADD(arena, &operands, command->target.id, path_from_here(arena, file->path));
    Strings repeat = {0};
    if (options->count) {
        STRINGS_ADD(arena, &repeat, "--count", string_printf(arena, "%d", options->count));
    }
    STRINGS_ADD(arena, &repeat, "--seed", string_printf(arena, "%" PRIu64, command->results.seed));
    return rerun_command_line(arena, options, "stress", &operands, &repeat);
}

static void show_run(StressCommand *command, const SourceFile *file, const StressRun *run) {
    SCOPED_ARENA(scratch);
    const char *rerun = rerun_line(&scratch, command, file);
    Buffer text = {.arena = &scratch};
    if (!command->is_json) {
        stress_text_add_run(&command->report, &text, &command->results, run, rerun);
    }
    FOR_EACH(warning, &run->warnings) {
        console_print_warning(command->console, *warning);
    }
    console_print(command->console, buffer_text(&text));
}

/* The problem's own solvers, and then the files that were named. */
static SourceFiles list_candidates(const StressCommand *command) {
    Arena *arena = command->arena;
    Selection selection = {0};
    Targets own = {0};
    SourceFiles candidates = {0};
    STRINGS_ADD(arena, &selection.words, command->target.id);
    if (suite_select(arena, &command->suite, &selection, &own, &(Error){.arena = arena}) &&
        own.count == 1) {
        candidates = own.items[0].solvers;
    }
    FOR_EACH(file, &command->target.solvers) {
        if (file->is_guest) {
            LIST_PUSH(arena, &candidates, *file);
        }
    }
    return candidates;
}

/* The first other solver that gets no case wrong, or NULL. */
static Task *find_peer(StressCommand *command, const SourceFile *file) {
    FOR_EACH(peer, &command->peers) {
        if (!path_is_same((*peer)->file->path, file->path)) {
            return *peer;
        }
    }
    while (command->candidates_tried < command->candidates.count && !interrupt_signal()) {
        Task *task = build(command, &command->candidates.items[command->candidates_tried++], true);
        if (stored_cases_admit_peer(task)) {
            LIST_PUSH(command->arena, &command->peers, task);
            return find_peer(command, file);
        }
    }
    return NULL;
}

static void stress_one(StressCommand *command, Task *solver) {
    bool needs_peer = !command->other && !task_failure(solver) && !task_is_judged_alone(solver);
    Task *peer = needs_peer ? find_peer(command, solver->file) : NULL;
    command->current = solver->file;
    StressOptions stress = {
        .session = &command->session,
        .source = &command->source,
        .solver = solver,
        .other = peer ? peer : command->other,
        .is_other_a_peer = peer != NULL,
        .runs_cases = true,
        .seed = command->results.seed,
        .count = options_input_count(command->options),
        .on_progress = show_progress,
        .context = command,
    };
    StressRun run = stress_run(command->arena, &stress);
    if (run.counterexample && command->options->save) {
        save(command, &stress, &run);
    } else if (run.suspect && command->options->save) {
        STRINGS_ADD(command->arena, &run.warnings,
                    "nothing was saved: the input is in doubt, so it would make no sound case");
    }
    command->code = exit_code_worse(command->code, verdict_exit_code(run.verdict));
    LIST_PUSH(command->arena, &command->results.runs, run);
    show_run(command, solver->file, &command->results.runs.items[command->results.runs.count - 1]);
}

static void stress_all(StressCommand *command) {
    if (!command->against.path) {
        command->against = command->session.problem->reference;
    }
    SourceFiles solvers = choose_solvers(command);
    FOR_EACH(file, &solvers) {
        text_report_expect(&command->report, command->target.id, file->name);
    }
    if (command->against.path && !is_the_other(command, solvers.items)) {
        command->other = build(command, &command->against, true);
    } else {
        command->candidates = list_candidates(command);
    }
    FOR_EACH(file, &solvers) {
        Task *solver = build(command, file, false);
        bool needs_source = !command->source.problem && solver->run.verdict != VERDICT_UNSURE;
        if (interrupt_signal() || command->console->write_errno ||
            (needs_source && !open_source(command, solver))) {
            return;
        }
        stress_one(command, solver);
    }
    const char *warning = session_warning(&command->session);
    if (warning) {
        console_print_warning(command->console, warning);
    }
}

static void print_ending(StressCommand *command) {
    StressResults *results = &command->results;
    Buffer text = {.arena = command->arena};
    results->was_interrupted = interrupt_signal() != 0;
    FOR_EACH(note, &results->notes) {
        /* The text report has already shown the notes that are doubts. */
        if (command->is_json ||
            !LIST_ANY(run, &results->runs, strings_contain(&run->doubts, *note))) {
            console_print_warning(command->console, *note);
        }
    }
    if (command->is_json) {
        stress_results_write_json(&text, results);
    } else if (!results->error) {
        stress_text_add_summary(&command->report, &text, results,
                                clock_seconds_since(command->start_us));
    }
    console_print(command->console, buffer_text(&text));
}

ExitCode command_stress(Arena *arena, Console *console, const Options *options) {
    StressCommand command = {
        .arena = arena,
        .console = console,
        .options = options,
        .is_json = options_want_json(options),
        .start_us = clock_now_us(),
        .report = options_text_report(console, options),
        .results.seed = (uint64_t)clock_read_us(CLOCK_REALTIME) % PICKED_SEEDS,
    };
    Error error = {.arena = arena};
    if (!options_seed(options, &command.results.seed, &error) ||
        !select_one_target(arena, options, &command.suite, &command.target, &error) ||
        !select_against(arena, options, &command.suite, command.target.id, &command.against,
                        &error)) {
        give_up(&command, (CommandFailure){EXIT_BAD_INPUT, error_describe(arena, &error)});
        print_ending(&command);
        return command.code;
    }
    interrupt_catch();
    EngineOptions engine = engine_options(options);
    CommandFailure failure;
    if (session_open(&command.session, &command.suite, &command.target, &engine, &failure)) {
        stress_all(&command);
    } else {
        give_up(&command, failure);
    }
    print_ending(&command);
    session_close(&command.session);
    return command.code;
}
