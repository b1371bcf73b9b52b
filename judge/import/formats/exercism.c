/* Imports Exercism's canonical-data.json. Each of its cases names a "property", which is the
 * function that it tests. Every property becomes a problem of its own, with a signature inferred
 * from the cases' values. */
#include <string.h>

#include "base/path.h"
#include "import/importer.h"
#include "suite/json_file.h"
#include "value/json.h"
#include "value/signature.h"

enum {
    PROPERTY_LIMIT = 100,
    PARAMETER_LIMIT = 100,
};

typedef struct ExercismTest {
    const char *name; /* its groups' descriptions and its own */
    Text object;
    bool is_random; /* it, or a group around it, has the scenario "random" */
} ExercismTest;

typedef LIST_OF(ExercismTest) ExercismTests;

typedef struct ExercismProperty {
    const char *name;
    ExercismTests tests;
} ExercismProperty;

typedef struct Exercise {
    JsonFile file;
    const char *name;
    LIST_OF(ExercismProperty) properties;
    Strings superseded; /* the ids of cases that others reimplement */
} Exercise;

static bool is_canonical_data(const ImportSource *source) {
    return json_member(source->object, "exercise").size &&
           json_member(source->object, "cases").size;
}

static bool check_test(const JsonFile *file, Text object) {
    static const char *const keys[] = {"property", "input", "expected"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (!json_member(object, keys[i]).size) {
            return error_at(file->error, file->document, text_head(object, 1),
                            "this case has no \"%s\"", keys[i]);
        }
    }
    Text input = json_member(object, "input");
    return json_kind(input) == JSON_OBJECT || json_file_refuse(file, input, "input", "an object");
}

static bool add_test(Exercise *exercise, ExercismTest test) {
    const JsonFile *file = &exercise->file;
    const char *name = NULL;
    if (!check_test(file, test.object) ||
        !json_file_string(file, json_member(test.object, "property"), "property", &name)) {
        return false;
    }
    STRINGS_ADD(file->arena, &exercise->superseded,
                json_member_string(file->arena, test.object, "reimplements"));
    FOR_EACH(property, &exercise->properties) {
        if (strcmp(property->name, name) == 0) {
            LIST_PUSH(file->arena, &property->tests, test);
            return true;
        }
    }
    ExercismProperty property = {name, {0}};
    LIST_PUSH(file->arena, &property.tests, test);
    LIST_PUSH(file->arena, &exercise->properties, property);
    return exercise->properties.count <= PROPERTY_LIMIT ||
           error_set(file->error, "it tests more than %d properties", PROPERTY_LIMIT);
}

/* Describes a case or a group that lies in the group `outer`. */
static ExercismTest test_within(Arena *arena, const ExercismTest *outer, Text object) {
    const char *name = json_member_string(arena, object, "description");
    if (name && outer->name) {
        name = string_printf(arena, "%s: %s", outer->name, name);
    }
    bool is_random = text_find(json_member(object, "scenarios"), "\"random\"") != NULL;
    return (ExercismTest){name ? name : outer->name, object, is_random || outer->is_random};
}

static bool add_tests(Exercise *exercise, const ExercismTest *group) {
    Text cases = json_member(group->object, "cases");
    if (json_kind(cases) != JSON_ARRAY) {
        return json_file_refuse(&exercise->file, cases, "cases", "an array");
    }
    Text rest = json_inside(cases);
    for (Text item; json_take_value(&rest, &item);) {
        ExercismTest test = test_within(exercise->file.arena, group, item);
        bool is_group = json_member(item, "cases").size > 0;
        if (!(is_group ? add_tests(exercise, &test) : add_test(exercise, test))) {
            return false;
        }
    }
    return true;
}

/* Returns why the test cannot be a case, or NULL. */
static const char *reason_to_skip(const Exercise *exercise, const ExercismTest *test) {
    const char *id = json_member_string(exercise->file.arena, test->object, "uuid");
    Text expected = json_member(test->object, "expected");
    if (id && strings_search(&exercise->superseded, id)) {
        return "a later case replaces it";
    }
    if (json_member(expected, "error").size && json_count(expected) == 1) {
        return "it expects an error, and a solver that throws is RE";
    }
    return test->is_random ? "it describes a random answer" : NULL;
}

static ExercismTests usable_tests(const Exercise *exercise, const ExercismProperty *property,
                                  Draft *draft) {
    Arena *arena = exercise->file.arena;
    LeftOutItems skipped = {0};
    ExercismTests usable = {0};
    FOR_EACH(test, &property->tests) {
        const char *reason = reason_to_skip(exercise, test);
        if (reason) {
            const char *name = test->name ? test->name : property->name;
            LIST_PUSH(arena, &skipped, {string_printf(arena, "\"%s\"", name), reason});
        } else {
            LIST_PUSH(arena, &usable, *test);
        }
    }
    draft_note_left_out_items(draft, &skipped);
    return usable;
}

static Strings parameter_names(Arena *arena, const ExercismTests *tests) {
    Strings names = {0};
    FOR_EACH(test, tests) {
        Text rest = json_inside(json_member(test->object, "input"));
        for (Text key, value;
             names.count < PARAMETER_LIMIT && json_take_member(&rest, &key, &value);) {
            strings_add_once(arena, &names, json_decode_string(arena, key).data);
        }
    }
    return names;
}

/* Returns the input with null for each argument that only other cases give. */
static Text whole_input(Arena *arena, const Strings *names, Text input, Draft *draft) {
    if (json_count(input) >= names->count) {
        return input;
    }
    Buffer whole = {.arena = arena};
    FOR_EACH(name, names) {
        Text value = json_member(input, *name);
        buffer_add_string(&whole, whole.size ? "," : "{");
        json_add_string(&whole, text_of(*name));
        buffer_printf(&whole, ":%.*s", TEXT_FORMAT(value.size ? value : text_of("null")));
        if (!value.size) {
            draft_note(draft, "\"%s\" is null in the cases that do not give it", *name);
        }
    }
    buffer_add_char(&whole, '}');
    return buffer_text(&whole);
}

/* Returns the type of one argument across all the cases, or of their answers if `name` is NULL. */
static Type type_in_cases(Arena *arena, const Draft *draft, const char *name) {
    Texts values = {0};
    FOR_EACH(test, &draft->cases) {
        LIST_PUSH(arena, &values, name ? json_member(test->input, name) : test->expected);
    }
    Type type = type_of_values(&values);
    bool has_real = false;
    FOR_EACH(value, &values) {
        has_real = has_real || text_find(*value, ".") || text_find(*value, "e");
    }
    /* As doubles, integers beyond 64 bits would be compared with a tolerance. */
    return type.base == TYPE_DOUBLE && !has_real ? (Type){TYPE_ANY, 0} : type;
}

/* If a name cannot stand in a signature, none is set, and each solver declares its own. */
static void add_signature(Arena *arena, const char *function, const Strings *names, Draft *draft) {
    Signature signature = {.name = function, .result = type_in_cases(arena, draft, NULL)};
    FOR_EACH(name, names) {
        LIST_PUSH(arena, &signature.parameters, {*name, type_in_cases(arena, draft, *name)});
    }
    Text text = text_of(signature_format(arena, &signature));
    Text fault;
    if (signature_parse(arena, text, &signature, &fault, &(Error){.arena = arena})) {
        draft_set_string(draft, "signature", text.data);
    }
}

static Text statement_of(const Exercise *exercise, const ImportSource *source, Strings *unread) {
    static const char *const files[] = {"introduction.md", "instructions.md", "description.md"};
    Arena *arena = exercise->file.arena;
    Buffer page = {.arena = arena};
    buffer_printf(&page, "# %s\n", exercise->name);
    bool has_own_folder = source->path && !strcmp(path_name(source->path), "canonical-data.json");
    for (size_t i = 0; has_own_folder && i < COUNT_OF(files); i++) {
        const char *path = path_join(arena, path_folder(arena, source->path), files[i]);
        Document document;
        if (path_is_file(path) && !path_is_link(path) &&
            document_read(arena, path, path, &document, &(Error){.arena = arena})) {
            buffer_printf(&page, "\n%.*s\n", TEXT_FORMAT(text_trim(document.text)));
        } else if (!path_is_absent(path)) {
            LIST_PUSH(arena, unread, files[i]);
        }
    }
    Text comments = json_member(source->object, "comments");
    Texts lines = text_starts_with(comments, "[") ? json_items(arena, comments) : (Texts){0};
    buffer_add_string(&page, lines.count ? "\n## About the cases\n\n" : "");
    FOR_EACH(line, &lines) {
        Text text = json_kind(*line) == JSON_STRING ? json_decode_string(arena, *line) : *line;
        buffer_printf(&page, "%.*s\n", TEXT_FORMAT(text_trim(text)));
    }
    return buffer_text(&page);
}

/* Turns "allergicTo" into "allergic To", so that the id gets a hyphen there. */
static const char *spaced_name(Arena *arena, const char *name) {
    Buffer spaced = {.arena = arena};
    for (const char *at = name; *at; at++) {
        bool starts_word = at > name && *at >= 'A' && *at <= 'Z' && at[-1] >= 'a';
        buffer_printf(&spaced, "%s%c", starts_word ? " " : "", *at);
    }
    return buffer_string(&spaced);
}

static Draft draft_of(const Exercise *exercise, const ExercismProperty *property) {
    Arena *arena = exercise->file.arena;
    Draft draft = {
        .arena = arena, .name = exercise->name, .part = spaced_name(arena, property->name)};
    ExercismTests tests = usable_tests(exercise, property, &draft);
    Strings names = parameter_names(arena, &tests);
    FOR_EACH(test, &tests) {
        Text input = whole_input(arena, &names, json_member(test->object, "input"), &draft);
        Text expected = json_member(test->object, "expected");
        draft_note_other_keys(
            &draft, test->object,
            "uuid reimplements description comments scenarios property input expected");
        LIST_PUSH(arena, &draft.cases,
                  (DraftCase){.name = test->name, .input = input, .expected = expected});
    }
    const char *title = exercise->properties.count > 1
                            ? string_printf(arena, "%s: %s", exercise->name, property->name)
                            : exercise->name;
    draft_set_string(&draft, "title", title);
    add_signature(arena, property->name, &names, &draft);
    return draft;
}

static bool add_drafts(const Exercise *exercise, Text statement, Drafts *drafts) {
    Arena *arena = exercise->file.arena;
    Strings unusable = {0};
    size_t first = drafts->count;
    FOR_EACH(property, &exercise->properties) {
        Draft draft = draft_of(exercise, property);
        draft.statement = statement;
        if (draft.cases.count) {
            LIST_PUSH(arena, drafts, draft);
        } else {
            strings_printf(arena, &unusable, "\"%s\" has no case that judge can use; %s",
                           property->name, strings_join(arena, &draft.notes, "; "));
        }
    }
    if (drafts->count == first) {
        return error_set(exercise->file.error, "%s",
                         unusable.count ? strings_join(arena, &unusable, "; ") : "it has no cases");
    }
    strings_add_all(arena, &drafts->items[first].notes, &unusable);
    drafts->items[first].part = drafts->count - first > 1 ? drafts->items[first].part : NULL;
    return true;
}

static bool read_canonical_data(Arena *arena, const ImportSource *source, Drafts *drafts,
                                Error *error) {
    Exercise exercise = {.file = {.arena = arena, .document = source->document, .error = error}};
    if (!json_file_string(&exercise.file, json_member(source->object, "exercise"), "exercise",
                          &exercise.name) ||
        !add_tests(&exercise, &(ExercismTest){.object = source->object})) {
        return false;
    }
    strings_sort(&exercise.superseded);
    Strings unread = {0};
    size_t first = drafts->count;
    if (!add_drafts(&exercise, statement_of(&exercise, source, &unread), drafts)) {
        return false;
    }
    draft_note_left_out(&drafts->items[first], &unread,
                        "it is a link, or is not UTF-8 text; --encoding names another encoding");
    draft_note_other_keys(&drafts->items[first], source->object, "exercise comments cases version");
    return true;
}

const Importer exercism_importer = {"Exercism", is_canonical_data, read_canonical_data};
