#include "grade/submissions/assignment.h"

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

Claim assignment_claim(const Assignment *assignment, const Piece *piece) {
    bool is_named = assignment_is_mentioned(assignment, piece->own);
    bool is_inside = assignment_is_mentioned(assignment, piece->around);
    if (piece->own.is_exact && piece->around.is_exact && is_named != is_inside) {
        return CLAIM_MISPLACED;
    }
    if (piece->own.is_exact || piece->around.is_exact) {
        return (piece->own.is_exact ? is_named : is_inside) ? CLAIM_SURE : CLAIM_NONE;
    }
    if (piece->own.key || piece->around.key) {
        return (piece->own.key ? is_named : is_inside) ? CLAIM_LIKELY : CLAIM_NONE;
    }
    return assignment->is_alone ? CLAIM_ALONE : CLAIM_NONE;
}

static bool has_entry(const Outline *outline, const char *wanted) {
    FOR_EACH(function, &outline->functions) {
        const char *owner = function->owner ? function->owner : "";
        if (names_match(text_of(function->name), text_of(wanted)) || strcmp(owner, wanted) == 0 ||
            strcmp(function->name, "solution") == 0 || strcmp(owner, "Solution") == 0) {
            return true;
        }
    }
    return false;
}

static bool is_named_by_support(const Assignment *assignment, const char *name) {
    FOR_EACH(given, &assignment->given) {
        if (strings_contain(&given->outline.words, name)) {
            return true;
        }
    }
    return false;
}

static bool serves_support(const Assignment *assignment, const Outline *outline) {
    FOR_EACH(function, &outline->functions) {
        if (function->is_public && is_named_by_support(assignment, function->name)) {
            return true;
        }
    }
    return false;
}

bool assignment_fits(const Assignment *assignment, Work *work, Piece *piece) {
    const Outline *outline = piece_outline(work, piece, piece->language);
    if (assignment_wants_main(assignment, piece->language)) {
        return outline->is_program;
    }
    if (assignment->is_program) {
        return (!outline->is_program || piece->language->is_dynamic) &&
               serves_support(assignment, outline);
    }
    return assignment->entry && has_entry(outline, assignment->entry);
}

bool assignment_is_tested_by(const Assignment *assignment, Work *work, Piece *piece) {
    static const char frameworks[] =
        "unittest|unittest.*|pytest|pytest.*|org.junit.*|junit.*|org.testng.*|testing|node:test|"
        "vitest|mocha|chai|@jest/*|*gtest.h*|*catch2/*|*catch.hpp*|*doctest.h*|*CUnit/*|<check.h>";
    const Outline *outline = piece_outline(work, piece, piece->language);
    bool wants_main = assignment_wants_main(assignment, piece->language);
    if (wants_main ? outline->reads_input : assignment_fits(assignment, work, piece)) {
        return false;
    }
    FOR_EACH(import, &outline->imports) {
        if (name_fits(*import, frameworks)) {
            return true;
        }
    }
    Strings words = name_words(work->arena, piece->plain_path);
    return !piece->own.is_exact && outline->is_program &&
           (strings_contain(&words, "test") || strings_contain(&words, "tests"));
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
