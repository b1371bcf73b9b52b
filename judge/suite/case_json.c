#include "suite/case_json.h"

#include <string.h>

#include "base/unicode.h"
#include "suite/case_check.h"
#include "suite/case_setup.h"
#include "suite/json_file.h"
#include "value/json.h"

enum {
    MOST_COMPARED_NAMES = 64
};

enum {
    SLOT_INPUT,
    SLOT_EXPECTED,
    SLOT_NAME,
    SLOT_DESCRIPTION,
    SLOT_GROUP,
    SLOT_HIDDEN,
    SLOT_ARGV,
    SLOT_FILES,
    SLOT_EXIT_CODE,
    SLOT_COUNT,
};

static const Key case_keys[] = {
    {"input", SLOT_INPUT},     {"expected", SLOT_EXPECTED},
    {"name", SLOT_NAME},       {"group", SLOT_GROUP},
    {"hidden", SLOT_HIDDEN},   {"inputs", SLOT_INPUT},
    {"args", SLOT_INPUT},      {"stdin", SLOT_INPUT},
    {"output", SLOT_EXPECTED}, {"expected_output", SLOT_EXPECTED},
    {"stdout", SLOT_EXPECTED}, {"description", SLOT_DESCRIPTION},
    {"format", KEY_FORMAT},    {"argv", SLOT_ARGV},
    {"files", SLOT_FILES},     {"exit_code", SLOT_EXIT_CODE},
};

static const Key list_keys[] = {
    {"cases", 0}, {"tests", 0}, {"test_cases", 0}, {"format", KEY_FORMAT}};

/* Whether the key only describes a case. Any other unknown key may be meant to change it. */
static bool describes_a_case(Text key) {
    static const char *const names[] = {"comment", "comments", "explanation", "note",   "id",
                                        "uuid",    "tags",     "url",         "$schema"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (key_is(key, names[i])) {
            return true;
        }
    }
    return text_is_any_case(text_head(json_inside(key), 2), "x-");
}

static bool describes_a_file(Text key) {
    return describes_a_case(key) || key_is(key, "name") || key_is(key, "title") ||
           key_is(key, "description");
}

static const KeyTable case_table = {case_keys, COUNT_OF(case_keys), describes_a_case};
static const KeyTable list_table = {list_keys, COUNT_OF(list_keys), describes_a_file};

typedef struct Loader {
    JsonFile file;
    const Case *model;
    Problem *problem;
    size_t count;        /* of this file's cases so far */
    const char *counted; /* how far its lines are counted */
    size_t line;         /* the line that `counted` is on */
} Loader;

static size_t line_of(Loader *loader, const char *at) {
    for (; loader->counted < at; loader->counted++) {
        loader->line += *loader->counted == '\n';
    }
    return loader->line;
}

/* A name or a group, which people also write as a number. Left alone if it is null or empty. */
static bool read_label(const JsonFile *file, Text value, const char *what, const char **label) {
    if (value.size == 0 || json_kind(value) == JSON_NULL || text_is(value, "\"\"")) {
        return true;
    }
    if (json_kind(value) == JSON_NUMBER) {
        *label = text_copy(file->arena, value);
        return true;
    }
    if (json_kind(value) != JSON_STRING) {
        return json_file_refuse(file, value, what, "a string");
    }
    SCOPED_ARENA(scratch);
    Text decoded = json_decode_string(&scratch, value);
    bool has_nul = strlen(decoded.data) < decoded.size;
    *label = text_copy(file->arena, has_nul ? text_of(text_printable(&scratch, decoded)) : decoded);
    return true;
}

static bool read_labels(const Loader *loader, const Member *members, Case *test) {
    const JsonFile *file = &loader->file;
    test->name = NULL;
    if (!read_label(file, members[SLOT_NAME].value, "name", &test->name) ||
        !read_label(file, members[SLOT_GROUP].value, "group", &test->group)) {
        return false;
    }
    if (!test->name &&
        !read_label(file, members[SLOT_DESCRIPTION].value, "description", &test->name)) {
        return false;
    }
    if (!test->name) {
        test->name = string_printf(file->arena, "%s#%zu", loader->model->name, loader->count);
    }
    if (!member_is_set(members[SLOT_HIDDEN])) {
        return true;
    }
    test->is_hidden_by_folder = false;
    return json_file_bool(file, members[SLOT_HIDDEN].value, "hidden", &test->is_hidden);
}

static bool fail_missing(const JsonFile *file, Text object, const char *key, const char *remedy) {
    return error_at(file->error, file->document, object, "this case has no \"%s\": %s", key,
                    remedy);
}

static bool read_values(const Loader *loader, Text object, const Member *members, Case *test) {
    const Problem *problem = loader->problem;
    test->input = members[SLOT_INPUT].value;
    test->expected = members[SLOT_EXPECTED].value;
    bool needs_no_input = member_is_set(members[SLOT_ARGV]) || member_is_set(members[SLOT_FILES]);
    if (test->input.size == 0 && needs_no_input && problem->signatures.count == 0) {
        test->input = text_head(object, 1);
        test->has_no_input = true;
    }
    if (test->input.size == 0) {
        return fail_missing(&loader->file, object, "input",
                            "add the arguments, or a program's standard input");
    }
    test->is_text = test->has_no_input ||
                    (problem->signatures.count == 0 && json_kind(test->input) == JSON_STRING);
    /* No program prints a null, so there it stands for a missing answer. */
    if (test->is_text && problem_needs_no_answers(problem) && text_is(test->expected, "null")) {
        test->expected = (Text){0};
    }
    test->has_expected = test->expected.size > 0;
    return test->has_expected || problem_needs_no_answers(problem) ||
           fail_missing(&loader->file, object, "expected", "add the right answer");
}

/* With no signature, names that the solver lacks are bound in order, which would not notice. */
static bool check_names_differ(const JsonFile *file, const Problem *problem, Text input) {
    if (problem->signatures.count || json_kind(input) != JSON_OBJECT) {
        return true;
    }
    Text names[MOST_COMPARED_NAMES];
    Text rest = json_inside(input);
    Text value;
    for (size_t i = 0; i < COUNT_OF(names) && json_take_member(&rest, &names[i], &value); i++) {
        for (size_t earlier = 0; earlier < i; earlier++) {
            if (text_equal(names[earlier], names[i])) {
                return error_at(file->error, file->document, names[i],
                                "%.*s is given twice: remove one", TEXT_FORMAT(names[i]));
            }
        }
    }
    return true;
}

static bool add_case(Loader *loader, Text object) {
    const JsonFile *file = &loader->file;
    if (json_kind(object) != JSON_OBJECT) {
        return error_at(file->error, file->document, object,
                        "a case must be an object, {\"input\": ..., \"expected\": ...}, but this "
                        "is %s",
                        json_describe(file->arena, object));
    }
    loader->count++;
    Case test = *loader->model;
    test.document = file->document;
    test.line = line_of(loader, object.data);
    Member members[SLOT_COUNT] = {0};
    if (!members_sort(file, object, &case_table, members) || !read_labels(loader, members, &test) ||
        !case_setup_read(file, members[SLOT_ARGV], members[SLOT_FILES], members[SLOT_EXIT_CODE],
                         &test.setup) ||
        !read_values(loader, object, members, &test) ||
        (!test.is_text && !check_names_differ(file, loader->problem, test.input)) ||
        !case_check(loader->problem, &test, file->error)) {
        return false;
    }
    LIST_PUSH(file->arena, &loader->problem->cases, test);
    return true;
}

static bool add_array(Loader *loader, Text array) {
    Text rest = json_inside(array);
    for (Text item; json_take_value(&rest, &item);) {
        if (!add_case(loader, item)) {
            return false;
        }
    }
    return true;
}

/* Whether an object at the top of a file is a case itself, and not what holds the cases. */
static bool is_case(Text object) {
    bool has_case_key = false;
    Text rest = json_inside(object);
    for (Text key, value; json_take_member(&rest, &key, &value);) {
        const Key *as_list = key_find(&list_table, key);
        if (as_list && as_list->slot != KEY_FORMAT) {
            return false;
        }
        const Key *as_case = key_find(&case_table, key);
        has_case_key |= as_case && (as_case->slot == SLOT_INPUT || as_case->slot == SLOT_EXPECTED);
    }
    return has_case_key;
}

static bool holds_only_the_format(Text object) {
    Text rest = json_inside(object);
    return json_count(object) == 1 && key_find(&list_table, json_take_token(&rest));
}

static bool add_list(Loader *loader, Text object) {
    const JsonFile *file = &loader->file;
    Member list = {0};
    if (!members_sort(file, object, &list_table, &list)) {
        return false;
    }
    if (list.key.size == 0) {
        return holds_only_the_format(object) ||
               error_at(file->error, file->document, object,
                        "this object has neither \"cases\" nor \"input\": write {\"cases\": "
                        "[{\"input\": ..., \"expected\": ...}]}");
    }
    if (json_kind(list.value) != JSON_ARRAY) {
        return json_file_refuse(file, list.value, "cases", "an array of cases");
    }
    return add_array(loader, list.value);
}

static bool add_top_level(Loader *loader, Text value) {
    if (json_kind(value) == JSON_ARRAY) {
        return add_array(loader, value);
    }
    if (json_kind(value) == JSON_OBJECT && !is_case(value)) {
        return add_list(loader, value);
    }
    return add_case(loader, value);
}

bool case_json_load(Arena *arena, const char *path, const Case *model, Problem *problem,
                    Error *error) {
    Loader loader = {.model = model, .problem = problem, .line = 1};
    Texts values;
    if (!json_file_read(arena, path, model->file, &loader.file, &values, error)) {
        return false;
    }
    if (text_trim(loader.file.document->text).size == 0) {
        return error_in_file(error, model->file,
                             "this file has no cases, as it is empty: add some, or remove it");
    }
    loader.counted = loader.file.document->text.data;
    FOR_EACH(value, &values) {
        if (!add_top_level(&loader, *value)) {
            return false;
        }
    }
    return true;
}
