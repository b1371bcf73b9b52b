#include "grade/assignment.h"

#include <string.h>

#include "base/path.h"

static Given given_of(Arena *arena, const SupportFile *file) {
    Given given = {text_copy(arena, text_of(file->name)), .language = language_of_file(file->name)};
    Document document;
    if (document_read_source(arena, file->path, file->name, &document, &(Error){.arena = arena})) {
        OutlineReader *read = given.language ? given.language->read_outline : outline_cpp;
        given.outline = read(arena, document.text);
    }
    return given;
}

static void take_from(Arena *arena, const Problem *problem, Assignment *assignment) {
    assignment->is_program = problem_is_text(problem) || problem->mode == MODE_PROGRAM;
    const char *entry = problem->signatures.count ? problem->signatures.items[0].name : "solution";
    assignment->entry = assignment->is_program ? NULL : text_copy(arena, text_of(entry));
    FOR_EACH(name, &problem->languages) {
        LIST_PUSH(arena, &assignment->languages, text_copy(arena, text_of(*name)));
    }
    FOR_EACH(file, &problem->support) {
        LIST_PUSH(arena, &assignment->given, given_of(arena, file));
    }
}

Assignment assignment_load(Arena *arena, const Suite *suite, const char *id) {
    SCOPED_ARENA(scratch);
    Assignment assignment = {.id = id, .key = name_key(arena, name_normal(&scratch, id))};
    Target target = {.id = id, .has_cases = true};
    Error ignored = {.arena = &scratch};
    Problem problem;
    if (problem_load(&scratch, suite, &target, &(Overrides){0}, &problem, &ignored)) {
        take_from(arena, &problem, &assignment);
    }
    return assignment;
}

bool assignment_is_mentioned(const Assignment *assignment, Mention mention) {
    return mention.key && strcmp(mention.key, assignment->key) == 0;
}

bool assignment_allows(const Assignment *assignment, const Language *language) {
    return !assignment->languages.count || strings_contain(&assignment->languages, language->name);
}

bool assignment_wants_main(const Assignment *assignment, const Language *language) {
    FOR_EACH(given, &assignment->given) {
        if (given->language == language && given->outline.is_program) {
            return false;
        }
    }
    return assignment->is_program;
}

bool assignment_supplies(const Assignment *assignment, const char *path) {
    FOR_EACH(given, &assignment->given) {
        if (strcmp(path_name(given->name), path_name(path)) == 0) {
            return true;
        }
    }
    return false;
}
