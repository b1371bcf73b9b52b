/* `judge import` reads each source in turn, saves its problems, and prints what it wrote. A source
 * that fails does not stop the others. With --listen the sources come from Competitive Companion,
 * which posts a batch of problems for each click. */
#include <string.h>
#include <unistd.h>

#include "base/path.h"
#include "cli/commands.h"
#include "cli/rerun.h"
#include "import/draft/draft_names.h"
#include "import/draft/draft_save.h"
#include "import/import_sources.h"
#include "import/listener.h"
#include "process/interrupt.h"
#include "suite/layout.h"
#include "value/json.h"
#include "value/number.h"

enum {
    ARCHIVE_DEPTH_LIMIT = 2,
    LARGEST_PORT = 65535,
};

/* What one command has done so far, or under --listen one batch. */
typedef struct Importing {
    Arena *arena;
    Console *console;
    const Options *options;
    Suite suite;
    Strings claimed_ids; /* the ids that it has chosen, whether or not the saves worked */
    Strings saved_ids;
    const char *unsolved_id; /* the first that was saved without a solver, or NULL */
    size_t present_count;    /* of problems that an earlier import had saved */
    size_t failure_count;
    int archive_depth;
    ExitCode code;
} Importing;

static void report_failure(Importing *importing, const Error *error, ExitCode code) {
    console_print_error(importing->console, error);
    importing->failure_count++;
    importing->code = code > importing->code ? code : importing->code;
}

/* Returns an id that this command has not used yet. Two sources may have the same title. */
static const char *claim_id(Importing *importing, Arena *arena, const ImportSource *source,
                            Draft *draft) {
    const char *wanted = draft_id(draft, source->name, importing->options->id);
    const char *id = wanted;
    for (size_t copy = 2; strings_contain(&importing->claimed_ids, id); copy++) {
        id = string_printf(arena, "%s-%zu", wanted, copy);
    }
    if (id != wanted) {
        draft_note(draft, "an earlier source has the id %s", wanted);
    }
    id = string_copy(importing->arena, id);
    LIST_PUSH(importing->arena, &importing->claimed_ids, id);
    return id;
}

static void print_saved(const Importing *importing, const char *id, const char *origin,
                        const SavedProblem *saved) {
    SCOPED_ARENA(scratch);
    const Terminal *terminal = &importing->console->out;
    Buffer text = {.arena = &scratch};
    terminal_add(terminal, &text, STYLE_GOOD, "imported");
    buffer_printf(&text, " %s: %s", id,
                  saved->has_tests ? "its tests"
                                   : counted_noun(&scratch, saved->case_count, "case"));
    if (saved->solver_count) {
        buffer_printf(&text, " and %s", counted_noun(&scratch, saved->solver_count, "solver"));
    }
    buffer_printf(&text, ", from %s\n", printable_line(&scratch, origin));
    FOR_EACH(path, &saved->paths) {
        const char *whole = path_join(&scratch, importing->suite.root, *path);
        buffer_printf(&text, "  wrote %s%s\n",
                      printable_line(&scratch, path_from_here(&scratch, whole)),
                      path_is_folder(whole) ? "/" : "");
    }
    console_add_notes(terminal, &text, "  note: ", &saved->notes);
    console_print(importing->console, buffer_text(&text));
}

static const char *shown_name(const ImportSource *source) {
    return source->document ? source->document->name : source->name;
}

static void save(Importing *importing, const ImportSource *source, const char *kind, Draft draft,
                 Arena *arena) {
    const char *id = claim_id(importing, arena, source, &draft);
    const char *name = shown_name(source);
    if (source->solver) {
        const char *file = safe_file_name(arena, path_name(source->solver));
        draft_add_copy(&draft, file, source->solver);
    }
    Error error = {.arena = arena};
    SavedProblem saved;
    if (draft.time_rule.multiplier && draft.time_rule.solvers.count) {
        console_show_progress(importing->console, "%s: timing its accepted submissions", id);
    }
    DraftOutcome end = draft_save(arena, &importing->suite, id, &draft, &saved, &error);
    /* Sites repeat their titles, and --listen takes no --id, so try the next free id. */
    while (saved.is_id_taken && importing->options->listen) {
        error = (Error){.arena = arena};
        id = claim_id(importing, arena, source, &draft);
        end = draft_save(arena, &importing->suite, id, &draft, &saved, &error);
    }
    if (end == DRAFT_PRESENT) {
        console_print(importing->console,
                      text_of(string_printf(arena, "kept %s: it is imported already\n", id)));
        importing->present_count++;
        return;
    }
    if (end != DRAFT_SAVED) {
        error.place = error.place ? error.place : name;
        report_failure(importing, &error, end == DRAFT_REFUSED ? EXIT_BAD_INPUT : EXIT_JUDGE_FAULT);
        return;
    }
    LIST_PUSH(importing->arena, &importing->saved_ids, id);
    if (!saved.solver_count && !importing->unsolved_id) {
        importing->unsolved_id = id;
    }
    print_saved(importing, id, string_printf(arena, "%s (%s)", kind, name), &saved);
}

/* Reads one source, saves its problems, and prints what was made or what went wrong. */
static void import_one(Importing *importing, ImportSource source) {
    SCOPED_ARENA(scratch);
    Error error = {.arena = &scratch};
    Drafts drafts = {0};
    source.solver = importing->options->solver;
    const Importer *importer = importer_for(&source);
    if (!importer) {
        error_set(&error, "%s",
                  source.folder ? "there is nothing to import in it: no problem.yaml, NAME.in, "
                                  "canonical-data.json, .prob file or statement"
                                : "this JSON is not from Competitive Companion, CPH or Exercism. A "
                                  "file of cases needs no import: put it in " CASES_FOLDER "/");
    }
    bool is_read = importer && importer->read(&scratch, &source, &drafts, &error);
    for (size_t i = 0; is_read && i < drafts.count; i++) {
        save(importing, &source, importer->kind, drafts.items[i], &scratch);
    }
    if (!is_read) {
        error.place = error.place ? error.place : shown_name(&source);
        report_failure(importing, &error, EXIT_BAD_INPUT);
    }
}

/* Prints how many problems were saved, and the command to type next. */
static void print_summary(const Importing *importing) {
    const Strings *ids = &importing->saved_ids;
    if (!ids->count) {
        return;
    }
    SCOPED_ARENA(scratch);
    Buffer text = {.arena = &scratch};
    buffer_add_char(&text, '\n');
    if (ids->count > 1 || importing->failure_count) {
        buffer_printf(&text, "%s imported", counted_noun(&scratch, ids->count, "problem"));
        if (importing->failure_count) {
            buffer_printf(&text, ", %zu failed", importing->failure_count);
        }
        buffer_add_char(&text, '\n');
    }
    const char *unsolved = importing->unsolved_id;
    Strings operands = {0};
    STRINGS_ADD(&scratch, &operands, unsolved || ids->count > 1 ? unsolved : ids->items[0]);
    buffer_printf(&text, "next: %s\n",
                  rerun_command_line(&scratch, importing->options, unsolved ? "new" : "run",
                                     &operands, &(Strings){0}));
    console_print(importing->console, buffer_text(&text));
}

static bool check_is_local(const char *path, Error *error) {
    Text start = text_of(path);
    bool is_address = text_is_any_case(text_head(start, strlen("http://")), "http://") ||
                      text_is_any_case(text_head(start, strlen("https://")), "https://") ||
                      text_starts_with(start, "www.");
    return !is_address || path_exists(path) ||
           error_in_file(error, path,
                         "judge works offline, and fetches no page. Copy the statement and paste "
                         "it into `judge import -`, or save the page and import that file. For "
                         "Competitive Companion, run `judge import --listen`");
}

static void import_path(Importing *importing, const char *path, const char *name) {
    SCOPED_ARENA(scratch);
    Error error = {.arena = &scratch};
    ImportSource source;
    if (strcmp(path, "-") == 0 && isatty(STDIN_FILENO)) {
        console_print(importing->console, text_of("Paste the statement, then press Ctrl-D.\n"));
    }
    if (check_is_local(path, &error) && import_source_open(&scratch, path, name, &source, &error)) {
        import_one(importing, source);
    } else {
        report_failure(importing, &error, EXIT_BAD_INPUT);
    }
}

static bool check_one_source(const Options *options, size_t count, Error *error) {
    if (count <= 1 || (!options->id && !options->solver)) {
        return true;
    }
    return error_set(error, "%s is for one source, but there are %zu",
                     options->id ? "--id" : "--solver", count);
}

/* Finds the sources at `path`, which messages call `name`, and warns of what is skipped. */
static Strings find_sources(const Importing *importing, Arena *arena, const char *path,
                            const char *name) {
    Strings left_out;
    Strings sources = import_sources_find(arena, path, &left_out);
    FOR_EACH(file, &left_out) {
        const char *below = path_below(path, *file);
        *file = below ? below : *file;
    }
    if (left_out.count) {
        const char *warning = string_printf(
            arena,
            "in %s, links and texts beside other sources are left out, unless you name them: %s",
            name, strings_join(arena, &left_out, ", "));
        console_print_warning(importing->console, printable_line(arena, warning));
    }
    return sources;
}

static void import_file_or_archive(Importing *importing, const char *path, const char *name);

static void import_unpacked(Importing *importing, Arena *arena, const char *archive,
                            const char *folder) {
    Strings sources = find_sources(importing, arena, folder, archive);
    Error error = {.arena = arena};
    if (!check_one_source(importing->options, sources.count, &error)) {
        report_failure(importing, &error, EXIT_BAD_INPUT);
        return;
    }
    for (size_t i = 0; i < sources.count && !interrupt_signal(); i++) {
        const char *below = path_below(folder, sources.items[i]);
        import_file_or_archive(importing, sources.items[i],
                               below[0] ? path_join(arena, archive, below) : archive);
    }
}

/* A contest's archive may hold an archive for each problem. Deeper nesting is refused. */
static void import_archive(Importing *importing, const char *path, const char *name) {
    SCOPED_ARENA(scratch);
    Error error = {.arena = &scratch};
    Strings warnings = {0};
    const char *folder = NULL;
    interrupt_catch();
    if (++importing->archive_depth > ARCHIVE_DEPTH_LIMIT) {
        error_set(&error, "it is nested inside too many archives: unpack the outer one first");
    } else {
        folder = import_unpack(&scratch, path, &warnings, &error);
    }
    FOR_EACH(warning, &warnings) {
        console_print_warning(importing->console, *warning);
    }
    if (folder) {
        import_unpacked(importing, &scratch, name, folder);
        import_remove_unpacked(folder);
    } else {
        error.place = name;
        report_failure(importing, &error, EXIT_BAD_INPUT);
    }
    importing->archive_depth--;
}

static void import_file_or_archive(Importing *importing, const char *path, const char *name) {
    if (import_is_archive(path)) {
        import_archive(importing, path, name);
    } else {
        import_path(importing, path, name);
    }
}

static bool check_options(const Options *options, Error *error) {
    const char *solver = options->solver;
    if (!options->words.count) {
        return error_set(error, "name what to import: a file, a folder, or - for standard input");
    }
    if (solver && !path_is_file(solver)) {
        return error_in_file(error, solver, "--solver needs a file, and there is none here");
    }
    if (solver && !language_of_file(solver)) {
        return error_in_file(error, solver, "a solver's name must end in one of %s",
                             layout_extensions(error->arena));
    }
    return !options->id || draft_check_id(options->id, error);
}

/* The state of --listen between requests. */
typedef struct Listening {
    Importing *importing;
    const char *batch_id;
    int64_t received_count;   /* of that batch */
    Strings printed_refusals; /* each reason is printed once, since a page could send any number of
                                 requests */
} Listening;

static void end_batch(Listening *listening) {
    Importing *old = listening->importing;
    print_summary(old);
    *old = (Importing){old->arena, old->console, old->options, old->suite, .code = old->code};
    listening->received_count = 0;
}

/* Imports one posted problem, and prints the summary when its batch is complete. */
static bool take_problem(Listening *listening, const ImportSource *source) {
    Importing *importing = listening->importing;
    Text batch = json_member(source->object, "batch");
    const char *id = json_member_string(importing->arena, batch, "id");
    if (!text_equal(text_of(id), text_of(listening->batch_id))) {
        end_batch(listening);
    }
    listening->batch_id = id;
    size_t failures_before = importing->failure_count;
    import_one(importing, *source);
    bool is_saved = importing->failure_count == failures_before;
    int64_t size = 1;
    if (number_is_decimal(json_member(batch, "size"))) {
        number_to_integer(json_member(batch, "size"), &size);
    }
    if (++listening->received_count >= size) {
        end_batch(listening);
    }
    return is_saved;
}

static void on_refusal(void *context, const char *reason) {
    Listening *listening = context;
    Importing *importing = listening->importing;
    if (!strings_contain(&listening->printed_refusals, reason)) {
        LIST_PUSH(importing->arena, &listening->printed_refusals, reason);
        console_print_warning(importing->console,
                              string_printf(importing->arena, "a request was refused: %s", reason));
    }
}

static bool on_body(void *context, Text body) {
    SCOPED_ARENA(scratch);
    ImportSource source = {0};
    if (import_source_of_text(&scratch, "the browser", body, &source,
                              &(Error){.arena = &scratch}) &&
        companion_importer.recognises(&source)) {
        return take_problem(context, &source);
    }
    on_refusal(context, "its body is not a problem from Competitive Companion");
    return false;
}

static bool choose_port(const Options *options, int *port, Error *error) {
    if (options->id || options->solver) {
        return error_set(error, "--id and --solver are for one source, and --listen takes many");
    }
    Text word = text_of(options->words.count ? options->words.items[0] : NULL);
    int64_t number = LISTENER_DEFAULT_PORT;
    bool is_port = number_is_decimal(word) && number_to_integer(word, &number) && number >= 0 &&
                   number <= LARGEST_PORT;
    *port = (int)number;
    return options->words.count == (is_port ? 1 : 0) ||
           error_set(error, "--listen takes no source, and only a port up to %d may follow it",
                     LARGEST_PORT);
}

static ExitCode import_listen(Importing *importing) {
    Arena *arena = importing->arena;
    Error error = {.arena = arena};
    int port = LISTENER_DEFAULT_PORT;
    Listener listener;
    if (!choose_port(importing->options, &port, &error) ||
        !suite_find_or_start(arena, &importing->suite, &error) ||
        !listener_open(port, &listener, &error)) {
        console_print_error(importing->console, &error);
        return EXIT_BAD_INPUT;
    }
    interrupt_catch();
    const char *greeting = string_printf(
        arena,
        "Listening on 127.0.0.1:%d.%s\nClick Competitive Companion's button on a problem or a "
        "contest. Ctrl-C stops.\n",
        listener.port,
        listener.is_default_port ? "" : " Add that port in the extension's options.");
    console_print(importing->console, text_of(greeting));
    Listening listening = {.importing = importing};
    if (!listener_serve(&listener, (ListenerHandler){on_body, on_refusal, &listening}, &error)) {
        report_failure(importing, &error, EXIT_JUDGE_FAULT);
    }
    end_batch(&listening);
    return importing->code;
}

ExitCode command_import(Arena *arena, Console *console, const Options *options) {
    Importing importing = {.arena = arena, .console = console, .options = options};
    if (options->listen) {
        return import_listen(&importing);
    }
    Error error = {.arena = arena};
    Strings sources = {0};
    FOR_EACH(word, &options->words) {
        Strings found = find_sources(&importing, arena, *word, *word);
        strings_add_all(arena, &sources, &found);
    }
    if (!check_options(options, &error) || !check_one_source(options, sources.count, &error) ||
        !suite_find_or_start(arena, &importing.suite, &error)) {
        console_print_error(console, &error);
        return EXIT_BAD_INPUT;
    }
    for (size_t i = 0; i < sources.count && !interrupt_signal(); i++) {
        import_file_or_archive(&importing, sources.items[i], sources.items[i]);
    }
    if (importing.present_count && !importing.saved_ids.count && !importing.failure_count) {
        error_set(&error, "nothing is new: it all already exists. For a second copy, use --id");
        report_failure(&importing, &error, EXIT_BAD_INPUT);
    }
    print_summary(&importing);
    return importing.code;
}
