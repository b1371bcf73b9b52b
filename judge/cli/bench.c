/* `judge bench` builds a problem's solvers, benchmarks them together, and prints the results. */
#include "cli/options.h"
#include "cli/selection.h"
#include "probe/bench/timing.h"
#include "process/interrupt.h"
#include "report/terminal/bench_text.h"

typedef struct BenchCommand {
    Console *console;
    Session session;
    InputSource source;
    Benchmark benchmark;
    BenchResults results;
    ExitCode code;
} BenchCommand;

static void give_up(BenchCommand *command, CommandFailure failure) {
    command->results.error = failure.message;
    command->code = exit_code_worse(command->code, failure.code);
    console_print_description(command->console, failure.message);
}

static void show_size(void *context, size_t size) {
    const BenchCommand *command = context;
    console_show_progress(command->console, "timing at size %zu", size);
}

static void add_solver(BenchCommand *command, const SourceFile *file) {
    Arena *arena = command->benchmark.arena;
    console_show_progress(command->console, "building %s", file->name);
    Task *task = session_add(&command->session, file, false);
    if (!task_failure(task)) {
        benchmark_add(&command->benchmark, task);
        return;
    }
    BenchRun unbuilt = {
        .solver = file->name,
        .language = file->language->name,
        .verdict = task->error.message ? VERDICT_CE : task->run.verdict,
        .message = task_failure(task),
        .is_unsure = task->run.verdict == VERDICT_UNSURE,
    };
    LIST_PUSH(arena, &command->results.runs, unbuilt);
}

static bool open_source(BenchCommand *command) {
    const Benchmark *benchmark = &command->benchmark;
    InputSource *source = &command->source;
    CommandFailure failure;
    if (!input_source_open(source, &command->session,
                           benchmark->solvers.count ? benchmark->solvers.items[0].task : NULL,
                           &failure)) {
        give_up(command, failure);
        return false;
    }
    if (source->obstacle && benchmark->solvers.count) {
        give_up(command, (CommandFailure){EXIT_BAD_INPUT, source->obstacle});
        return false;
    }
    strings_add_all(benchmark->arena, &command->results.notes, &source->notes);
    return true;
}

/* A solver that is too slow is a result of the benchmark, and does not make it fail. */
static ExitCode code_of(const BenchRun *run) {
    if (run->is_unsure && run->verdict != VERDICT_JE) {
        return EXIT_UNSURE;
    }
    return run->verdict == VERDICT_TLE ? EXIT_ALL_WELL : verdict_exit_code(run->verdict);
}

static void time_all(BenchCommand *command, const Target *target) {
    Benchmark *benchmark = &command->benchmark;
    BenchResults *results = &command->results;
    FOR_EACH(file, &target->solvers) {
        add_solver(command, file);
    }
    if (interrupt_signal() || !open_source(command)) {
        return;
    }
    benchmark_run(benchmark);
    benchmark_run_worst_kinds(benchmark);
    benchmark_summarize(benchmark, results);
    STRINGS_ADD(benchmark->arena, &results->notes, benchmark->stop);
    STRINGS_ADD(benchmark->arena, &results->notes, session_warning(&command->session));
    command->code = benchmark->is_broken ? EXIT_JUDGE_FAULT : EXIT_ALL_WELL;
    FOR_EACH(run, &results->runs) {
        command->code = exit_code_worse(command->code, code_of(run));
    }
}

static void print_results(BenchCommand *command, const Options *options) {
    BenchResults *results = &command->results;
    Buffer text = {.arena = command->benchmark.arena};
    results->was_interrupted = interrupt_signal() != 0;
    FOR_EACH(note, &results->notes) {
        if (options_want_json(options) || !strings_contain(&results->doubts, *note)) {
            console_print_warning(command->console, *note);
        }
    }
    if (options_want_json(options)) {
        bench_results_write_json(&text, results);
    } else if (!results->error && results->time_limit_ms) {
        bench_text_write(&text, &command->console->out, results);
    }
    console_print(command->console, buffer_text(&text));
}

ExitCode command_bench(Arena *arena, Console *console, const Options *options) {
    BenchCommand command = {.console = console};
    command.benchmark = (Benchmark){
        .arena = arena,
        .session = &command.session,
        .source = &command.source,
        .on_size = show_size,
        .context = &command,
    };
    Suite suite;
    Target target;
    Error error = {.arena = arena};
    if (!select_one_target(arena, options, &suite, &target, &error)) {
        give_up(&command, (CommandFailure){EXIT_BAD_INPUT, error_describe(arena, &error)});
        print_results(&command, options);
        return command.code;
    }
    interrupt_catch();
    command.results.problem = target.id;
    EngineOptions engine = engine_options(options);
    CommandFailure failure;
    if (session_open(&command.session, &suite, &target, &engine, &failure)) {
        time_all(&command, &target);
    } else {
        give_up(&command, failure);
    }
    print_results(&command, options);
    benchmark_close(&command.benchmark);
    session_close(&command.session);
    return command.code;
}
