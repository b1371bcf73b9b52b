/* `judge list` loads each problem, one at a time, and shows its title, its number of cases and its
 * solvers. */
#include "cli/options.h"
#include "cli/selection.h"
#include "report/wording.h"
#include "results/results_file.h"

enum {
    MOST_COLUMN_WIDTH = 44,
    SOLVER_INDENT = 4,
};

typedef struct ListedProblem {
    const Target *target;
    const char *title; /* NULL with none */
    size_t case_count;
    bool has_tests;    /* they are counted only when they run */
    const char *error; /* why it does not load, or NULL */
} ListedProblem;

typedef LIST_OF(ListedProblem) ListedProblems;

static ListedProblem load_listing(Arena *arena, const Suite *suite, const Target *target) {
    SCOPED_ARENA(scratch);
    ListedProblem listing = {.target = target};
    Problem problem;
    Error error = {.arena = &scratch};
    if (!target->has_cases) {
        return listing;
    }
    if (!problem_load(&scratch, suite, target, &(Overrides){0}, &problem, &error)) {
        listing.error = error_describe(arena, &error);
        return listing;
    }
    listing.title = string_copy(arena, problem.title);
    listing.case_count = problem.cases.count;
    listing.has_tests = problem_has_tests(&problem);
    return listing;
}

static void append_listing(cJSON *problems, const ListedProblem *listing) {
    cJSON *record = record_append(problems);
    record_add_string(record, "id", listing->target->id);
    record_add_string(record, "title", listing->title);
    cJSON_AddItemToObject(record, "cases",
                          listing->error || listing->has_tests
                              ? cJSON_CreateNull()
                              : cJSON_CreateNumber((double)listing->case_count));
    cJSON *solvers = cJSON_AddArrayToObject(record, "solvers");
    FOR_EACH(solver, &listing->target->solvers) {
        cJSON *item = record_append(solvers);
        record_add_string(item, "solver", solver->name);
        record_add_string(item, "language", solver->language->name);
    }
}

static void write_json(Buffer *buffer, const ListedProblems *listings) {
    cJSON *record = record_start_document();
    cJSON *errors = cJSON_AddArrayToObject(record, "errors");
    cJSON *problems = cJSON_AddArrayToObject(record, "problems");
    FOR_EACH(listing, listings) {
        append_listing(problems, listing);
        if (listing->error) {
            load_error_append(errors, &(LoadError){listing->target->id, listing->error});
        }
    }
    record_print(buffer, record);
    buffer_add_char(buffer, '\n');
}

static void add_heading(Buffer *buffer, const Terminal *terminal, const ListedProblem *listing,
                        size_t width) {
    SCOPED_ARENA(scratch);
    const char *id = printable_line(&scratch, listing->target->id);
    terminal_add_padded(terminal, buffer, STYLE_BOLD, id, width);
    buffer_add_string(buffer, "  ");
    if (listing->error) {
        terminal_add(terminal, buffer, STYLE_BAD, "does not load");
    } else if (listing->has_tests) {
        buffer_printf(buffer, "%-10s  %s", "tests",
                      listing->title ? printable_line(&scratch, listing->title) : "");
    } else if (listing->case_count == 0) {
        terminal_add(terminal, buffer, STYLE_NOTICE, "no cases");
        buffer_printf(buffer, ": put them in testcases/%s.json", id);
    } else if (listing->title) {
        buffer_printf(buffer, "%-10s  %s", counted_noun(&scratch, listing->case_count, "case"),
                      printable_line(&scratch, listing->title));
    } else {
        buffer_add_string(buffer, counted_noun(&scratch, listing->case_count, "case"));
    }
    buffer_add_char(buffer, '\n');
}

static void add_solvers(Buffer *buffer, const Terminal *terminal, const Target *target,
                        const char *language) {
    SCOPED_ARENA(scratch);
    Strings labels = {0};
    FOR_EACH(solver, &target->solvers) {
        LIST_PUSH(&scratch, &labels, solver_label(&scratch, target->id, solver->name));
    }
    buffer_add_repeated(buffer, ' ', SOLVER_INDENT);
    if (labels.count) {
        Text listed = text_of(strings_join(&scratch, &labels, ", "));
        terminal_add_prose(terminal, buffer, listed, SOLVER_INDENT);
    } else {
        terminal_add(terminal, buffer, STYLE_NOTICE,
                     language ? string_printf(&scratch, "no %s solver", language) : "no solver");
        buffer_add_char(buffer, '\n');
    }
}

static void write_text(Buffer *buffer, const Terminal *terminal, const ListedProblems *listings,
                       const char *language) {
    SCOPED_ARENA(scratch);
    size_t width = 0;
    FOR_EACH(listing, listings) {
        column_widen(&width, printable_line(&scratch, listing->target->id), MOST_COLUMN_WIDTH);
    }
    size_t cases = 0;
    size_t solvers = 0;
    FOR_EACH(listing, listings) {
        add_heading(buffer, terminal, listing, width);
        add_solvers(buffer, terminal, listing->target, language);
        cases += listing->case_count;
        solvers += listing->target->solvers.count;
    }
    buffer_printf(buffer, "%s%s, %s, %s\n", listings->count ? "\n" : "",
                  counted_noun(&scratch, listings->count, "problem"),
                  counted_noun(&scratch, cases, "case"), counted_noun(&scratch, solvers, "solver"));
}

ExitCode command_list(Arena *arena, Console *console, const Options *options) {
    Suite suite;
    Targets targets = {0};
    Error error = {.arena = arena};
    if (!select_targets(arena, options, &suite, &targets, &error)) {
        return console_fail(console, &error, EXIT_BAD_INPUT);
    }
    warn_of_unjudged_files(console, &targets);
    ListedProblems listings = {0};
    FOR_EACH(target, &targets) {
        LIST_PUSH(arena, &listings, load_listing(arena, &suite, target));
    }
    Buffer output = {.arena = arena};
    if (options_want_json(options)) {
        write_json(&output, &listings);
    } else {
        write_text(&output, &console->out, &listings, options->language);
    }
    console_print(console, buffer_text(&output));

    ExitCode code = EXIT_ALL_WELL;
    FOR_EACH(listing, &listings) {
        if (listing->error) {
            console_print_description(console, listing->error);
            code = EXIT_BAD_INPUT;
        }
    }
    return code;
}
