#include "suite/suite.h"

#include <string.h>

#include "base/encoding.h"
#include "base/path.h"
#include "suite/case_files.h"
#include "suite/layout.h"
#include "suite/settings.h"
#include "suite/suite_languages.h"
#include "value/json.h"

enum {
    SLOT_DEFAULTS,
    SLOT_SOLVERS,
    SLOT_EXCLUDE,
    SLOT_ENCODING,
    SLOT_LANGUAGES,
    SLOT_KIT,
    SLOT_COMMENT,
    SLOT_URL,
    SLOT_SCHEMA,
    SLOT_COUNT,
};

static const JsonKey suite_keys[] = {
    {"defaults", SLOT_DEFAULTS}, {"solvers", SLOT_SOLVERS},
    {"exclude", SLOT_EXCLUDE},   {"comment", SLOT_COMMENT},
    {"url", SLOT_URL},           {"$schema", SLOT_SCHEMA},
    {"encoding", SLOT_ENCODING}, {"languages", SLOT_LANGUAGES},
    {"kit", SLOT_KIT},           {"format", JSON_SLOT_FORMAT},
};

static PathPatterns read_patterns(const JsonFile *file, Text value, const char *what,
                                  PatternUse use) {
    Strings written = json_file_strings(file, value, what);
    PathPatterns patterns = {0};
    for (size_t i = 0; i < written.count && json_file_is_sound(file); i++) {
        Error error = {.arena = file->arena};
        LIST_PUSH(file->arena, &patterns, {0});
        if (!pattern_parse(file->arena, written.items[i], use, &patterns.items[i], &error)) {
            json_file_fail(file, json_items(file->arena, value).items[i], "%s", error.cause);
        }
    }
    return patterns;
}

/* Returns the "encoding", or NULL. */
static const char *read_suite_file(const JsonFile *file, Text object, bool adds_languages,
                                   Suite *suite) {
    JsonKeyTable table = {.keys = suite_keys, .count = COUNT_OF(suite_keys)};
    /* A key of problem.json at the top of judge.json is a common slip, and gets its own advice. */
    for (Text rest = json_inside(object), key, value; json_take_member(&rest, &key, &value);) {
        if (!json_key_find(&table, key) && settings_has_key(key)) {
            json_file_fail(file, key,
                           "%.*s is a key of problem.json: to set it for every problem, put it "
                           "inside \"defaults\": {...}",
                           TEXT_FORMAT(key));
        }
    }
    JsonMember members[SLOT_COUNT] = {0};
    json_file_members(file, object, &table, members);
    if (adds_languages) {
        suite_languages_define(file, members[SLOT_LANGUAGES].value, suite->root);
    }
    suite->is_kit = json_file_flag(file, members[SLOT_KIT].value, "kit");
    suite->defaults = settings_read_defaults(file, members[SLOT_DEFAULTS].value);
    const char *encoding = json_file_string(file, members[SLOT_ENCODING].value, "encoding");
    Error error = {.arena = file->arena};
    if (encoding && !encoding_check(encoding, &error)) {
        json_file_fail(file, members[SLOT_ENCODING].value, "%s", error.cause);
    }
    suite->solver_patterns =
        read_patterns(file, members[SLOT_SOLVERS].value, "solvers", PATTERN_SOLVERS);
    suite->excluded_patterns =
        read_patterns(file, members[SLOT_EXCLUDE].value, "exclude", PATTERN_EXCLUDE);
    return encoding;
}

static bool open_root(Arena *arena, const char *root, bool adds_languages, Suite *suite,
                      Error *error) {
    *suite = (Suite){.root = root, .odd_case_names = layout_odd_case_names(arena, root)};
    const char *path = path_join(arena, root, SUITE_FILE);
    if (path_is_absent(path)) {
        return true;
    }
    JsonFile file;
    Text object;
    if (!json_file_read_object(arena, path, SUITE_FILE, &file, &object, error)) {
        return false;
    }
    Suite read = *suite;
    const char *encoding = read_suite_file(&file, object, adds_languages, &read);
    if (!json_file_is_sound(&file)) {
        return false;
    }
    *suite = read;
    if (!encoding_named()) {
        encoding_set(ENCODING_OF_SUITE, encoding);
    }
    return true;
}

bool suite_open(Arena *arena, const char *root, Suite *suite, Error *error) {
    return open_root(arena, root, false, suite, error);
}

static bool is_suite(Arena *arena, const char *folder) {
    return path_is_folder(path_join(arena, folder, PROBLEMS_FOLDER)) ||
           path_is_folder(path_join(arena, folder, CASES_FOLDER)) ||
           path_is_file(path_join(arena, folder, SUITE_FILE));
}

bool suite_find(Arena *arena, Suite *suite, Error *error) {
    *suite = (Suite){0};
    encoding_set(ENCODING_OF_SUITE, NULL);
    languages_set_added(&(LanguageRows){0});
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
    return open_root(arena, folder, true, suite, error);
}

/* `real` may be NULL. A path inside the suite is not added, since the whole suite is secret. */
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
        FOR_EACH_ROW(folder, folders) {
            add_secret(arena, suite, path_real(arena, path_join(arena, suite->root, *folder)),
                       &paths);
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
