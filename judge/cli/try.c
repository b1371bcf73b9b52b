/* `judge try` works out which words name the problem and the solver, and hands the others to
 * probe/try/ as the input. */
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "base/unicode.h"
#include "cli/options.h"
#include "cli/selection.h"
#include "probe/try/try_run.h"
#include "process/interrupt.h"
#include "report/terminal/try_text.h"
#include "suite/operands.h"

typedef struct TryCommand {
    Arena *arena;
    const Options *options;
    Suite suite;
    Target target;
    SourceFile against;
    Strings arguments;
    Error *error;
} TryCommand;

static bool read_operands(TryCommand *command, size_t count, Operands *operands) {
    Strings words = {command->options->words.items, count};
    return operands_read(command->arena, &command->suite, &words, operands, command->error);
}

static bool ask_for_file(const TryCommand *command, const char *id) {
    Arena *arena = command->arena;
    SourceFiles own = suite_target(arena, &command->suite, id).solvers;
    Strings line = STRINGS_OF(arena, "judge", "try", id, own.count ? own.items[0].name : "FILE");
    return error_set(command->error, "name the file to try after the problem, as in `%s ...`",
                     shell_join(arena, &line));
}

static bool select_solver(TryCommand *command) {
    Arena *arena = command->arena;
    const Strings *words = &command->options->words;
    Operands operands;
    if (words->count == 0) {
        return error_set(command->error,
                         "name a file and its arguments, as in `judge try a.py nums=[1,2] k=3`");
    }
    if (!suite_find(arena, &command->suite, command->error) ||
        !read_operands(command, 1, &operands)) {
        return false;
    }
    size_t count = operands.ids.count + 1;
    if (operands.ids.count && (words->count == 1 || !path_extension(words->items[1])[0] ||
                               text_find(text_of(words->items[1]), "="))) {
        return ask_for_file(command, operands.ids.items[0]);
    }
    if (!read_operands(command, count, &operands)) {
        return false;
    }
    if (operands.files.count != 1) {
        return error_set(command->error, "%s is not one solver's file", words->items[count - 1]);
    }
    command->arguments = (Strings){words->items + count, words->count - count};
    FileOperand typed = operands.files.items[0];
    const char *id = operands.ids.count ? operands.ids.items[0] : typed.id;
    typed.file.is_guest = !id || !text_is(text_of(typed.id), id);
    typed.file.name = typed.file.is_guest ? typed.file.name : typed.suite_name;
    command->target = (Target){.id = id ? id : path_stem(arena, typed.file.path), .is_loose = !id};
    LIST_PUSH(arena, &command->target.solvers, typed.file);
    return true;
}

static bool check_flags(const TryCommand *command) {
    const Options *options = command->options;
    if (options->expect && options->against) {
        return error_set(command->error, "--expect and --against both give the answer; give one");
    }
    if (options->save && command->target.is_loose) {
        return error_set(command->error,
                         "--save needs a problem to keep the case in, and %s belongs to none: name "
                         "one first, as in `judge try ID FILE ...`; `judge new ID` starts one",
                         command->target.solvers.items[0].name);
    }
    if (options->save && (options->signature || options->mode)) {
        return error_set(command->error,
                         "a case that is saved under %s may not fit the problem: set that key in "
                         "its problem.json instead",
                         options->signature ? "--signature" : "--mode");
    }
    return true;
}

static bool read_input(void *context, Arena *arena, Text *input, Error *error) {
    if (isatty(STDIN_FILENO)) {
        console_print_note(context, "type the input, and end it with Ctrl-D");
    }
    Buffer bytes = {.arena = arena};
    if (!fd_read(STDIN_FILENO, &bytes)) {
        return error_from_errno(error, "cannot read standard input");
    }
    *input = (Text){buffer_string(&bytes), bytes.size};
    return true;
}

static void on_warning(void *context, const char *message) {
    console_print_warning(context, message);
}

static ExitCode try_solver(TryCommand *command, Console *console, TryResult *result) {
    const Options *options = command->options;
    if (!select_solver(command) || !check_flags(command) ||
        !select_against(command->arena, options, &command->suite, command->target.id,
                        &command->against, command->error)) {
        result->error =
            text_printable(command->arena, text_of(error_describe(command->arena, command->error)));
        return EXIT_BAD_INPUT;
    }
    TryOptions attempt = {
        .suite = &command->suite,
        .target = &command->target,
        .engine = engine_options(options),
        .arguments = command->arguments,
        .expected = options->expect,
        .against = command->against.path ? &command->against : NULL,
        .saves = options->save,
        .read_input = read_input,
        .is_typed_live = isatty(STDIN_FILENO),
        .on_warning = on_warning,
        .context = console,
    };
    return try_run(command->arena, &attempt, result);
}

ExitCode command_try(Arena *arena, Console *console, const Options *options) {
    TryCommand command = {arena, options, .error = &(Error){.arena = arena}};
    TryResult result = {0};
    ExitCode code = try_solver(&command, console, &result);
    if (interrupt_signal()) {
        return code;
    }
    Buffer text = {.arena = arena};
    if (options_want_json(options)) {
        try_result_write_json(&text, &result);
    } else if (result.outcome || result.message) {
        TextReport report = options_text_report(console, options);
        try_text_write(&report, &text, &result);
    }
    console_print(console, buffer_text(&text));
    if (result.error) {
        console_print_description(console, result.error);
    }
    return code;
}
