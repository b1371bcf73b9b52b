/* `judge new`: a problem with a starter, or a starter for a problem. */
#include <string.h>

#include "base/file.h"
#include "base/path.h"
#include "cli/import.h"
#include "cli/rerun.h"
#include "import/draft/draft_names.h"
#include "import/draft/draft_save.h"
#include "import/draft/new_problem.h"
#include "suite/layout.h"
#include "suite/settings.h"
#include "suite/signature_key.h"
#include "suite/solvers.h"

typedef struct Start {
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
} Start;

/* Several become the array that a design class is. NULL with none. */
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

static bool check_agrees(const Start *start, const char *signature) {
    Problem given = {0};
    if (!signature_flag_read(start->arena, signature, &given, start->error)) {
        return false;
    }
    const char *own = signatures_line(start->arena, &start->problem);
    return strcmp(own, signatures_line(start->arena, &given)) == 0 ||
           error_set(start->error,
                     "%s already has the signature %s: leave --signature out to use it, or change "
                     "it in %s/problem.json",
                     start->id, own, layout_problem_folder(start->arena, start->id));
}

static bool load_existing(Start *start, const char *signature) {
    Arena *arena = start->arena;
    if (!settings_load(arena, &start->suite, start->id, &(Overrides){0}, &start->problem,
                       start->error)) {
        return false;
    }
    if (start->problem.signatures.count) {
        return !signature || check_agrees(start, signature);
    }
    /* The cases tell a program what it reads, and a signature must fit them. Any other fault in
     * them is for `judge run` to show. */
    Overrides overrides = {.signature = signature, .makes_cases = true};
    return problem_load(arena, &start->suite, &(Target){.id = start->id}, &overrides,
                        &start->problem, start->error) ||
           !signature;
}

static bool prepare(Start *start) {
    Arena *arena = start->arena;
    const Options *options = start->options;
    if (options->words.count != 1) {
        return error_set(start->error, "name one problem, as in `judge new two-sum`%s",
                         options->words.count ? "; a signature needs --signature and quotes" : "");
    }
    start->id = options->words.items[0];
    if (!suite_find_or_start(arena, &start->suite, start->error)) {
        return false;
    }
    const char *signature = given_signature(arena, &options->signatures);
    start->exists = layout_has_problem(start->suite.root, start->id);
    bool is_loaded = start->exists ? load_existing(start, signature)
                                   : draft_check_id(start->id, start->error) &&
                                         settings_load(arena, &start->suite, NULL,
                                                       &(Overrides){.signature = signature},
                                                       &start->problem, start->error);
    if (!is_loaded) {
        return false;
    }
    const Language *language = options->language
                                   ? language_named(text_of(options->language))
                                   : new_problem_language(&start->suite, &start->problem);
    return new_problem_starter(arena, &start->problem, language, &start->starter, &start->notes,
                               start->error);
}

static const char *starter_name(const Start *start) {
    return path_join(start->arena, layout_problem_folder(start->arena, start->id),
                     start->starter.path);
}

static const char *shown_path(const Start *start, const char *name) {
    return path_from_here(start->arena, path_join(start->arena, start->suite.root, name));
}

static DraftOutcome add_starter(Start *start) {
    const char *path = shown_path(start, starter_name(start));
    if (path_exists(path) || path_is_link(path)) {
        error_set(start->error,
                  "%s already exists, and nothing is overwritten: rename it to start again, or "
                  "choose another --language",
                  path);
        return DRAFT_REFUSED;
    }
    bool is_written = folder_make(path_folder(start->arena, path), start->error) &&
                      file_write(path, start->starter.content, start->error);
    STRINGS_ADD(start->arena, &start->written, starter_name(start));
    return is_written ? DRAFT_SAVED : DRAFT_UNWRITTEN;
}

static DraftOutcome add_problem(Start *start) {
    Arena *arena = start->arena;
    Draft draft = new_problem_draft(arena, &start->problem);
    LIST_PUSH(arena, &draft.files, start->starter);
    const char *cases = string_printf(arena, CASES_FOLDER "/%s.json", start->id);
    STRINGS_ADD(arena, &start->written,
                path_join(arena, layout_problem_folder(arena, start->id), PROBLEM_FILE), cases,
                starter_name(start));
    LIST_PUSH(arena, &start->notes,
              string_printf(arena, "the case in %s is made up: put real ones in its place",
                            shown_path(start, cases)));
    return draft_save(arena, &start->suite, start->id, &draft, &(SavedProblem){0}, start->error);
}

static void print_ending(const Start *start, Console *console) {
    Arena *arena = start->arena;
    Buffer text = {.arena = arena};
    FOR_EACH(name, &start->written) {
        buffer_printf(&text, "wrote %s\n", printable_line(arena, shown_path(start, *name)));
    }
    import_add_notes(&console->out, &text, "note: ", &start->notes);
    Target target = catalog_target(&(Catalog){.arena = arena, .suite = &start->suite}, start->id);
    Strings operands = {0};
    STRINGS_ADD(arena, &operands,
                target.solvers.count == 1 ? start->id : shown_path(start, starter_name(start)));
    buffer_printf(&text, "\nnext: %s\n",
                  command_line(arena, start->options, "run", &operands, &(Strings){0}));
    console_print(console, buffer_text(&text));
}

ExitCode command_new(Arena *arena, Console *console, const Options *options) {
    Error error = {.arena = arena};
    Start start = {.arena = arena, .options = options, .error = &error};
    DraftOutcome end = DRAFT_REFUSED;
    if (prepare(&start)) {
        end = start.exists ? add_starter(&start) : add_problem(&start);
    }
    if (end != DRAFT_SAVED) {
        console_print_error(console, &error);
        return end == DRAFT_REFUSED ? EXIT_BAD_INPUT : EXIT_JUDGE_FAULT;
    }
    print_ending(&start, console);
    return EXIT_ALL_WELL;
}
