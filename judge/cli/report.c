/* `judge report` reads saved results, merges them, and shows them in any format. With --out it also
 * writes a class's output folder, as `judge grade` does. */
#include "base/path.h"
#include "cli/options.h"
#include "cli/report_output.h"
#include "grade/roster/site_files.h"
#include "grade/similarity/similar_pairs.h"
#include "report/format.h"
#include "report/gradebook.h"
#include "report/terminal/class_text.h"
#include "report/terminal/samples_text.h"
#include "report/terminal/text_report.h"
#include "report/wording.h"
#include "results/merge.h"
#include "results/results_file.h"
#include "results/student_view.h"

/* Only the suite's root is needed, so an error in its settings does not matter. */
static Suite nearest_suite(Arena *arena) {
    Suite suite;
    suite_find(arena, &suite, &(Error){.arena = arena});
    return suite;
}

static bool check_class_files(Arena *arena, const Options *options, const Results *results,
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
    return output_dir_check_place(options->out, nearest_suite(arena).root, NULL, error) &&
           output_dir_check_input(options->out, options->roster, "the roster", error) &&
           (!options->roster ||
            roster_read(arena, options->roster, options->column, roster, error));
}

/* These results may hold less work than the grades already in the folder, so those are kept. */
static bool publish(Publication *publication, Console *console, const Options *options,
                    const Roster *roster, const Results *results, Error *error) {
    publication->keeps_grades = true;
    const char *remarks = site_files_add(publication, roster, results);
    bool is_published = publish_reports(publication, results, error);
    if (is_published) {
        print_site_remarks(console, options_format(options), remarks);
    }
    if (publication->kept.count) {
        console_print_warning(console, publication_kept_text(publication));
    }
    return is_published;
}

/* Writes the results to --out, with upload.csv if --roster is a course site's export. */
static ExitCode write_class_files(Arena *arena, Console *console, const Options *options,
                                  const Results *results) {
    Error error = {.arena = arena};
    ExitCode code = EXIT_BAD_INPUT;
    Roster roster = {0};
    OutputDir output_dir;
    if (!check_class_files(arena, options, results, &roster, &error) ||
        !output_dir_open(arena, options->out, &output_dir, &code, &error)) {
        return console_fail(console, &error, code);
    }
    Publication publication = {.arena = arena, .output_dir = &output_dir};
    bool is_written = publish(&publication, console, options, &roster, results, &error);
    output_dir_close(&output_dir);
    return is_written ? EXIT_ALL_WELL : console_fail(console, &error, code);
}

static bool read_parts(Arena *arena, Console *console, const Options *options, Results *results,
                       Error *error) {
    const Strings *words = &options->words;
    if (words->count == 0) {
        return error_set(error, "name the results to report on, as in `judge report results.json`; "
                                "`judge run --report results.json` saves them");
    }
    ResultsParts parts = {0};
    Strings paths = {0};
    FOR_EACH(word, words) {
        ResultsPart part = {.name = path_is_folder(*word) ? path_join(arena, *word, OUTPUT_RESULTS)
                                                          : *word};
        if (!results_read(arena, part.name, &part.results, error)) {
            return false;
        }
        LIST_PUSH(arena, &parts, part);
        LIST_PUSH(arena, &paths, part.name);
    }
    Suite suite = nearest_suite(arena);
    if (!reports_spare_inputs(options, &suite, &(Targets){0}, &paths, error)) {
        return false;
    }
    FOR_EACH(part, &parts) {
        if (part->results.was_interrupted) {
            console_print_warning(console,
                                  string_printf(arena, "%s: " INTERRUPTED_NOTICE, part->name));
        }
    }
    if (!results_merge(arena, &parts, results, error)) {
        return false;
    }
    if (results->students.count &&
        (parts.count > 1 || LIST_ANY(part, &parts, part->results.shard))) {
        similar_pairs_find(arena, results);
    }
    bool wants_runs = options->reports.count || options->out ||
                      (options_format(options)->write && !options_want_json(options));
    return !(results->is_of_samples && wants_runs) ||
           error_set(error,
                     "results of samples have no runs to draw: use --format text or --format json");
}

static Strings student_names(Arena *arena, const Results *results) {
    Gradebook book = gradebook_of(arena, results);
    Strings names = {0};
    FOR_EACH(row, &book.rows) {
        LIST_PUSH(arena, &names, row->student->name);
    }
    return names;
}

static bool choose_view(Arena *arena, const char *student, const Format *format, Results *results,
                        Error *error) {
    Strings names = student_names(arena, results);
    if (!student) {
        return !format->is_for_students || names.count <= 1 ||
               error_set(error, SEVERAL_STUDENTS_NOTICE);
    }
    if (strings_contain(&names, student)) {
        *results = student_view(arena, results, student);
        return true;
    }
    const char *nearest = strings_nearest(&names, text_of(student));
    if (nearest) {
        return error_set(error, "there is no student \"%s\"; did you mean \"%s\"?", student,
                         nearest);
    }
    return error_set(error, "there is no student \"%s\"; %s", student,
                     names.count ? "`--format csv` lists them"
                                 : "these results are not from `judge grade`");
}

static void add_runs(Buffer *text, const Results *results, TextReport report) {
    FOR_EACH(run, &results->runs) {
        text_report_expect(&report, run->problem, run->solver);
    }
    FOR_EACH(run, &results->runs) {
        text_report_add_run(&report, text, run);
    }
    Strings notes = class_notes_of(text->arena, results).files;
    FOR_EACH(note, &notes) {
        buffer_printf(text, "%s\n", printable_line(text->arena, *note));
        report.needs_gap = true;
    }
    text_report_add_summary(&report, text, results, NO_ELAPSED_TIME);
    if (results->changes) {
        text_report_add_changes(&report, text, results->changes);
    }
}

static void print_text(Console *console, const Options *options, const Results *results) {
    SCOPED_ARENA(scratch);
    Buffer text = {.arena = &scratch};

    FOR_EACH(error, &results->errors) {
        console_print_description(console, error->message);
    }
    if (results->is_of_samples) {
        samples_text_write(options_text_report(console, options), &text, results);
    } else if (!options->student && student_names(&scratch, results).count) {
        class_text_write(options_text_report(console, options), &text, results);
    } else {
        add_runs(&text, results, options_text_report(console, options));
    }
    console_print(console, buffer_text(&text));
}

ExitCode command_report(Arena *arena, Console *console, const Options *options) {
    const Format *format = options_format(options);
    Error error = {.arena = arena};
    Results results = {0};
    if (!reports_check_paths(options, &error) ||
        !read_parts(arena, console, options, &results, &error) ||
        !choose_view(arena, options->student, format, &results, &error)) {
        return refuse_in_format(console, format, &error);
    }
    if (format->write) {
        print_in_format(console, format, &results);
    } else {
        print_text(console, options, &results);
    }
    ExitCode code = EXIT_ALL_WELL;
    if (options->out || options->roster || options->column) {
        code = write_class_files(arena, console, options, &results);
    }
    FOR_EACH(path, &options->reports) {
        if (!report_write(*path, &results, &error)) {
            code = console_fail(console, &error, EXIT_JUDGE_FAULT);
        }
    }
    return code;
}
