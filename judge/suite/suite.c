/* Where a suite is, and what solvers must not see of it. */
#include "suite/suite.h"

#include <string.h>

#include "base/encoding.h"
#include "base/path.h"
#include "suite/case_files.h"
#include "suite/layout.h"
#include "suite/suite_settings.h"

static bool is_suite(Arena *arena, const char *folder) {
    return path_is_folder(path_join(arena, folder, PROBLEMS_FOLDER)) ||
           path_is_folder(path_join(arena, folder, CASES_FOLDER)) ||
           path_is_file(path_join(arena, folder, SUITE_FILE));
}

bool suite_open(Arena *arena, const char *root, Suite *suite, Error *error) {
    *suite = (Suite){.root = root, .odd_case_names = layout_odd_case_names(arena, root)};
    if (!suite_settings_read(arena, root, &suite->settings, error)) {
        return false;
    }
    if (suite->settings && !encoding_named()) {
        encoding_set(ENCODING_OF_SUITE, suite->settings->encoding);
    }
    return true;
}

bool suite_find(Arena *arena, Suite *suite, Error *error) {
    *suite = (Suite){0};
    encoding_set(ENCODING_OF_SUITE, NULL);
    const char *folder = path_real(arena, ".");
    if (!folder) {
        return error_from_errno(error, "cannot find the working directory");
    }
    while (!is_suite(arena, folder)) {
        if (strcmp(folder, "/") == 0) {
            return true;
        }
        folder = path_folder(arena, folder);
    }
    return suite_open(arena, folder, suite, error);
}

/* `real` may be NULL. What lies in the suite is hidden with it. */
static void add_secret(Arena *arena, const Suite *suite, const char *real, Strings *paths) {
    if (real && !(suite->root && path_below(suite->root, real))) {
        LIST_PUSH(arena, paths, string_copy(arena, real));
    }
}

Strings suite_secret_paths(Arena *arena, const Suite *suite, const Targets *targets) {
    static const char *const folders[] = {PROBLEMS_FOLDER, CASES_FOLDER};
    Strings paths = {0};
    if (suite->root) {
        LIST_PUSH(arena, &paths, suite->root);
        for (size_t i = 0; i < COUNT_OF(folders); i++) {
            const char *real = path_real(arena, path_join(arena, suite->root, folders[i]));
            add_secret(arena, suite, real, &paths);
        }
    }
    FOR_EACH(target, targets) {
        SCOPED_ARENA(scratch);
        Error left_for_loading = {.arena = &scratch};
        CaseFiles found;
        case_files_find(&scratch, suite, target, &found, &left_for_loading);
        FOR_EACH(place, &found.places) {
            add_secret(arena, suite, *place, &paths);
        }
    }
    strings_sort_unique(&paths);
    return paths;
}
