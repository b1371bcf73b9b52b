/* Loads a problem. Its settings come first, since they say what its cases must look like. Then each
 * case file is read and each case checked, and last the cases are put into their groups and given
 * their overrides.
 *
 * A JSON case file holds {"cases": [...]}, an array of cases, or cases one after another. */
#include <string.h>

#include "base/path.h"
#include "base/terminal.h"
#include "base/unicode.h"
#include "suite/case_check.h"
#include "suite/case_files.h"
#include "suite/case_overrides.h"
#include "suite/case_recipe.h"
#include "suite/case_setup.h"
#include "suite/json_file.h"
#include "suite/layout.h"
#include "suite/settings.h"
#include "value/json.h"

enum {
    MOST_COMPARED_NAMES = 64
};

enum {
    SLOT_INPUT,
    SLOT_EXPECTED,
    SLOT_ALSO_ACCEPTED,
    SLOT_NAME,
    SLOT_DESCRIPTION,
    SLOT_GROUP,
    SLOT_HIDDEN,
    SLOT_ARGV,
    SLOT_FILES,
    SLOT_EXIT_CODE,
    SLOT_RECIPE,
    SLOT_ANY_ANSWER,
    SLOT_EXPECTED_FILES,
    SLOT_RAISES,
    SLOT_POINTS,
    SLOT_COUNT,
};

static const JsonKey case_keys[] = {
    {"input", SLOT_INPUT},
    {"expected", SLOT_EXPECTED},
    {"name", SLOT_NAME},
    {"group", SLOT_GROUP},
    {"hidden", SLOT_HIDDEN},
    {"inputs", SLOT_INPUT},
    {"args", SLOT_INPUT},
    {"stdin", SLOT_INPUT},
    {"output", SLOT_EXPECTED},
    {"expected_output", SLOT_EXPECTED},
    {"stdout", SLOT_EXPECTED},
    {"description", SLOT_DESCRIPTION},
    {"format", JSON_SLOT_FORMAT},
    {"argv", SLOT_ARGV},
    {"files", SLOT_FILES},
    {"exit_code", SLOT_EXIT_CODE},
    {"also_accepted", SLOT_ALSO_ACCEPTED},
    {"recipe", SLOT_RECIPE},
    {"any_answer", SLOT_ANY_ANSWER},
    {"expected_files", SLOT_EXPECTED_FILES},
    {"raises", SLOT_RAISES},
    {"points", SLOT_POINTS},
};

static const JsonKey list_keys[] = {
    {"cases", 0}, {"tests", 0}, {"test_cases", 0}, {"format", JSON_SLOT_FORMAT}};

/* Whether the key only describes a case, and can be ignored. Any other unknown key may be meant to
 * change it. */
static bool describes_a_case(Text key) {
    return json_key_is(key, "comment comments explanation note id uuid tags url $schema") ||
           text_is_any_case(text_head(json_inside(key), 2), "x-");
}

static bool describes_a_file(Text key) {
    return describes_a_case(key) || json_key_is(key, "name title description");
}

static const JsonKeyTable case_table = {case_keys, COUNT_OF(case_keys), describes_a_case};
static const JsonKeyTable list_table = {list_keys, COUNT_OF(list_keys), describes_a_file};

typedef struct CaseFileReader {
    JsonFile file;
    const Case *model; /* what each case starts as; its name is the stem of theirs */
    Problem *problem;
    size_t count;        /* of this file's cases so far */
    const char *counted; /* how far its lines are counted */
    size_t line;         /* the line that `counted` is on */
} CaseFileReader;

static size_t line_of(CaseFileReader *reader, const char *at) {
    for (; reader->counted < at; reader->counted++) {
        reader->line += *reader->counted == '\n';
    }
    return reader->line;
}

/* Reads a name or a group, which may also be written as a number. Returns NULL if the value is left
 * out or empty. */
static const char *read_label(const JsonFile *file, Text value, const char *what) {
    if (value.size && json_kind(value) == JSON_NUMBER) {
        return text_copy(file->arena, value);
    }
    if (text_is(value, "\"\"") || !json_file_expect(file, value, JSON_STRING, what, "a string")) {
        return NULL;
    }
    SCOPED_ARENA(scratch);
    Text decoded = json_decode_string(&scratch, value);
    bool has_nul = strlen(decoded.data) < decoded.size;
    return text_copy(file->arena, has_nul ? text_of(text_printable(&scratch, decoded)) : decoded);
}

static void read_labels(const CaseFileReader *reader, const JsonMember *members, Case *test) {
    const JsonFile *file = &reader->file;
    const char *name = read_label(file, members[SLOT_NAME].value, "name");
    const char *group = read_label(file, members[SLOT_GROUP].value, "group");
    name = name ? name : read_label(file, members[SLOT_DESCRIPTION].value, "description");
    test->name = name ? name : string_printf(file->arena, "%s#%zu", test->name, reader->count);
    test->group = group ? group : test->group;
    test->is_hidden_by_folder &= !members[SLOT_HIDDEN].value.size;
    test->is_hidden = json_file_flag(file, members[SLOT_HIDDEN].value, "hidden");
}

/* Several classes are for a problem that is solved in several languages. */
static Strings read_raises(const JsonFile *file, const JsonMember *members) {
    Text value = members[SLOT_RAISES].value;
    if (value.size && members[SLOT_EXPECTED].written.size) {
        json_file_fail(file, value, "this case has both \"raises\" and \"expected\": remove one");
    }
    return value.size && json_kind(value) == JSON_ARRAY
               ? json_file_strings(file, value, "raises")
               : STRINGS_OF(file->arena, json_file_string(file, value, "raises"));
}

static void read_values(const CaseFileReader *reader, Text object, const JsonMember *members,
                        Case *test) {
    const Problem *problem = reader->problem;
    test->input = members[SLOT_INPUT].written;
    test->expected = members[SLOT_EXPECTED].written;
    test->also_accepted = members[SLOT_ALSO_ACCEPTED].value;
    test->takes_any_answer =
        json_file_flag(&reader->file, members[SLOT_ANY_ANSWER].value, "any_answer");
    test->recipe = case_recipe_read(&reader->file, members[SLOT_RECIPE].value);
    if ((test->recipe && test->input.size) || (test->takes_any_answer && test->expected.size)) {
        json_file_fail(&reader->file, object, "this case has both %s: remove one",
                       test->takes_any_answer && test->expected.size
                           ? "\"any_answer\" and \"expected\""
                           : "a \"recipe\" and an \"input\"");
    }
    test->input = test->recipe ? members[SLOT_RECIPE].value : test->input;
    if (test->input.size == 0) {
        test->input = text_head(object, 1);
        test->has_no_input = true;
        if (problem->signatures.count ||
            !(members[SLOT_ARGV].value.size || members[SLOT_FILES].value.size ||
              members[SLOT_EXPECTED_FILES].value.size)) {
            json_file_fail(
                &reader->file, object,
                "this case has no \"input\": add the arguments, or a program's standard input");
        }
    }
    test->is_text = test->has_no_input || (test->recipe && problem_is_text(problem)) ||
                    (problem->signatures.count == 0 && json_kind(test->input) == JSON_STRING);
    /* A program's output cannot be null, so in a text case null means that there is no answer. */
    if (test->is_text && problem_needs_no_answers(problem)) {
        test->expected = members[SLOT_EXPECTED].value;
    }
    test->has_expected = test->expected.size > 0;
    test->takes_any_answer |= test->raises.count || (!test->has_expected && test->setup &&
                                                     test->setup->expected_files.count);
    if (!test->has_expected && !test->takes_any_answer && !problem_needs_no_answers(problem)) {
        json_file_fail(&reader->file, object,
                       "this case has no \"expected\": add the right answer");
    }
}

/* Without a signature, arguments may be bound in order, and a repeated name would go unnoticed. */
static void check_names_differ(const JsonFile *file, Text input) {
    Text names[MOST_COMPARED_NAMES];
    Text rest = json_inside(input);
    Text value;
    for (size_t i = 0; i < COUNT_OF(names) && json_take_member(&rest, &names[i], &value); i++) {
        for (size_t earlier = 0; earlier < i; earlier++) {
            if (text_equal(names[earlier], names[i])) {
                json_file_fail(file, names[i], "%.*s is given twice: remove one",
                               TEXT_FORMAT(names[i]));
            }
        }
    }
}

static bool add_case(CaseFileReader *reader, Text object) {
    const JsonFile *file = &reader->file;
    if (json_kind(object) != JSON_OBJECT) {
        return json_file_fail(
            file, object,
            "a case must be an object, {\"input\": ..., \"expected\": ...}, but this is %s",
            json_describe(file->arena, object));
    }
    reader->count++;
    Case test = *reader->model;
    test.document = file->document;
    test.line = line_of(reader, object.data);
    JsonMember members[SLOT_COUNT] = {0};
    json_file_members(file, object, &case_table, members);
    read_labels(reader, members, &test);
    test.setup = case_setup_read(file, members[SLOT_ARGV].value, members[SLOT_FILES].value,
                                 members[SLOT_EXPECTED_FILES].value, members[SLOT_EXIT_CODE].value);
    test.has_points = members[SLOT_POINTS].value.size > 0;
    test.points = points_read(file, members[SLOT_POINTS].value, "points", 0);
    test.raises = read_raises(file, members);
    read_values(reader, object, members, &test);
    if (!test.is_text && !reader->problem->signatures.count &&
        json_kind(test.input) == JSON_OBJECT) {
        check_names_differ(file, test.input);
    }
    if (!json_file_is_sound(file) || !case_check(reader->problem, &test, file->error)) {
        return false;
    }
    LIST_PUSH(file->arena, &reader->problem->cases, test);
    return true;
}

/* Whether an object at the top of a file is itself a case, and not a holder of cases. */
static bool is_case(Text object) {
    bool has_case_key = false;
    Text rest = json_inside(object);
    for (Text key, value; json_take_member(&rest, &key, &value);) {
        const JsonKey *as_list = json_key_find(&list_table, key);
        if (as_list && as_list->slot != JSON_SLOT_FORMAT) {
            return false;
        }
        const JsonKey *as_case = json_key_find(&case_table, key);
        has_case_key |= as_case && (as_case->slot == SLOT_INPUT || as_case->slot == SLOT_EXPECTED);
    }
    return has_case_key;
}

/* Returns the array of cases in an object that holds them, or the empty text if it has only a
 * "format". */
static Text list_in(const JsonFile *file, Text object) {
    JsonMember list = {0};
    Text rest = json_inside(object);
    if (json_file_members(file, object, &list_table, &list) && !list.key.size &&
        !(json_count(object) == 1 && json_key_is(json_take_token(&rest), "format"))) {
        json_file_fail(file, object,
                       "this object has neither \"cases\" nor \"input\": write {\"cases\": "
                       "[{\"input\": ..., \"expected\": ...}]}");
    }
    return list.written;
}

static bool add_top_level(CaseFileReader *reader, Text value) {
    bool is_holder = json_kind(value) == JSON_OBJECT && !is_case(value);
    if (!is_holder && json_kind(value) != JSON_ARRAY) {
        return add_case(reader, value);
    }
    Text array = is_holder ? list_in(&reader->file, value) : value;
    Texts cases = json_file_items(&reader->file, array, "cases", "an array of cases");
    return json_file_is_sound(&reader->file) && LIST_ALL(object, &cases, add_case(reader, *object));
}

static bool add_json_cases(Arena *arena, const char *path, const Case *model, Problem *problem,
                           Error *error) {
    CaseFileReader reader = {.model = model, .problem = problem, .line = 1};
    Texts values;
    if (!json_file_read(arena, path, model->file, &reader.file, &values, error)) {
        return false;
    }
    if (text_trim(reader.file.document->text).size == 0) {
        return error_in_file(error, model->file,
                             "this file has no cases, as it is empty: add some, or remove it");
    }
    reader.counted = reader.file.document->text.data;
    return LIST_ALL(value, &values, add_top_level(&reader, *value));
}

static bool fail_ungrouped(const Scheme *scheme, const Case *test, Error *error) {
    Arena *arena = error->arena;
    const char *advice = scheme_suggest(arena, scheme, test->group);
    if (test->group) {
        return case_fail(test, error,
                         "this case is in the group \"%s\", which %s does not list: %s",
                         printable_line(arena, test->group), scheme->document->name, advice);
    }
    const char *remedy = test->document ? "give it a \"group\"" : "move it into a group's folder";
    return case_fail(test, error, "%s has \"groups\", and this case is in none: %s; %s",
                     scheme->document->name, remedy, advice);
}

/* Counts each group's cases, hides those of hidden groups, and shares out the points. A case
 * outside the groups is an error, and so is a group with points and no case. Neither rule holds for
 * cases from --cases: if one of those is outside the groups, all are scored as one. */
static bool apply_groups(Problem *problem, bool has_own_cases, Error *error) {
    Scheme *scheme = &problem->scheme;
    const Case *ungrouped = NULL;
    double weight = 0;
    FOR_EACH(test, &problem->cases) {
        Group *group = scheme_group(scheme, test->group);
        test->is_hidden |=
            group && group->sets_hidden ? group->is_hidden : test->is_hidden_by_folder;
        weight += case_weight(test);
        if (group) {
            group->case_count++;
            group->case_weight += case_weight(test);
        } else if (!ungrouped && scheme->groups.count) {
            ungrouped = test;
        }
    }
    if (ungrouped && has_own_cases) {
        return fail_ungrouped(scheme, ungrouped, error);
    }
    if (ungrouped) {
        scheme->groups.count = 0;
    }
    const Group *empty = LIST_FIND(group, &scheme->groups, !group->case_count && group->points > 0);
    if (empty && has_own_cases && problem->cases.count) {
        return error_at(error, scheme->document, empty->span,
                        "no case is in this group, so nothing can earn its points: give some cases "
                        "this \"group\", or remove it");
    }
    if (!scheme->states_points && LIST_ANY(test, &problem->cases, test->has_points)) {
        scheme->points = weight;
        scheme->is_set = true;
    }
    scheme_settle(scheme);
    return true;
}

bool problem_settle_cases(Problem *problem, bool has_own_cases, Error *error) {
    return apply_groups(problem, has_own_cases, error) &&
           case_overrides_apply(problem, has_own_cases, error);
}

static bool add_text_case(Arena *arena, const CaseFile *file, Case test, Problem *problem,
                          Error *error) {
    test.is_text = true;
    test.input_path = file->path;
    test.answer_path = file->answer_path;
    test.has_expected = file->answer_path != NULL;
    if (!case_check(problem, &test, error)) {
        return false;
    }
    if (!test.has_expected && !problem_needs_no_answers(problem)) {
        const char *stem = path_name(file->label);
        return error_in_file(error, file->name,
                             "this input has no answer: add %s.ans or %s.out beside it", stem,
                             stem);
    }
    LIST_PUSH(arena, &problem->cases, test);
    return true;
}

static bool add_cases(Arena *arena, const CaseFile *file, Problem *problem, Error *error) {
    const char *slash = strchr(file->label, '/');
    Case model = {
        .name = file->label,
        .group = slash ? text_copy(arena, text_between(file->label, slash)) : NULL,
        .is_hidden_by_folder = file->is_in_hidden_folder,
        .is_generated = text_ends_with(text_of(file->label), GENERATED_CASES),
        .is_verbatim = problem->comparison.whitespace == WHITESPACE_EXACT,
        .file = file->name,
    };
    return file->is_json ? add_json_cases(arena, file->path, &model, problem, error)
                         : add_text_case(arena, file, model, problem, error);
}

static bool fail_without_cases(const Target *target, const CaseFiles *found, Error *error) {
    static const char example[] = "[{\"input\": [1, 2], \"expected\": 3}]";
    if (found->files.count) {
        return error_in_file(error, found->files.items[0].name,
                             "this file has no cases: add some, as in %s", example);
    }
    if (target->cases_path) {
        return error_in_file(error, target->cases_path,
                             "this folder has no cases: add .json files, or NAME.in with NAME.ans");
    }
    return error_set(error,
                     "%s has no cases: write " CASES_FOLDER "/%s.json, as in %s, or put NAME.in "
                     "and NAME.ans in " CASES_FOLDER "/%s/",
                     target->id, target->id, example, target->id);
}

/* Tests import the solver as a module, so nothing that calls it in another way can apply. */
static bool check_tests_stand_alone(const Problem *problem, const CaseFiles *found, Error *error) {
    if (found->files.count) {
        return error_in_file(error, found->files.items[0].name,
                             "%s has Python tests, and cannot have cases too: move these to a "
                             "second problem with the same \"file\"",
                             problem->id);
    }
    return !problem_has_judging_tool(problem) ||
           error_set(
               error,
               "%s has Python tests, which decide what is right: remove its checker or interactor",
               problem->id);
}

bool problem_load(Arena *arena, const Suite *suite, const Target *target,
                  const Overrides *overrides, Problem *problem, Error *error) {
    const char *settings_id =
        target->cases_path || target->is_loose ? target->settings_id : target->id;
    CaseFiles found;
    if (!settings_load(arena, suite, settings_id, overrides, problem, error) ||
        !case_files_find(arena, suite, target, &found, error)) {
        return false;
    }
    problem->id = target->id;
    problem->settings_id = settings_id;
    if (problem_has_tests(problem)) {
        return check_tests_stand_alone(problem, &found, error);
    }
    LIST_KEEP(file, &found.files,
              !overrides->skips_generated || strcmp(file->label, GENERATED_CASES) != 0);
    if (!LIST_ALL(file, &found.files, add_cases(arena, file, problem, error))) {
        return false;
    }
    bool needs_none =
        overrides->needs_no_cases ||
        (overrides->makes_cases &&
         (problem->signatures.count || problem->input_format.count || problem->generator.path));
    if (problem->cases.count == 0 && !needs_none) {
        return fail_without_cases(target, &found, error);
    }
    return problem_settle_cases(problem, !target->cases_path, error);
}
