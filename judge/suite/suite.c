#include "suite/suite.h"

#include <string.h>

#include "base/encoding.h"
#include "base/path.h"
#include "suite/case_files.h"
#include "suite/layout.h"
#include "suite/settings.h"
#include "value/json.h"

enum {
    SLOT_DEFAULTS,
    SLOT_SOLVERS,
    SLOT_EXCLUDE,
    SLOT_ENCODING,
    SLOT_COMMENT,
    SLOT_URL,
    SLOT_SCHEMA,
    SLOT_COUNT,
};

static const JsonKey suite_keys[] = {
    {"defaults", SLOT_DEFAULTS}, {"solvers", SLOT_SOLVERS},
    {"exclude", SLOT_EXCLUDE},   {"comment", SLOT_COMMENT},
    {"url", SLOT_URL},           {"$schema", SLOT_SCHEMA},
    {"encoding", SLOT_ENCODING}, {"format", JSON_SLOT_FORMAT},
};

static bool read_patterns(const JsonFile *file, JsonMember member, const char *what, PatternUse use,
                          PathPatterns *patterns) {
    Strings written;
    if (!json_member_is_set(member)) {
        return true;
    }
    if (!json_file_strings(file, member.value, what, &written)) {
        return false;
    }
    Texts places = json_items(file->arena, member.value);
    for (size_t i = 0; i < written.count; i++) {
        PathPattern pattern;
        if (!pattern_parse(file->arena, written.items[i], use, &pattern, file->error)) {
            return json_file_fail(file, places.items[i], "%s", file->error->cause);
        }
        LIST_PUSH(file->arena, patterns, pattern);
    }
    return true;
}

static bool read_encoding(const JsonFile *file, JsonMember member, const char **encoding) {
    if (!json_member_is_set(member)) {
        return true;
    }
    return json_file_string(file, member.value, "encoding", encoding) &&
           (encoding_check(*encoding, file->error) ||
            json_file_fail(file, member.value, "%s", file->error->cause));
}

/* A key of problem.json at the top of judge.json is a common slip, and gets its own advice. */
static bool check_no_stray_default(const JsonFile *file, Text object, const JsonKeyTable *table) {
    Text rest = json_inside(object);
    for (Text key, value; json_take_member(&rest, &key, &value);) {
        if (!json_key_find(table, key) && settings_has_key(key)) {
            return json_file_fail(
                file, key,
                "%.*s is a key of problem.json: to set it for every problem, put it "
                "inside \"defaults\": {...}",
                TEXT_FORMAT(key));
        }
    }
    return true;
}

static bool read_suite_file(const JsonFile *file, Text object, Suite *suite,
                            const char **encoding) {
    JsonKeyTable table = {.keys = suite_keys, .count = COUNT_OF(suite_keys)};
    JsonMember members[SLOT_COUNT] = {0};
    if (!check_no_stray_default(file, object, &table) ||
        !json_file_members(file, object, &table, members)) {
        return false;
    }
    JsonMember defaults = members[SLOT_DEFAULTS];
    if (json_member_is_set(defaults) &&
        !settings_read_defaults(file, defaults.value, &suite->defaults)) {
        return false;
    }
    return read_encoding(file, members[SLOT_ENCODING], encoding) &&
           read_patterns(file, members[SLOT_SOLVERS], "solvers", PATTERN_SOLVERS,
                         &suite->solver_patterns) &&
           read_patterns(file, members[SLOT_EXCLUDE], "exclude", PATTERN_EXCLUDE,
                         &suite->excluded_patterns);
}

static bool is_suite(Arena *arena, const char *folder) {
    return path_is_folder(path_join(arena, folder, PROBLEMS_FOLDER)) ||
           path_is_folder(path_join(arena, folder, CASES_FOLDER)) ||
           path_is_file(path_join(arena, folder, SUITE_FILE));
}

bool suite_open(Arena *arena, const char *root, Suite *suite, Error *error) {
    *suite = (Suite){.root = root, .odd_case_names = layout_odd_case_names(arena, root)};
    const char *path = path_join(arena, root, SUITE_FILE);
    if (path_is_absent(path)) {
        return true;
    }
    JsonFile file;
    Text object;
    Suite read = *suite;
    const char *encoding = NULL;
    if (!json_file_read_object(arena, path, SUITE_FILE, &file, &object, error) ||
        !read_suite_file(&file, object, &read, &encoding)) {
        return false;
    }
    *suite = read;
    if (!encoding_named()) {
        encoding_set(ENCODING_OF_SUITE, encoding);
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
