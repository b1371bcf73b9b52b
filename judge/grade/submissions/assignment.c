#include "grade/submissions/assignment.h"

#include <string.h>

#include "base/path.h"

static SupportOutline support_outline_of(Arena *arena, const SupportFile *file) {
    SupportOutline support = {string_copy(arena, file->name),
                              .language = language_of_file(file->name)};
    const Language *language = support.language ? support.language : language_of_header(file->name);
    Document document;
    if (language &&
        document_read_source(arena, file->path, file->name, &document, &(Error){.arena = arena})) {
        support.outline = language_outline(arena, language, document.text);
    }
    return support;
}

Assignment assignment_load(Arena *arena, const Suite *suite, const char *id) {
    SCOPED_ARENA(scratch);
    Assignment assignment = {.id = id, .key = name_key(arena, name_normal(&scratch, id))};
    Target target = {.id = id, .has_cases = true};
    Error ignored = {.arena = &scratch};
    Problem problem;
    if (!problem_load(&scratch, suite, &target, &(Overrides){0}, &problem, &ignored)) {
        return assignment;
    }
    const char *entry = problem.signatures.count ? problem.signatures.items[0].name : "solution";
    assignment.file_key =
        problem.file ? name_key(arena, name_normal(&scratch, problem.file)) : NULL;
    assignment.is_module = problem_has_tests(&problem);
    assignment.is_program =
        !assignment.is_module && (problem_is_text(&problem) || problem.mode == MODE_PROGRAM);
    assignment.entry = assignment.is_program ? NULL : text_copy(arena, text_of(entry));
    assignment.languages = STRINGS_FROM(arena, name, &problem.languages, string_copy(arena, *name));
    FOR_EACH(file, &problem.support) {
        LIST_PUSH(arena, &assignment.support, support_outline_of(arena, file));
    }
    return assignment;
}

bool assignment_is_mentioned(const Assignment *assignment, ProblemMention mention) {
    return mention.key && (strcmp(mention.key, assignment->key) == 0 ||
                           text_is(text_of(assignment->file_key), mention.key));
}

/* An exact mention counts before any other, and then the file's before its folder's. */
Relevance assignment_relevance(const Assignment *assignment, const StudentFile *file) {
    ProblemMention own = file->file_mention;
    ProblemMention folders = file->folder_mention;
    ProblemMention mention = own.is_exact || (own.key && !folders.is_exact) ? own : folders;
    bool is_mentioned = assignment_is_mentioned(assignment, mention);
    if (folders.is_exact && is_mentioned != assignment_is_mentioned(assignment, folders)) {
        return RELEVANCE_MISPLACED;
    }
    if (is_mentioned) {
        return mention.is_exact ? RELEVANCE_SURE : RELEVANCE_LIKELY;
    }
    return !file->names_problem && assignment->is_alone ? RELEVANCE_ONLY_PROBLEM : RELEVANCE_NONE;
}

static bool is_entry(const Function *function, const char *wanted) {
    Text owner = text_of(function->owner);
    return names_match(text_of(function->name), text_of(wanted)) || text_is(owner, wanted) ||
           strcmp(function->name, "solution") == 0 || text_is(owner, "Solution");
}

static bool is_named_by_support(const Assignment *assignment, const char *name) {
    return LIST_ANY(support, &assignment->support, strings_contain(&support->outline.words, name));
}

static bool serves_support(const Assignment *assignment, const Outline *outline) {
    return LIST_ANY(function, &outline->functions,
                    function->is_public && is_named_by_support(assignment, function->name));
}

static bool imports_test_framework(const Outline *outline) {
    static const char frameworks[] =
        "unittest|unittest.*|pytest|pytest.*|org.junit.*|junit.*|org.testng.*|testing|node:test|"
        "vitest|mocha|chai|@jest/*|*gtest.h*|*catch2/*|*catch.hpp*|*doctest.h*|*CUnit/*|<check.h>";
    return LIST_ANY(import, &outline->imports, name_fits(*import, frameworks));
}

bool assignment_fits(const Assignment *assignment, StudentWork *work, StudentFile *file) {
    const Outline *outline = student_file_outline(work, file, file->language);
    if (assignment->is_module) {
        return file->language->runs_tests && !imports_test_framework(outline);
    }
    if (assignment_wants_main(assignment, file->language)) {
        return outline->is_program;
    }
    if (assignment->is_program) {
        return (!outline->is_program || file->language->is_dynamic) &&
               serves_support(assignment, outline);
    }
    return assignment->entry &&
           LIST_ANY(function, &outline->functions, is_entry(function, assignment->entry));
}

bool assignment_is_tested_by(const Assignment *assignment, StudentWork *work, StudentFile *file) {
    const Outline *outline = student_file_outline(work, file, file->language);
    bool wants_main = assignment_wants_main(assignment, file->language);
    if (wants_main ? outline->reads_input : assignment_fits(assignment, work, file)) {
        return false;
    }
    if (imports_test_framework(outline)) {
        return true;
    }
    Strings words = name_words(work->arena, file->plain_path);
    return !file->file_mention.is_exact && outline->is_program &&
           (strings_contain(&words, "test") || strings_contain(&words, "tests"));
}

bool assignment_allows(const Assignment *assignment, const Language *language) {
    return !assignment->languages.count || strings_contain(&assignment->languages, language->name);
}

bool assignment_wants_main(const Assignment *assignment, const Language *language) {
    return assignment->is_program &&
           !LIST_ANY(support, &assignment->support,
                     support->language == language && support->outline.is_program);
}

bool assignment_supplies(const Assignment *assignment, const char *path) {
    return LIST_ANY(support, &assignment->support,
                    strcmp(path_name(support->name), path_name(path)) == 0);
}
