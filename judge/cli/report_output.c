#include "cli/report_output.h"

#include "base/path.h"
#include "base/unicode.h"
#include "suite/case_files.h"
#include "suite/layout.h"

static void add_suite_inputs(Arena *arena, const char *root, Strings *inputs) {
    STRINGS_ADD(arena, inputs, path_join(arena, root, SUITE_FILE),
                path_join(arena, root, CASES_FOLDER));
    Strings ids = layout_names_in(arena, path_join(arena, root, PROBLEMS_FOLDER));
    FOR_EACH(id, &ids) {
        const char *folder = path_join(arena, root, layout_problem_folder(arena, *id));
        STRINGS_ADD(arena, inputs, path_join(arena, folder, PROBLEM_FILE),
                    path_join(arena, folder, "statement.md"));
    }
}

/* Links may put a target's cases outside the suite. Errors are ignored here, since loading reports
 * them. */
static void add_case_places(Arena *arena, const Suite *suite, const Targets *targets,
                            Strings *inputs) {
    FOR_EACH(target, targets) {
        CaseFiles found;
        case_files_find(arena, suite, target, &found, &(Error){.arena = arena});
        strings_add_all(arena, inputs, &found.places);
    }
}

bool report_spares(const char *report, const Strings *inputs, Error *error) {
    SCOPED_ARENA(scratch);
    const char *place = path_resolve(&scratch, report);
    FOR_EACH(input, inputs) {
        const char *rest = path_below(path_resolve(&scratch, *input), place);
        if (rest && !rest[0]) {
            return error_set(error,
                             "--report %s would replace a file that judge reads; give the report "
                             "another name",
                             report);
        }
        if (rest) {
            return error_set(error,
                             "--report %s lies in %s, whose files judge reads; write the report "
                             "to another folder",
                             report, *input);
        }
    }
    return true;
}

bool reports_spare_inputs(const Options *options, const Suite *suite, const Targets *targets,
                          const Strings *others, Error *error) {
    if (options->reports.count == 0) {
        return true;
    }
    SCOPED_ARENA(scratch);
    Strings inputs = {0};
    strings_add_all(&scratch, &inputs, others);
    if (suite->root) {
        add_suite_inputs(&scratch, suite->root, &inputs);
    }
    add_case_places(&scratch, suite, targets, &inputs);
    FOR_EACH(report, &options->reports) {
        if (!report_spares(*report, &inputs, error)) {
            return false;
        }
    }
    return true;
}

bool reports_check_paths(const Options *options, Error *error) {
    FOR_EACH(path, &options->reports) {
        if (!report_path_check(*path, error)) {
            return false;
        }
    }
    return true;
}

void print_in_format(Console *console, const Format *format, const Results *results) {
    SCOPED_ARENA(scratch);
    Buffer text = {.arena = &scratch};
    if (format->write) {
        format->write(&text, results);
    }
    console_print(console, buffer_text(&text));
}

void print_error_in_format(Console *console, const Format *format, const Error *error) {
    SCOPED_ARENA(scratch);
    LoadError entry = {NULL, text_printable(&scratch, text_of(error_describe(&scratch, error)))};
    print_in_format(console, format, &(Results){.errors = {&entry, 1}});
}

ExitCode refuse_in_format(Console *console, const Format *format, const Error *error) {
    console_print_error(console, error);
    if (format->is_for_students) {
        print_error_in_format(console, format, error);
    }
    return EXIT_BAD_INPUT;
}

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
