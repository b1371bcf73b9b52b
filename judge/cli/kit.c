/* `judge kit` writes the suite that students get. */
#include "kit/kit.h"

#include "base/path.h"
#include "cli/options.h"
#include "process/interrupt.h"
#include "suite/layout.h"

static bool check_place(Arena *arena, const Suite *suite, const char *out, Error *error) {
    const char *place = path_resolve(arena, out);
    const char *below = path_below(suite->root, place);
    bool is_among_problems =
        below && (path_below(PROBLEMS_FOLDER, below) || path_below(CASES_FOLDER, below));
    return (!is_among_problems && !path_below(place, suite->root)) ||
           error_in_file(
               error, out,
               "the kit would be mixed with the suite here: name another folder, as in --out kit");
}

static bool select_problems(Arena *arena, const Options *options, Suite *suite, Targets *targets,
                            Error *error) {
    if (!options->out || !options->out[0]) {
        return error_set(error, "name a folder for the kit, as in `judge kit --out kit`");
    }
    if (!suite_find(arena, suite, error) ||
        !suite_select(arena, suite, &(Selection){.words = options->words}, targets, error)) {
        return false;
    }
    return (targets->count || error_set(error, "the suite has no problems")) &&
           check_place(arena, suite, options->out, error);
}

ExitCode command_kit(Arena *arena, Console *console, const Options *options) {
    Error error = {.arena = arena};
    Suite suite;
    Targets targets = {0};
    if (!select_problems(arena, options, &suite, &targets, &error)) {
        return console_fail(console, &error, EXIT_BAD_INPUT);
    }
    interrupt_catch();
    Kit kit = {arena, .suite = &suite};
    EngineOptions engine = engine_options(options);
    CommandFailure failure = {0};
    bool is_made = kit_make(&kit, &targets, &engine, &failure);
    if (interrupt_signal()) {
        return EXIT_JUDGE_FAULT;
    }
    if (!is_made) {
        console_print_description(console, failure.message);
        return failure.code;
    }
    if (!kit_write(&kit, options->out, &error)) {
        return console_fail(console, &error, EXIT_BAD_INPUT);
    }
    Buffer text = {.arena = arena};
    buffer_printf(&text, "wrote %s/: %s with %s\n",
                  printable_line(arena, path_normal(arena, options->out)),
                  counted_noun(arena, targets.count, "problem"),
                  counted_noun(arena, kit.case_count, "visible case"));
    console_add_notes(&console->out, &text, "  note: ", &kit.notes);
    console_print(console, buffer_text(&text));
    return EXIT_ALL_WELL;
}
