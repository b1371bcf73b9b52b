/* `judge report`: reads saved results, merges them, and shows them in any format. */
#include "base/path.h"
#include "cli/class_files.h"
#include "cli/flag_values.h"
#include "cli/report_inputs.h"
#include "cli/selection.h"
#include "report/format.h"
#include "report/gradebook.h"
#include "report/terminal/changes.h"
#include "report/terminal/class_text.h"
#include "report/wording.h"
#include "results/merge.h"
#include "results/results_reader.h"
#include "results/student_view.h"

static bool read_part(Arena *arena, const char *word, ResultsParts *parts, Error *error) {
    ResultsPart part = {.name = word};
    if (path_is_folder(word)) {
        part.name = path_join(arena, word, "results.json");
    }
    if (!results_read(arena, part.name, &part.results, error)) {
        return false;
    }
    LIST_PUSH(arena, parts, part);
    return true;
}

static bool spares_inputs(Arena *arena, const Options *options, const ResultsParts *parts,
                          Error *error) {
    Strings results = {0};
    FOR_EACH(part, parts) {
        LIST_PUSH(arena, &results, part->name);
    }
    /* Only the suite's root is needed here, so a fault in its settings does not matter. */
    Suite suite;
    suite_find(arena, &suite, &(Error){.arena = arena});
    return reports_spare_inputs(options, &suite, &(Targets){0}, &results, error);
}

static bool read_parts(Arena *arena, Console *console, const Options *options, Results *results,
                       Error *error) {
    const Strings *words = &options->words;
    if (words->count == 0) {
        return error_set(error, "name the results to report on, as in `judge report results.json`; "
                                "`judge run --report results.json` saves them");
    }
    ResultsParts parts = {0};
    FOR_EACH(word, words) {
        if (!read_part(arena, *word, &parts, error)) {
            return false;
        }
    }
    if (!spares_inputs(arena, options, &parts, error)) {
        return false;
    }
    FOR_EACH(part, &parts) {
        if (part->results.was_interrupted) {
            console_print_warning(console,
                                  string_printf(arena, "%s: " INTERRUPTED_NOTICE, part->name));
        }
    }
    return results_merge(arena, &parts, results, error);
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
        return !format->is_for_a_student || names.count <= 1 ||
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
    Strings notes = file_notes(text->arena, results);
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
    Verbosity verbosity = verbosity_of(options);
    FOR_EACH(error, &results->errors) {
        console_print_description(console, error->message);
    }
    if (!options->student && student_names(&scratch, results).count) {
        class_text_write(&text, results, &console->out, verbosity);
    } else {
        add_runs(&text, results, (TextReport){.terminal = console->out, .verbosity = verbosity});
    }
    console_print(console, buffer_text(&text));
}

static void print_format(Console *console, const Format *format, const Results *results) {
    SCOPED_ARENA(scratch);
    Buffer text = {.arena = &scratch};
    format->write(&text, results);
    console_print(console, buffer_text(&text));
}

ExitCode command_report(Arena *arena, Console *console, const Options *options) {
    const Format *format = format_of(options);
    Error error = {.arena = arena};
    Results results = {0};
    if (!report_paths_check(&options->reports, &error) ||
        !read_parts(arena, console, options, &results, &error) ||
        !choose_view(arena, options->student, format, &results, &error)) {
        return refuse_in_format(console, format, &error);
    }
    if (format->write) {
        print_format(console, format, &results);
    } else {
        print_text(console, options, &results);
    }
    ExitCode code = EXIT_ALL_WELL;
    if (options->out || options->roster || options->column) {
        code = write_class_files(arena, console, options, &results);
    }
    FOR_EACH(path, &options->reports) {
        if (!report_write(*path, &results, &error)) {
            console_print_error(console, &error);
            code = EXIT_JUDGE_FAULT;
        }
    }
    return code;
}
