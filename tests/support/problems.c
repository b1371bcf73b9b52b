#include "support/problems.h"

void put_json(const char *path, const char *json) {
    if (json) {
        put_file(path, text_replace(arena, text_of(json), "'", "\""));
    }
}

const char *error_line(const Error *error) {
    const char *line =
        error->place ? string_printf(arena, "%s: %s", error->place, error->cause) : error->cause;
    return text_replace(arena, text_of(line), "\"", "'");
}

const char *try_to_load(const Selection *selection, const Overrides *overrides, Problem *problem) {
    Error error = {.arena = arena};
    Suite suite;
    Targets targets;
    bool is_loaded = suite_find(arena, &suite, &error) &&
                     suite_select(arena, &suite, selection, &targets, &error) &&
                     problem_load(arena, &suite, &targets.items[0], overrides, problem, &error);
    return is_loaded ? "" : error_line(&error);
}

static const char *try_to_load_p(Problem *problem) {
    Selection selection = {0};
    STRINGS_ADD(arena, &selection.words, "p");
    return try_to_load(&selection, &(Overrides){0}, problem);
}

Problem load_p(void) {
    Problem problem;
    const char *fault = try_to_load_p(&problem);
    ck_assert_str_eq(fault, "");
    return problem;
}

const char *fault_of_p(void) {
    Problem problem;
    return try_to_load_p(&problem);
}
