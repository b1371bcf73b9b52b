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
    const char *property;
} ExercismTest;

typedef LIST_OF(ExercismTest) ExercismTests;

typedef struct Exercise {
    JsonFile file;
    const char *name;
    ExercismTests tests;
    Strings properties;
    Strings superseded; /* the ids of cases that others reimplement */
} Exercise;

static bool is_canonical_data(const ImportSource *source) {
    return json_member(source->object, "exercise").size &&
           json_member(source->object, "cases").size;
}

static bool add_test(Exercise *exercise, ExercismTest test) {
    static const char *const keys[] = {"property", "input", "expected"};
    const JsonFile *file = &exercise->file;
    FOR_EACH_ROW(key, keys) {
        if (!json_member(test.object, *key).size) {
            return json_file_fail(file, text_head(test.object, 1), "this case has no \"%s\"", *key);
        }
    }
    json_file_expect(file, json_member(test.object, "input"), JSON_OBJECT, "input", "an object");
    test.property = json_file_string(file, json_member(test.object, "property"), "property");
    STRINGS_ADD(file->arena, &exercise->superseded,
                json_member_string(file->arena, test.object, "reimplements"));
    strings_add_once(file->arena, &exercise->properties, test.property);
    LIST_PUSH(file->arena, &exercise->tests, test);
    return json_file_is_sound(file) &&
           (exercise->properties.count <= PROPERTY_LIMIT ||
            error_set(file->error, "it tests more than %d properties", PROPERTY_LIMIT));
}

/* Describes a case or a group that lies in the group `outer`. */
static ExercismTest test_within(Arena *arena, const ExercismTest *outer, Text object) {
    const char *name = json_member_string(arena, object, "description");
    if (name && outer->name) {
        name = string_printf(arena, "%s: %s", outer->name, name);
    }
    bool is_random = text_find(json_member(object, "scenarios"), "\"random\"") != NULL;
    return (ExercismTest){name ? name : outer->name, object,
                          .is_random = is_random || outer->is_random};
}

static bool add_tests(Exercise *exercise, const ExercismTest *group) {
    Texts items =
        json_file_items(&exercise->file, json_member(group->object, "cases"), "cases", "an array");
    FOR_EACH(item, &items) {
        ExercismTest test = test_within(exercise->file.arena, group, *item);
        bool is_group = json_member(*item, "cases").size > 0;
        if (!(is_group ? add_tests(exercise, &test) : add_test(exercise, test))) {
            return false;
        }
    }
    return json_file_is_sound(&exercise->file);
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

static ExercismTests usable_tests(const Exercise *exercise, const char *property, Draft *draft) {
    Arena *arena = exercise->file.arena;
    LeftOutItems skipped = {0};
    ExercismTests usable = {0};
    FOR_EACH(test, &exercise->tests) {
        if (strcmp(test->property, property) != 0) {
            continue;
        }
        const char *reason = reason_to_skip(exercise, test);
        if (reason) {
            LIST_PUSH(arena, &skipped,
                      {string_printf(arena, "\"%s\"", test->name ? test->name : property), reason});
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
    Strings members = {0};
    FOR_EACH(name, names) {
        Text value = json_member(input, *name);
        if (!value.size) {
            draft_note(draft, "\"%s\" is null in the cases that do not give it", *name);
            value = text_of("null");
        }
        strings_printf(arena, &members, "%s:%.*s", json_of_string(arena, *name),
                       TEXT_FORMAT(value));
    }
    return text_of(string_printf(arena, "{%s}", strings_join(arena, &members, ",")));
}

/* Returns the type of one argument across all the cases, or of their answers if `name` is NULL. */
static Type type_in_cases(Arena *arena, const Draft *draft, const char *name) {
    Texts values = {0};
    FOR_EACH(test, &draft->cases) {
        LIST_PUSH(arena, &values, name ? json_member(test->input, name) : test->expected);
    }
    Type type = type_of_values(&values);
    bool has_real = LIST_ANY(value, &values, text_find(*value, ".") || text_find(*value, "e"));
    /* As doubles, integers beyond 64 bits would be compared with a tolerance. */
    return type.base == TYPE_DOUBLE && !has_real ? (Type){.base = TYPE_ANY} : type;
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

static Draft draft_of(const Exercise *exercise, const char *property) {
    Arena *arena = exercise->file.arena;
    Draft draft = {.arena = arena, .name = exercise->name, .part = spaced_name(arena, property)};
    ExercismTests tests = usable_tests(exercise, property, &draft);
    Strings names = parameter_names(arena, &tests);
    FOR_EACH(test, &tests) {
        Text input = whole_input(arena, &names, json_member(test->object, "input"), &draft);
        Text expected = json_member(test->object, "expected");
        draft_note_other_keys(
            &draft, test->object,
            "uuid reimplements description comments scenarios property input expected");
        LIST_PUSH(arena, &draft.cases, {test->name, .input = input, .expected = expected});
    }
    const char *title = string_printf(arena, "%s: %s", exercise->name, property);
    draft_set_string(&draft, "title", exercise->properties.count > 1 ? title : exercise->name);
    Signature signature = {.name = property, .result = type_in_cases(arena, &draft, NULL)};
    FOR_EACH(name, &names) {
        LIST_PUSH(arena, &signature.parameters,
                  {*name, .type = type_in_cases(arena, &draft, *name)});
    }
    /* Without a signature, each solver declares its own. */
    if (signature_is_writable(arena, &signature)) {
        draft_set_string(&draft, "signature", signature_format(arena, &signature));
    }
    return draft;
}

static bool read_canonical_data(Arena *arena, const ImportSource *source, Drafts *drafts,
                                Error *error) {
    Exercise exercise = {.file = json_file_of(arena, source->document, error)};
    exercise.name =
        json_file_string(&exercise.file, json_member(source->object, "exercise"), "exercise");
    if (!add_tests(&exercise, &(ExercismTest){.object = source->object})) {
        return false;
    }
    strings_sort(&exercise.superseded);
    Strings unread = {0};
    Strings unusable = {0};
    Text statement = statement_of(&exercise, source, &unread);
    size_t earlier_count = drafts->count;
    FOR_EACH(property, &exercise.properties) {
        Draft draft = draft_of(&exercise, *property);
        draft.statement = statement;
        if (draft.cases.count) {
            LIST_PUSH(arena, drafts, draft);
        } else {
            strings_printf(arena, &unusable, "\"%s\" has no case that judge can use; %s", *property,
                           strings_join(arena, &draft.notes, "; "));
        }
    }
    if (drafts->count == earlier_count) {
        return error_set(error, "%s",
                         unusable.count ? strings_join(arena, &unusable, "; ") : "it has no cases");
    }
    Draft *first = &drafts->items[earlier_count];
    first->part = drafts->count - earlier_count > 1 ? first->part : NULL;
    strings_add_all(arena, &first->notes, &unusable);
    draft_note_left_out(first, &unread,
                        "it is a link, or is not UTF-8 text; --encoding names another encoding");
    draft_note_other_keys(first, source->object, "exercise comments cases version");
    return true;
}

const Importer exercism_importer = {"Exercism", is_canonical_data, read_canonical_data};
