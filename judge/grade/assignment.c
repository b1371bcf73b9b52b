#include "grade/assignment.h"

#include <string.h>

Assignment assignment_load(Arena *arena, const Suite *suite, const char *id) {
    SCOPED_ARENA(scratch);
    Assignment assignment = {.id = id, .key = name_key(arena, name_normal(&scratch, id))};
    Problem problem;
    if (!problem_load(&scratch, suite, &(Target){.id = id, .has_cases = true}, &(Overrides){0},
                      &problem, &(Error){.arena = &scratch})) {
        return assignment;
    }
    assignment.wants_program = problem_is_text(&problem) || problem.mode == MODE_PROGRAM;
    if (!assignment.wants_program) {
        const char *entry =
            problem.signatures.count ? problem.signatures.items[0].name : "solution";
        assignment.entry = text_copy(arena, text_of(entry));
    }
    return assignment;
}

bool assignment_is_mentioned(const Assignment *assignment, Mention mention) {
    return mention.key && strcmp(mention.key, assignment->key) == 0;
}

bool assignment_allows(const Assignment *assignment, const Language *language) {
    return assignment && language;
}

bool assignment_supplies(const Assignment *assignment, const char *path) {
    return !assignment && !path;
}
