#include "cli/class_files.h"

#include "cli/flag_values.h"
#include "grade/roster/site_files.h"

void print_site_remarks(Console *console, const Format *format, const char *remarks) {
    SCOPED_ARENA(scratch);
    if (!*remarks) {
        return;
    }
    if (format->write) {
        console_print_description(console, text_copy(&scratch, text_trim(text_of(remarks))));
    } else {
        console_print(console, text_of(string_printf(&scratch, "\n%s", remarks)));
    }
}

static bool read_inputs(Arena *arena, const Options *options, const Results *results,
                        Roster *roster, Error *error) {
    if (!options->out || !*options->out) {
        return error_set(error, "name the folder for the class's files with --out");
    }
    if (options->column && !options->roster) {
        return error_set(error, "--column names a column of the roster, so it needs --roster");
    }
    if (options->student || !results->students.count || results->was_interrupted) {
        return error_set(error, "--out needs the results of a whole class, from `judge grade`");
    }
    /* Only the suite's root is needed here, so a fault in its settings does not matter. */
    Suite suite;
    suite_find(arena, &suite, &(Error){.arena = arena});
    return output_dir_check_place(options->out, suite.root, NULL, error) &&
           output_dir_check_input(options->out, options->roster, "the roster", error) &&
           (!options->roster ||
            roster_read(arena, options->roster, options->column, roster, error));
}

/* Nothing says that these results hold all the work of a grade that is there, so that is kept. */
static bool publish(Publication *publication, Console *console, const Options *options,
                    const Roster *roster, const Results *results, Error *error) {
    publication->keeps_grades = true;
    const char *remarks = site_files_add(publication, roster, results);
    bool is_published = publish_reports(publication, results, error);
    if (is_published) {
        print_site_remarks(console, format_of(options), remarks);
    }
    if (publication->kept.count) {
        console_print_warning(console, publication_kept_text(publication));
    }
    return is_published;
}

ExitCode write_class_files(Arena *arena, Console *console, const Options *options,
                           const Results *results) {
    Error error = {.arena = arena};
    ExitCode code = EXIT_BAD_INPUT;
    Roster roster = {0};
    OutputDir output_dir;
    bool is_written = false;
    if (read_inputs(arena, options, results, &roster, &error) &&
        output_dir_open(arena, options->out, &output_dir, &code, &error)) {
        Publication publication = {.arena = arena, .output_dir = &output_dir};
        is_written = publish(&publication, console, options, &roster, results, &error);
        output_dir_close(&output_dir);
    }
    if (!is_written) {
        console_print_error(console, &error);
    }
    return is_written ? EXIT_ALL_WELL : code;
}
