#include "grade/submissions/assignment.h"

#include <string.h>

#include "base/path.h"

static SupportOutline support_outline_of(Arena *arena, const SupportFile *file) {
    SupportOutline support = {text_copy(arena, text_of(file->name)),
                              .language = language_of_file(file->name)};
    const Language *language = support.language ? support.language : language_of_header(file->name);
    Document document;
    if (language &&
        document_read_source(arena, file->path, file->name, &document, &(Error){.arena = arena})) {
        support.outline = language_outline(arena, language, document.text);
    }
    return support;
}

static void take_from(Arena *arena, const Problem *problem, Assignment *assignment) {
    assignment->is_program = problem_is_text(problem) || problem->mode == MODE_PROGRAM;
    const char *entry = problem->signatures.count ? problem->signatures.items[0].name : "solution";
    assignment->entry = assignment->is_program ? NULL : text_copy(arena, text_of(entry));
    FOR_EACH(name, &problem->languages) {
        LIST_PUSH(arena, &assignment->languages, text_copy(arena, text_of(*name)));
    }
    FOR_EACH(file, &problem->support) {
        LIST_PUSH(arena, &assignment->support, support_outline_of(arena, file));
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

bool assignment_is_mentioned(const Assignment *assignment, ProblemMention mention) {
    return mention.key && strcmp(mention.key, assignment->key) == 0;
}

Relevance assignment_relevance(const Assignment *assignment, const StudentFile *file) {
    bool is_named = assignment_is_mentioned(assignment, file->file_mention);
    bool is_inside = assignment_is_mentioned(assignment, file->folder_mention);
    if (file->file_mention.is_exact && file->folder_mention.is_exact && is_named != is_inside) {
        return RELEVANCE_MISPLACED;
    }
    if (file->file_mention.is_exact || file->folder_mention.is_exact) {
        return (file->file_mention.is_exact ? is_named : is_inside) ? RELEVANCE_SURE
                                                                    : RELEVANCE_NONE;
    }
    if (file->file_mention.key || file->folder_mention.key) {
        return (file->file_mention.key ? is_named : is_inside) ? RELEVANCE_LIKELY : RELEVANCE_NONE;
    }
    return assignment->is_alone ? RELEVANCE_ONLY_PROBLEM : RELEVANCE_NONE;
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
    return LIST_ANY(support, &assignment->support, strings_contain(&support->outline.words, name));
}

static bool serves_support(const Assignment *assignment, const Outline *outline) {
    return LIST_ANY(function, &outline->functions,
                    function->is_public && is_named_by_support(assignment, function->name));
}

bool assignment_fits(const Assignment *assignment, StudentWork *work, StudentFile *file) {
    const Outline *outline = student_file_outline(work, file, file->language);
    if (assignment_wants_main(assignment, file->language)) {
        return outline->is_program;
    }
    if (assignment->is_program) {
        return (!outline->is_program || file->language->is_dynamic) &&
               serves_support(assignment, outline);
    }
    return assignment->entry && has_entry(outline, assignment->entry);
}

bool assignment_is_tested_by(const Assignment *assignment, StudentWork *work, StudentFile *file) {
    static const char frameworks[] =
        "unittest|unittest.*|pytest|pytest.*|org.junit.*|junit.*|org.testng.*|testing|node:test|"
        "vitest|mocha|chai|@jest/*|*gtest.h*|*catch2/*|*catch.hpp*|*doctest.h*|*CUnit/*|<check.h>";
    const Outline *outline = student_file_outline(work, file, file->language);
    bool wants_main = assignment_wants_main(assignment, file->language);
    if (wants_main ? outline->reads_input : assignment_fits(assignment, work, file)) {
        return false;
    }
    FOR_EACH(import, &outline->imports) {
        if (name_fits(*import, frameworks)) {
            return true;
        }
    }
    Strings words = name_words(work->arena, file->plain_path);
    return !file->file_mention.is_exact && outline->is_program &&
           (strings_contain(&words, "test") || strings_contain(&words, "tests"));
}

bool assignment_allows(const Assignment *assignment, const Language *language) {
    return !assignment->languages.count || strings_contain(&assignment->languages, language->name);
}

bool assignment_wants_main(const Assignment *assignment, const Language *language) {
    FOR_EACH(support, &assignment->support) {
        if (support->language == language && support->outline.is_program) {
            return false;
        }
    }
    return assignment->is_program;
}

bool assignment_supplies(const Assignment *assignment, const char *path) {
    return LIST_ANY(support, &assignment->support,
                    strcmp(path_name(support->name), path_name(path)) == 0);
}
