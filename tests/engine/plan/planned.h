/* Makes a problem and a planner from the strings in a table's row. */
#pragma once

#include "engine/plan/planner.h"
#include "support/unit.h"

/* `signatures` has one for a function, or a constructor's and its methods' for a design class. It
 * may be NULL. Each of `cases` is a JSON input, perhaps followed by " => " and the expected answer.
 * Both are separated by '|', and JSON is written with ' for ". */
static inline Problem *problem_of(const char *signatures, const char *cases) {
    Problem *problem = ARENA_NEW(arena, Problem);
    Text rest = text_of(signatures);
    for (Text written; text_split(&rest, '|', &written);) {
        Signature signature;
        ck_assert(
            signature_parse(arena, written, &signature, &(Text){0}, &(Error){.arena = arena}));
        LIST_PUSH(arena, &problem->signatures, signature);
    }
    problem->is_design = problem->signatures.count > 1;
    rest = text_of(text_replace(arena, text_of(cases), "'", "\""));
    for (Text written; text_split(&rest, '|', &written);) {
        Case test = {.input = text_of(text_copy(arena, text_until(written, " => "))),
                     .expected = text_of(text_copy(arena, text_past(written, " => ")))};
        test.has_expected = test.expected.size > 0;
        LIST_PUSH(arena, &problem->cases, test);
    }
    return problem;
}

static inline Planner planner_of(const Problem *problem, const char *language_name,
                                 const char *source) {
    const Language *language = language_named(text_of(language_name));
    Outline *outline = ARENA_NEW(arena, Outline);
    *outline = language->read_outline(arena, text_of(source));
    return (Planner){arena, problem, language, .outline = outline};
}
