#include "engine/stale_cases.h"

#include "base/terminal.h"
#include "engine/task.h"
#include "suite/case_recipe.h"
#include "value/json.h"

/* Whether the generated file has this key with another value. */
static bool is_stamped_otherwise(const Problem *problem, const char *key,
                                 const char *(*digest_of)(Arena *arena, const Problem *problem)) {
    SCOPED_ARENA(scratch);
    const Case *test = LIST_FIND(each, &problem->cases, each->is_generated && each->document);
    const char *stamp =
        test ? json_member_string(&scratch, text_trim(test->document->text), key) : NULL;
    return stamp && !text_is(text_of(stamp), digest_of(&scratch, problem));
}

static const char *generate_command(Arena *arena, const Problem *problem) {
    Strings words = STRINGS_OF(arena, "judge", "generate", problem->id);
    return shell_join(arena, &words);
}

bool stale_cases_check_inputs(LoadedProblem *loaded, Error *error) {
    Arena *arena = &loaded->arena;
    const Problem *problem = &loaded->problem;
    bool is_described = problem->signatures.count || problem->input_format.count;
    if (!is_described || !is_stamped_otherwise(problem, RULES_STAMP, recipe_digest_of_rules)) {
        return true;
    }
    const Constraints *constraints = problem_parse_constraints(
        arena, problem, &problem->signatures, problem->is_design, &(Error){.arena = arena});
    FOR_EACH(test, &problem->cases) {
        SCOPED_ARENA(scratch);
        CaseData data;
        Violation violation;
        if (constraints && test->is_generated && !test->recipe &&
            case_read(&scratch, test, &data, error) &&
            !constraints_check(&scratch, constraints, data.input, &violation)) {
            return case_fail(test, error,
                             "the constraints have changed, and this generated input breaks them "
                             "(%s): run `%s` to write the cases again",
                             violation.message, generate_command(arena, problem));
        }
    }
    return true;
}

bool stale_cases_have_old_reference(const Problem *problem) {
    return problem->reference.path &&
           is_stamped_otherwise(problem, REFERENCE_STAMP, recipe_digest_of_reference);
}

bool stale_cases_check_answers(LoadedProblem *loaded, Error *error) {
    const Problem *problem = &loaded->problem;
    bool is_sound = true;
    if (!loaded->reference.built.path || !stale_cases_have_old_reference(problem)) {
        return true;
    }
    Runners runners = loaded_problem_runners(loaded, &loaded->reference);
    for (size_t i = 0; is_sound && i < loaded->chosen.count; i++) {
        SCOPED_ARENA(scratch);
        const Case *test = loaded->chosen.items[i];
        Finding finding = test->is_generated && test->has_expected
                              ? task_judge_case(&scratch, &runners, test).finding
                              : FINDING_ACCEPTED;
        is_sound = finding.verdict != VERDICT_WA ||
                   case_fail(test, error,
                             "%s has changed, and no longer gives this generated case's answer "
                             "(%s): correct it or, if it is right, run `%s`",
                             problem->reference.name, finding.message,
                             generate_command(&scratch, problem));
    }
    runners_close(&runners);
    return is_sound;
}
