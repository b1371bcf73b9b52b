#include "engine/test_cases.h"

#include <string.h>

#include "base/path.h"
#include "suite/json_file.h"
#include "value/json.h"
#include "value/number.h"

/* A test's name starts with its file's, as in "test_bank.py::test_pay[5]". */
static Case case_of(const JsonFile *list, const LoadedProblem *loaded, Text listed) {
    Arena *arena = list->arena;
    const Problem *problem = &loaded->problem;
    const char *name = json_member_string(arena, listed, "name");
    const char *file = text_copy(arena, text_until(text_of(name), "::"));
    const SupportFile *shown = LIST_FIND(each, &problem->tests, !strcmp(each->name, file));
    const SupportFile *given =
        shown ? shown : LIST_FIND(each, &problem->hidden_tests, !strcmp(each->name, file));
    const char *place = given ? path_below(loaded->context->suite->root, given->path) : NULL;
    Text points = json_member(listed, "points");
    bool has_points = !text_is(points, "null");
    return (Case){
        .name = name,
        .group = problem->scheme.groups.count ? path_stem(arena, file) : NULL,
        .is_hidden = !shown,
        .is_text = true,
        .takes_any_answer = true,
        .is_test = true,
        .has_points = has_points,
        .points = has_points ? points_read(list, points, "points", 0) : 0,
        .line = (size_t)number_to_double(json_member(listed, "line")),
        .input = text_of(name),
        .file = place ? place : file,
    };
}

bool test_cases_make(LoadedProblem *loaded, Error *error) {
    Arena *arena = &loaded->arena;
    Problem *problem = &loaded->problem;
    if (!problem_has_tests(problem)) {
        return true;
    }
    if (loaded->broken_tool) {
        LIST_PUSH(arena, &problem->cases,
                  (Case){"tests", .is_text = true, .takes_any_answer = true, .is_test = true,
                         .file = "tests"});
        return true;
    }
    JsonFile list;
    Texts values;
    const char *path = path_join(arena, loaded->tools[TOOL_TESTS].built.path, TEST_LIST_FILE);
    if (!json_file_read(arena, path, string_printf(arena, "the tests of %s", problem->id), &list,
                        &values, error)) {
        return false;
    }
    Texts tests = json_items(arena, values.items[0]);
    FOR_EACH(listed, &tests) {
        LIST_PUSH(arena, &problem->cases, case_of(&list, loaded, *listed));
    }
    if (tests.count == 0) {
        return error_set(
            error,
            "the test files of %s have no test that runs: a test's name starts with \"test\"",
            problem->id);
    }
    return json_file_is_sound(&list) && problem_settle_cases(problem, true, error);
}
