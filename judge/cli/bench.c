/* `judge bench`: builds a problem's solvers, races them, and shows the outcome. */
#include "probe/bench/bench_summary.h"

#include "cli/flag_values.h"
#include "cli/selection.h"
#include "probe/bench/worst_kind.h"
#include "process/interrupt.h"
#include "report/terminal/bench_text.h"

typedef struct Benching {
    Console *console;
    Session session;
    InputSource source;
    Race race;
    BenchResults results;
    ExitCode code;
} Benching;

static void give_up(Benching *benching, CommandFailure setback) {
    benching->results.error = setback.message;
    benching->code = exit_code_worse(benching->code, setback.code);
    console_print_description(benching->console, setback.message);
}

static void show_size(void *context, size_t size) {
    const Benching *benching = context;
    SCOPED_ARENA(scratch);
    console_show_progress(benching->console, string_printf(&scratch, "timing at size %zu", size));
}

static void enter(Benching *benching, const SourceFile *file) {
    Arena *arena = benching->race.arena;
    console_show_progress(benching->console,
                          string_printf(arena, "building %s", printable_line(arena, file->name)));
    Task *task = session_add(&benching->session, file, false);
    if (!task_failure(task)) {
        race_enter(&benching->race, task);
        return;
    }
    BenchRun unbuilt = {
        .solver = file->name,
        .language = file->language->name,
        .verdict = task->error.message ? VERDICT_CE : task->run.verdict,
        .message = task_failure(task),
        .is_unsure = task->run.verdict == VERDICT_UNSURE,
    };
    LIST_PUSH(arena, &benching->results.runs, unbuilt);
}

static bool open_source(Benching *benching) {
    const Race *race = &benching->race;
    InputSource *source = &benching->source;
    CommandFailure setback;
    if (!input_source_open(source, &benching->session,
                           race->racers.count ? race->racers.items[0].task : NULL, &setback)) {
        give_up(benching, setback);
        return false;
    }
    if (source->obstacle && race->racers.count) {
        give_up(benching, (CommandFailure){EXIT_BAD_INPUT, source->obstacle});
        return false;
    }
    strings_add_all(race->arena, &benching->results.notes, &source->notes);
    return true;
}

/* To be too slow is a finding of the benchmark, and no failure of it. */
static ExitCode code_of(const BenchRun *run) {
    if (run->verdict == VERDICT_JE) {
        return EXIT_JUDGE_FAULT;
    }
    if (run->is_unsure) {
        return EXIT_UNSURE;
    }
    return verdict_is_failure(run->verdict) && run->verdict != VERDICT_TLE ? EXIT_SOLVER_FAILED
                                                                           : EXIT_ALL_WELL;
}

static void race_all(Benching *benching, const Target *target) {
    Race *race = &benching->race;
    BenchResults *results = &benching->results;
    FOR_EACH(file, &target->solvers) {
        enter(benching, file);
    }
    if (interrupt_signal() || !open_source(benching)) {
        return;
    }
    race_run(race);
    race_worst_kinds(race);
    bench_conclude(race, results);
    STRINGS_ADD(race->arena, &results->notes, race->stop);
    STRINGS_ADD(race->arena, &results->notes, session_warning(&benching->session));
    benching->code = race->is_broken ? EXIT_JUDGE_FAULT : EXIT_ALL_WELL;
    FOR_EACH(run, &results->runs) {
        benching->code = exit_code_worse(benching->code, code_of(run));
    }
}

static void print_results(Benching *benching, const Options *options) {
    BenchResults *results = &benching->results;
    Buffer text = {.arena = benching->race.arena};
    results->was_interrupted = interrupt_signal() != 0;
    FOR_EACH(note, &results->notes) {
        if (wants_json(options) || !strings_contain(&results->doubts, *note)) {
            console_print_warning(benching->console, *note);
        }
    }
    if (wants_json(options)) {
        bench_results_write_json(&text, results);
    } else if (!results->error && results->time_limit_ms) {
        bench_text_write(&text, &benching->console->out, results);
    }
    console_print(benching->console, buffer_text(&text));
}

ExitCode command_bench(Arena *arena, Console *console, const Options *options) {
    Benching benching = {.console = console};
    benching.race = (Race){
        .arena = arena,
        .session = &benching.session,
        .source = &benching.source,
        .on_size = show_size,
        .context = &benching,
    };
    Suite suite;
    Target target;
    Error error = {.arena = arena};
    if (!select_one_target(arena, options, &suite, &target, &error)) {
        give_up(&benching, (CommandFailure){EXIT_BAD_INPUT, error_describe(arena, &error)});
        print_results(&benching, options);
        return benching.code;
    }
    interrupt_catch();
    benching.results.problem = target.id;
    EngineOptions engine = engine_options(options);
    CommandFailure setback;
    if (session_open(&benching.session, &suite, &target, &engine, &setback)) {
        race_all(&benching, &target);
    } else {
        give_up(&benching, setback);
    }
    print_results(&benching, options);
    race_close(&benching.race);
    session_close(&benching.session);
    return benching.code;
}
