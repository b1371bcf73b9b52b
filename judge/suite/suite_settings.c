#include "suite/suite_settings.h"

#include "base/encoding.h"
#include "base/path.h"
#include "suite/layout.h"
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

static const Key keys[] = {
    {"defaults", SLOT_DEFAULTS}, {"solvers", SLOT_SOLVERS}, {"exclude", SLOT_EXCLUDE},
    {"comment", SLOT_COMMENT},   {"url", SLOT_URL},         {"$schema", SLOT_SCHEMA},
    {"encoding", SLOT_ENCODING}, {"format", KEY_FORMAT},
};

static bool read_patterns(const JsonFile *file, Member member, const char *what, PatternUse use,
                          Patterns *patterns) {
    Strings written;
    if (!member_is_set(member)) {
        return true;
    }
    if (!json_file_strings(file, member.value, what, &written)) {
        return false;
    }
    Texts places = json_items(file->arena, member.value);
    for (size_t i = 0; i < written.count; i++) {
        Pattern pattern;
        if (!pattern_parse(file->arena, written.items[i], use, &pattern, file->error)) {
            return error_at(file->error, file->document, places.items[i], "%s", file->error->cause);
        }
        LIST_PUSH(file->arena, patterns, pattern);
    }
    return true;
}

static bool read_encoding(const JsonFile *file, Member member, const char **encoding) {
    if (!member_is_set(member)) {
        return true;
    }
    return json_file_string(file, member.value, "encoding", encoding) &&
           (encoding_check(*encoding, file->error) ||
            error_at(file->error, file->document, member.value, "%s", file->error->cause));
}

/* A key of problem.json at the top is a likelier slip than a typo, and gets its own remedy. */
static bool check_no_stray_default(const JsonFile *file, Text object, const KeyTable *table) {
    Text rest = json_inside(object);
    for (Text key, value; json_take_member(&rest, &key, &value);) {
        if (!key_find(table, key) && settings_has_key(key)) {
            return error_at(file->error, file->document, key,
                            "%.*s is a key of problem.json: to set it for every problem, put it "
                            "inside \"defaults\": {...}",
                            TEXT_FORMAT(key));
        }
    }
    return true;
}

static bool read_object(const JsonFile *file, Text object, SuiteSettings *settings) {
    KeyTable table = {.keys = keys, .count = COUNT_OF(keys)};
    Member members[SLOT_COUNT] = {0};
    if (!check_no_stray_default(file, object, &table) ||
        !members_sort(file, object, &table, members)) {
        return false;
    }
    Member defaults = members[SLOT_DEFAULTS];
    if (member_is_set(defaults) &&
        !settings_read_defaults(file, defaults.value, &settings->defaults)) {
        return false;
    }
    return read_encoding(file, members[SLOT_ENCODING], &settings->encoding) &&
           read_patterns(file, members[SLOT_SOLVERS], "solvers", PATTERN_SOLVERS,
                         &settings->solvers) &&
           read_patterns(file, members[SLOT_EXCLUDE], "exclude", PATTERN_EXCLUDE,
                         &settings->excluded);
}

bool suite_settings_read(Arena *arena, const char *root, const SuiteSettings **settings,
                         Error *error) {
    *settings = NULL;
    const char *path = path_join(arena, root, SUITE_FILE);
    if (path_is_absent(path)) {
        return true;
    }
    SuiteSettings *read = ARENA_NEW(arena, SuiteSettings);
    *settings = read;
    JsonFile file;
    Text object;
    return json_file_read_object(arena, path, SUITE_FILE, &file, &object, error) &&
           read_object(&file, object, read);
}
