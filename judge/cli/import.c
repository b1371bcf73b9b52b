/* `judge import`: each source in turn is read, saved and reported. */
#include "cli/import.h"

#include <string.h>
#include <unistd.h>

#include "base/path.h"
#include "cli/rerun.h"
#include "import/draft/draft_names.h"
#include "import/import_sources.h"
#include "import/unpacked.h"
#include "process/interrupt.h"
#include "suite/layout.h"

enum {
    ARCHIVE_DEPTH_LIMIT = 2
};

void import_fail(Importing *importing, const Error *error, ExitCode code) {
    console_print_error(importing->console, error);
    importing->failure_count++;
    importing->code = code > importing->code ? code : importing->code;
}

/* Two sources of one command may have the same title. */
static const char *claim_id(Importing *importing, Arena *arena, const Offer *offer, Draft *draft) {
    const char *wanted = draft_id(arena, draft, offer->name, importing->options->id);
    const char *id = wanted;
    for (size_t copy = 2; strings_contain(&importing->claimed_ids, id); copy++) {
        id = string_printf(arena, "%s-%zu", wanted, copy);
    }
    if (id != wanted) {
        draft_note(arena, draft, "an earlier source has the id %s", wanted);
    }
    id = string_copy(importing->arena, id);
    LIST_PUSH(importing->arena, &importing->claimed_ids, id);
    return id;
}

void import_add_notes(const Terminal *terminal, Buffer *text, const char *label,
                      const Strings *notes) {
    FOR_EACH(note, notes) {
        terminal_add(terminal, text, STYLE_NOTICE, label);
        terminal_add_prose(terminal, text, text_of(printable_line(text->arena, *note)),
                           strlen(label));
    }
}

static void print_saved(const Importing *importing, const char *id, const char *origin,
                        const SavedProblem *saved) {
    SCOPED_ARENA(scratch);
    const Terminal *terminal = &importing->console->out;
    Buffer text = {.arena = &scratch};
    terminal_add(terminal, &text, STYLE_GOOD, "imported");
    buffer_printf(&text, " %s: %s", id, count_of(&scratch, saved->case_count, "case"));
    if (saved->solver_count) {
        buffer_printf(&text, " and %s", count_of(&scratch, saved->solver_count, "solver"));
    }
    buffer_printf(&text, ", from %s\n", printable_line(&scratch, origin));
    FOR_EACH(path, &saved->paths) {
        const char *whole = path_join(&scratch, importing->suite.root, *path);
        buffer_printf(&text, "  wrote %s%s\n",
                      printable_line(&scratch, path_from_here(&scratch, whole)),
                      path_is_folder(whole) ? "/" : "");
    }
    import_add_notes(terminal, &text, "  note: ", &saved->notes);
    console_print(importing->console, buffer_text(&text));
}

static const char *shown_name(const Offer *offer) {
    return offer->document ? offer->document->name : offer->name;
}

static void save(Importing *importing, const Offer *offer, const char *kind, Draft draft,
                 Arena *arena) {
    const char *id = claim_id(importing, arena, offer, &draft);
    const char *name = shown_name(offer);
    if (offer->solver) {
        const char *file = safe_file_name(arena, path_name(offer->solver));
        draft_add_copy(arena, &draft.files, file, offer->solver);
    }
    Error error = {.arena = arena};
    SavedProblem saved;
    if (draft.time_rule.multiplier && draft.time_rule.solvers.count) {
        console_show_progress(importing->console,
                              string_printf(arena, "%s: timing its accepted submissions", id));
    }
    DraftEnd end = draft_save(arena, &importing->suite, id, &draft, &saved, &error);
    /* A listener takes no --id, and sites repeat their titles. */
    while (saved.is_id_taken && importing->options->listen) {
        error = (Error){.arena = arena};
        id = claim_id(importing, arena, offer, &draft);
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
        import_fail(importing, &error, end == DRAFT_REFUSED ? EXIT_BAD_INPUT : EXIT_JUDGE_FAULT);
        return;
    }
    LIST_PUSH(importing->arena, &importing->saved_ids, id);
    if (!saved.solver_count && !importing->unsolved_id) {
        importing->unsolved_id = id;
    }
    print_saved(importing, id, string_printf(arena, "%s (%s)", kind, name), &saved);
}

void import_offer(Importing *importing, Offer offer) {
    SCOPED_ARENA(scratch);
    Error error = {.arena = &scratch};
    Drafts drafts = {0};
    offer.solver = importing->options->solver;
    const Importer *importer = importer_for(&offer);
    if (!importer) {
        error_set(&error, "%s",
                  offer.folder ? "there is nothing to import in it: no problem.yaml, NAME.in, "
                                 "canonical-data.json, .prob file or statement"
                               : "this JSON is not from Competitive Companion, CPH or Exercism. A "
                                 "file of cases needs no import: put it in " CASES_FOLDER "/");
    }
    bool is_read = importer && importer->read(&scratch, &offer, &drafts, &error);
    for (size_t i = 0; is_read && i < drafts.count; i++) {
        save(importing, &offer, importer->kind, drafts.items[i], &scratch);
    }
    if (!is_read) {
        error.place = error.place ? error.place : shown_name(&offer);
        import_fail(importing, &error, EXIT_BAD_INPUT);
    }
}

void import_print_ending(const Importing *importing) {
    const Strings *ids = &importing->saved_ids;
    if (!ids->count) {
        return;
    }
    SCOPED_ARENA(scratch);
    Buffer text = {.arena = &scratch};
    buffer_add_char(&text, '\n');
    if (ids->count > 1 || importing->failure_count) {
        buffer_printf(&text, "%s imported", count_of(&scratch, ids->count, "problem"));
        if (importing->failure_count) {
            buffer_printf(&text, ", %zu failed", importing->failure_count);
        }
        buffer_add_char(&text, '\n');
    }
    const char *unsolved = importing->unsolved_id;
    Strings operands = {0};
    STRINGS_ADD(&scratch, &operands, unsolved || ids->count > 1 ? unsolved : ids->items[0]);
    buffer_printf(&text, "next: %s\n",
                  command_line(&scratch, importing->options, unsolved ? "new" : "run", &operands,
                               &(Strings){0}));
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
    Offer offer;
    if (strcmp(path, "-") == 0 && isatty(STDIN_FILENO)) {
        console_print(importing->console, text_of("Paste the statement, then press Ctrl-D.\n"));
    }
    if (check_is_local(path, &error) && offer_open(&scratch, path, name, &offer, &error)) {
        import_offer(importing, offer);
    } else {
        import_fail(importing, &error, EXIT_BAD_INPUT);
    }
}

static bool check_one_source(const Options *options, size_t count, Error *error) {
    const char *flag = options->id ? "--id" : options->solver ? "--solver" : NULL;
    return !flag || count <= 1 ||
           error_set(error, "%s is for one source, but there are %zu", flag, count);
}

/* `name` is how messages name the file or the folder at `path`. */
static Strings find_sources(const Importing *importing, Arena *arena, const char *path,
                            const char *name) {
    Strings left_out;
    Strings sources = sources_at(arena, path, &left_out);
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

static void import_source(Importing *importing, const char *path, const char *name);

static void import_unpacked(Importing *importing, Arena *arena, const char *archive,
                            const Unpacked *unpacked) {
    FOR_EACH(refusal, &unpacked->refusals) {
        console_print_warning(importing->console, *refusal);
    }
    Strings sources = find_sources(importing, arena, unpacked->folder, archive);
    Error error = {.arena = arena};
    if (!check_one_source(importing->options, sources.count, &error)) {
        import_fail(importing, &error, EXIT_BAD_INPUT);
        return;
    }
    for (size_t i = 0; i < sources.count && !interrupt_signal(); i++) {
        const char *below = path_below(unpacked->folder, sources.items[i]);
        import_source(importing, sources.items[i],
                      below[0] ? path_join(arena, archive, below) : archive);
    }
}

/* A contest's archive may hold an archive for each problem, but those hold no more. */
static void import_archive(Importing *importing, const char *path, const char *name) {
    SCOPED_ARENA(scratch);
    Error error = {.arena = &scratch};
    Unpacked unpacked = {0};
    interrupt_catch();
    if (++importing->archive_depth > ARCHIVE_DEPTH_LIMIT) {
        error_set(&error, "it lies too deep among archives: unpack the outer one first");
    } else if (unpacked_make(&scratch, path, &unpacked, &error)) {
        import_unpacked(importing, &scratch, name, &unpacked);
    }
    if (error.cause) {
        error.place = name;
        import_fail(importing, &error, EXIT_BAD_INPUT);
    }
    importing->archive_depth--;
    unpacked_remove(&unpacked);
}

static void import_source(Importing *importing, const char *path, const char *name) {
    if (is_archive(path)) {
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
    return !options->id || id_check(options->id, error);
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
        import_source(&importing, sources.items[i], sources.items[i]);
    }
    if (importing.present_count && !importing.saved_ids.count && !importing.failure_count) {
        error_set(&error, "nothing is new: it all already exists. For a second copy, use --id");
        import_fail(&importing, &error, EXIT_BAD_INPUT);
    }
    import_print_ending(&importing);
    return importing.code;
}
