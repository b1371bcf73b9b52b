/* `judge generate` finds the problem and its reference, and hands them to probe/generate/. */
#include "base/clock.h"
#include "base/path.h"
#include "cli/options.h"
#include "cli/selection.h"
#include "probe/generate/generate_cases.h"
#include "probe/stress/stored_cases.h"
#include "process/interrupt.h"
#include "report/terminal/generate_text.h"
#include "suite/layout.h"

enum {
    DEFAULT_CASE_COUNT = 50,
    /* Unlike a stress test, it repeats itself by default, so that git sees no change. */
    DEFAULT_SEED = 1,
};

typedef struct GenerateCommand {
    Arena *arena;
    Console *console;
    const Options *options;
    int64_t start_us;
    Suite suite;
    Target target;
    Session session;
    InputSource source;
    GenerateResults results;
    CommandFailure failure;
} GenerateCommand;

static void show_progress(void *context, const char *doing) {
    const GenerateCommand *command = context;
    console_show_progress(command->console, "%.1f s  %s", clock_seconds_since(command->start_us),
                          doing);
}

static bool select_problem(GenerateCommand *command, Error *error) {
    Targets targets;
    if (!options_seed(command->options, &command->results.seed, error) ||
        !select_targets(command->arena, command->options, &command->suite, &targets, error)) {
        return false;
    }
    if (targets.count != 1 || !LIST_ALL(word, &command->options->words, !path_is_file(*word))) {
        return error_set(error, "name one problem, as in `judge generate %s`",
                         targets.count ? targets.items[0].id : "ID");
    }
    command->target = targets.items[0];
    command->results.problem = command->target.id;
    return true;
}

static Task *refuse(GenerateCommand *command, ExitCode code, const char *message) {
    command->failure = (CommandFailure){code, message};
    return NULL;
}

/* Returns NULL unless the problem has a reference that gets its own cases right. */
static Task *build_reference(GenerateCommand *command) {
    Arena *arena = command->arena;
    const Problem *problem = command->session.problem;
    const SourceFiles *solvers = &command->target.solvers;
    if (!problem->reference.path) {
        const char *file =
            path_join(arena, layout_problem_folder(arena, problem->id), PROBLEM_FILE);
        return refuse(
            command, EXIT_BAD_INPUT,
            printable_line(arena, string_printf(arena,
                                                "%s: error: the cases need answers from a solver "
                                                "that is surely right, however slow: "
                                                "name it here, as in \"reference\": \"%s\"",
                                                file,
                                                solvers->count ? path_name(solvers->items[0].name)
                                                               : "slow.py")));
    }
    show_progress(command, "building the reference");
    command->results.reference = problem->reference.name;
    const char *name = printable_line(arena, problem->reference.name);
    Task *reference = session_add(&command->session, &problem->reference, true);
    if (task_cannot_answer(reference)) {
        return refuse(command,
                      reference->run.verdict == VERDICT_UNSURE ? EXIT_UNSURE : EXIT_JUDGE_FAULT,
                      string_printf(arena, "the reference %s cannot be used: %s", name,
                                    task_cannot_answer(reference)));
    }
    CasesOutcome cases = stored_cases_run(arena, reference);
    if (verdict_is_failure(cases.verdict) && !verdict_is_limit(cases.verdict)) {
        return refuse(
            command, verdict_exit_code(cases.verdict),
            string_printf(arena, "the reference %s fails %s; fix it first", name, cases.message));
    }
    return reference;
}

static void generate(GenerateCommand *command) {
    const Options *options = command->options;
    Task *reference = build_reference(command);
    if (!reference ||
        !input_source_open(&command->source, &command->session, reference, &command->failure)) {
        return;
    }
    if (command->source.obstacle) {
        refuse(command, EXIT_BAD_INPUT, command->source.obstacle);
        return;
    }
    GenerateOptions generation = {
        .session = &command->session,
        .source = &command->source,
        .reference = reference,
        .wrong_solvers = suite_wrong_solvers(command->arena, &command->suite, command->target.id),
        .seed = command->results.seed,
        .most_cases = options->count ? (size_t)options->count : DEFAULT_CASE_COUNT,
        .on_progress = show_progress,
        .context = command,
    };
    generate_cases(command->arena, &generation, &command->results, &command->failure);
    STRINGS_ADD(command->arena, &command->results.warnings, session_warning(&command->session));
}

static ExitCode print_ending(GenerateCommand *command) {
    GenerateResults *results = &command->results;
    Buffer text = {.arena = command->arena};
    results->was_interrupted = interrupt_signal() != 0;
    results->error = results->was_interrupted ? NULL : command->failure.message;
    if (results->error) {
        console_print_description(command->console, results->error);
    }
    FOR_EACH(warning, &results->warnings) {
        console_print_warning(command->console, *warning);
    }
    TextReport report = options_text_report(command->console, command->options);
    if (options_want_json(command->options)) {
        generate_results_write_json(&text, results);
    } else if (!results->error) {
        generate_text_add(&report, &text, results, clock_seconds_since(command->start_us));
    }
    console_print(command->console, buffer_text(&text));
    return results->doubts.count && !results->error ? EXIT_UNSURE : command->failure.code;
}

ExitCode command_generate(Arena *arena, Console *console, const Options *options) {
    GenerateCommand command = {arena, console, options, clock_now_us(),
                               .results.seed = DEFAULT_SEED};
    Error error = {.arena = arena};
    if (!select_problem(&command, &error)) {
        refuse(&command, EXIT_BAD_INPUT, error_describe(arena, &error));
        return print_ending(&command);
    }
    interrupt_catch();
    EngineOptions engine = engine_options(options);
    engine.overrides.skips_generated = true;
    if (session_open(&command.session, &command.suite, &command.target, &engine,
                     &command.failure)) {
        generate(&command);
    }
    ExitCode code = print_ending(&command);
    session_close(&command.session);
    return code;
}
