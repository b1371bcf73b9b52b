/* `judge new` writes a problem with a made-up case and a starter file, or only a starter file if
 * the problem exists. */
#include <string.h>

#include "base/file.h"
#include "base/path.h"
#include "cli/new_tool.h"
#include "cli/rerun.h"
#include "import/draft/draft_names.h"
#include "import/draft/draft_save.h"
#include "import/draft/new_problem.h"
#include "suite/layout.h"
#include "suite/settings.h"
#include "suite/signature_key.h"

typedef struct NewCommand {
    Arena *arena;
    const Options *options;
    const char *id;
    Suite suite;
    bool exists;
    Problem problem;
    DraftFile starter;
    Strings written; /* relative to the suite */
    Strings notes;
    Error *error;
} NewCommand;

/* Returns NULL for no --signature, and for several the JSON array that describes a design class. */
static const char *given_signature(Arena *arena, const Strings *signatures) {
    if (signatures->count <= 1) {
        return signatures->count ? signatures->items[0] : NULL;
    }
    return json_of_strings(arena, signatures);
}

static const char *signatures_line(Arena *arena, const Problem *problem) {
    Strings each = signatures_format(arena, &problem->signatures);
    return string_printf(arena, problem->is_design ? "[%s]" : "%s",
                         strings_join(arena, &each, ", "));
}

static bool check_agrees(const NewCommand *command, const char *signature) {
    Problem given = {0};
    if (!signature_flag_read(command->arena, signature, &given, command->error)) {
        return false;
    }
    const char *own = signatures_line(command->arena, &command->problem);
    return strcmp(own, signatures_line(command->arena, &given)) == 0 ||
           error_set(command->error,
                     "%s already has the signature %s: leave --signature out to use it, or change "
                     "it in %s/problem.json",
                     command->id, own, layout_problem_folder(command->arena, command->id));
}

static bool load_existing(NewCommand *command, const char *signature) {
    Arena *arena = command->arena;
    if (!settings_load(arena, &command->suite, command->id, &(Overrides){0}, &command->problem,
                       command->error)) {
        return false;
    }
    if (command->problem.signatures.count) {
        return !signature || check_agrees(command, signature);
    }
    /* The cases are loaded, because they show what a program's starter reads, and a signature must
     * fit them. Without --signature, an error in them is left for `judge run` to report. */
    Overrides overrides = {.signature = signature, .makes_cases = true};
    return problem_load(arena, &command->suite, &(Target){.id = command->id}, &overrides,
                        &command->problem, command->error) ||
           !signature;
}

static bool prepare(NewCommand *command) {
    Arena *arena = command->arena;
    const Options *options = command->options;
    if (options->words.count != 1) {
        return error_set(command->error, "name one problem, as in `judge new two-sum`%s",
                         options->words.count ? "; a signature needs --signature and quotes" : "");
    }
    command->id = options->words.items[0];
    if (!suite_find_or_start(arena, &command->suite, command->error)) {
        return false;
    }
    const char *signature = given_signature(arena, &options->signatures);
    command->exists = layout_has_problem(command->suite.root, command->id);
    bool is_loaded = command->exists ? load_existing(command, signature)
                                     : draft_check_id(command->id, command->error) &&
                                           settings_load(arena, &command->suite, NULL,
                                                         &(Overrides){.signature = signature},
                                                         &command->problem, command->error);
    if (!is_loaded) {
        return false;
    }
    const Language *language = options->language
                                   ? language_named(text_of(options->language))
                                   : new_problem_language(&command->suite, &command->problem);
    return new_problem_starter(arena, &command->problem, language, &command->starter,
                               &command->notes, command->error);
}

static const char *starter_name(const NewCommand *command) {
    return path_join(command->arena, layout_problem_folder(command->arena, command->id),
                     command->starter.path);
}

static const char *shown_path(const NewCommand *command, const char *name) {
    return path_from_here(command->arena, path_join(command->arena, command->suite.root, name));
}

static DraftOutcome add_starter(NewCommand *command) {
    const char *path = shown_path(command, starter_name(command));
    if (path_exists(path) || path_is_link(path)) {
        error_set(command->error,
                  "%s already exists, and nothing is overwritten: rename it to start again, or "
                  "choose another --language",
                  path);
        return DRAFT_REFUSED;
    }
    bool is_written = folder_make(path_folder(command->arena, path), command->error) &&
                      file_write(path, command->starter.content, command->error);
    STRINGS_ADD(command->arena, &command->written, starter_name(command));
    return is_written ? DRAFT_SAVED : DRAFT_UNWRITTEN;
}

static DraftOutcome add_problem(NewCommand *command) {
    Arena *arena = command->arena;
    Draft draft = new_problem_draft(arena, &command->problem);
    LIST_PUSH(arena, &draft.files, command->starter);
    const char *cases = string_printf(arena, CASES_FOLDER "/%s.json", command->id);
    STRINGS_ADD(arena, &command->written,
                path_join(arena, layout_problem_folder(arena, command->id), PROBLEM_FILE), cases,
                starter_name(command));
    LIST_PUSH(arena, &command->notes,
              string_printf(arena, "the case in %s is made up: put real ones in its place",
                            shown_path(command, cases)));
    return draft_save(arena, &command->suite, command->id, &draft, &(SavedProblem){0},
                      command->error);
}

static void print_ending(const NewCommand *command, Console *console) {
    Arena *arena = command->arena;
    Buffer text = {.arena = arena};
    FOR_EACH(name, &command->written) {
        buffer_printf(&text, "wrote %s\n", printable_line(arena, shown_path(command, *name)));
    }
    console_add_notes(&console->out, &text, "note: ", &command->notes);
    Target target = suite_target(arena, &command->suite, command->id);
    Strings operands = {0};
    STRINGS_ADD(arena, &operands,
                target.solvers.count == 1 ? command->id
                                          : shown_path(command, starter_name(command)));
    buffer_printf(&text, "\nnext: %s\n",
                  rerun_command_line(arena, command->options, "run", &operands, &(Strings){0}));
    console_print(console, buffer_text(&text));
}

ExitCode command_new(Arena *arena, Console *console, const Options *options) {
    if (options->tool && options->words.count == 1) {
        return new_tool(arena, console, options);
    }
    Error error = {.arena = arena};
    NewCommand command = {.arena = arena, .options = options, .error = &error};
    DraftOutcome end = DRAFT_REFUSED;
    if (prepare(&command)) {
        end = command.exists ? add_starter(&command) : add_problem(&command);
    }
    if (end != DRAFT_SAVED) {
        return console_fail(console, &error,
                            end == DRAFT_REFUSED ? EXIT_BAD_INPUT : EXIT_JUDGE_FAULT);
    }
    print_ending(&command, console);
    return EXIT_ALL_WELL;
}
