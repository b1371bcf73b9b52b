#include "report/format.h"

#include "base/file.h"
#include "base/path.h"
#include "report/export/csv.h"
#include "report/export/gradescope.h"
#include "report/export/junit.h"
#include "report/export/markdown.h"
#include "report/export/tap.h"
#include "report/html/html.h"
#include "results/results_file.h"

static const Format formats[] = {
    {"text", NULL, NULL, false},
    {"json", ".json", results_write_json, false},
    {"junit", ".xml", junit_write, false},
    {"tap", ".tap", tap_write, false},
    {"csv", ".csv", csv_report_write, false},
    {"markdown", ".md", markdown_write, false},
    {"html", ".html", html_write, false},
    {"gradescope", NULL, gradescope_write, true},
};

Strings format_names(Arena *arena) {
    Strings names = {0};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        LIST_PUSH(arena, &names, formats[i].name);
    }
    return names;
}

const Format *format_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (text_is_any_case(text_of(name), formats[i].name)) {
            return &formats[i];
        }
    }
    return NULL;
}

static const Format *format_of_file(const char *path, Error *error) {
    Strings known = {0};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (!formats[i].extension) {
            continue;
        }
        if (text_is_any_case(text_of(path_extension(path)), formats[i].extension)) {
            return &formats[i];
        }
        LIST_PUSH(error->arena, &known, formats[i].extension);
    }
    error_set(error, "cannot write the report %s: its name must end in one of: %s", path,
              strings_join(error->arena, &known, ", "));
    return NULL;
}

static bool check_path(const char *path, Error *error) {
    const char *folder = path_folder(error->arena, path);
    if (!format_of_file(path, error)) {
        return false;
    }
    if (!path_is_folder(folder)) {
        return error_set(error, "cannot write the report %s: there is no folder %s", path, folder);
    }
    return !path_is_folder(path) ||
           error_set(error, "cannot write the report %s: it is a folder", path);
}

bool report_paths_check(const Strings *paths, Error *error) {
    FOR_EACH(path, paths) {
        if (!check_path(*path, error)) {
            return false;
        }
    }
    return true;
}

Text report_text(Arena *arena, const char *path, const Results *results) {
    Buffer content = {.arena = arena};
    format_of_file(path, &(Error){.arena = arena})->write(&content, results);
    return buffer_text(&content);
}

bool report_write(const char *path, const Results *results, Error *error) {
    SCOPED_ARENA(scratch);
    return file_write(path, report_text(&scratch, path, results), error);
}
