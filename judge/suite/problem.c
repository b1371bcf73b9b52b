/* Loads a problem: its settings first, since they say what its cases must look like. */
#include "suite/problem.h"

#include <string.h>

#include "base/path.h"
#include "suite/case_check.h"
#include "suite/case_files.h"
#include "suite/case_json.h"
#include "suite/case_overrides.h"
#include "suite/grouping.h"
#include "suite/layout.h"
#include "suite/settings.h"

Strings problem_flags(const Problem *problem, const Language *language) {
    FOR_EACH(entry, &problem->compile) {
        if (entry->language == language) {
            return entry->flags;
        }
    }
    return (Strings){0};
}

bool problem_allows(const Problem *problem, const Language *language) {
    return problem->languages.count == 0 || strings_contain(&problem->languages, language->name);
}

bool problem_has_judging_tool(const Problem *problem) {
    return problem->checker.path || problem->interactor.path;
}

bool problem_needs_no_answers(const Problem *problem) {
    return problem_has_judging_tool(problem) || problem->reference.path;
}

bool problem_is_text(const Problem *problem) {
    return problem->cases.count && problem->cases.items[0].is_text;
}

const char *problem_constraint_place(Arena *arena, const Problem *problem, const char *text) {
    FOR_EACH(line, &problem->constraints) {
        if (strcmp(line->text, text) == 0) {
            return string_printf(arena, "%s:%zu", line->document->name,
                                 document_line(line->document, line->span.data));
        }
    }
    return NULL;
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
        .is_verbatim = problem->comparison.whitespace == WHITESPACE_EXACT,
        .file = file->name,
    };
    return file->is_json ? case_json_load(arena, file->path, &model, problem, error)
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

bool problem_load(Arena *arena, const Suite *suite, const Target *target,
                  const Overrides *overrides, Problem *problem, Error *error) {
    const char *settings_id = target->cases_path ? target->settings_id : target->id;
    CaseFiles found;
    if (!settings_load(arena, suite, settings_id, overrides, problem, error) ||
        !case_files_find(arena, suite, target, &found, error)) {
        return false;
    }
    problem->id = target->id;
    FOR_EACH(file, &found.files) {
        if (!add_cases(arena, file, problem, error)) {
            return false;
        }
    }
    bool needs_none =
        overrides->makes_cases && (problem->signatures.count || problem->generator.path);
    if (problem->cases.count == 0 && !needs_none) {
        return fail_without_cases(target, &found, error);
    }
    return grouping_apply(problem, !target->cases_path, error) &&
           case_overrides_apply(problem, !target->cases_path, error);
}
