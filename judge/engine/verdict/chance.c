#include "engine/verdict/chance.h"

#include <string.h>

#include "value/json.h"

typedef bool MethodTest(const Entry *method, const Solver *solver);

static bool is_compared_design(const Trial *trial) {
    Verdict verdict = trial->finding.verdict;
    const Question *question = &trial->question;
    return question->plan->kind == PLAN_DESIGN && !trial->is_only_asked &&
           !problem_has_judging_tool(question->problem) && trial->answers.actual.size &&
           (verdict == VERDICT_AC || verdict == VERDICT_WA);
}

/* Looks at the calls that have an answer, up to the first whose answer is wrong. */
static bool reaches(const Trial *trial, const Solver *solver, MethodTest *test) {
    const Entries *entries = &solver->plan.entries;
    bool has_one = false;
    FOR_EACH(entry, entries) {
        has_one = has_one || test(entry, solver);
    }
    Text expected = trial->answers.expected;
    if (!has_one || !expected.size || json_kind(expected) != JSON_ARRAY) {
        return false;
    }
    size_t end = trial->finding.verdict == VERDICT_AC ? expected.size : trial->finding.expected_at;
    Text rest = json_inside(expected);
    Text answer;
    FOR_EACH(method, &trial->question.script.methods) {
        if (!json_take_value(&rest, &answer) || answer.data > expected.data + end) {
            return false;
        }
        if (json_kind(answer) != JSON_NULL && test(&entries->items[*method], solver)) {
            return true;
        }
    }
    return false;
}

/* `pick` and `flip` are also the names of methods that leave nothing to chance. */
static bool has_random_name(const Entry *method, const Solver *solver) {
    static const char *const names[] = {"pick", "pickIndex", "shuffle",
                                        "flip", "sample",    "randPoint"};
    const Signature *signature = &method->signature;
    bool draws = solver->source.outline.draws;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (draws && names_match(text_of(signature->name), text_of(names[i]))) {
            return true;
        }
    }
    return strcasestr(signature->name, "random") && (draws || signature->parameters.count == 0);
}

static bool draws_itself(const Entry *method, const Solver *solver) {
    (void)solver;
    return method->function && method->function->draws;
}

bool chance_is_named(const Trial *trial, const Solver *solver) {
    return is_compared_design(trial) && reaches(trial, solver, has_random_name);
}

bool chance_is_possible(const Trial *trial, const Solver *solver) {
    if (!solver->source.outline.draws || !is_compared_design(trial)) {
        return false;
    }
    /* In compiled code, answers that vary are as likely to come from memory that was never set. */
    bool is_wrong_and_safe =
        trial->finding.verdict == VERDICT_WA && solver->launch.mode != RUN_EXEC;
    return is_wrong_and_safe || reaches(trial, solver, draws_itself);
}

bool chance_repeats(const Trial *trial, Text again) {
    Text first = trial->answers.actual;
    size_t end = trial->finding.verdict == VERDICT_AC ? first.size : trial->finding.actual_at;
    Text before = json_inside(first);
    Text after = json_inside(again);
    for (Text a, b; json_take_value(&before, &a) && json_take_value(&after, &b) &&
                    a.data <= first.data + end;) {
        if (!text_equal(a, b)) {
            return false;
        }
    }
    return true;
}

Finding chance_finding(void) {
    return (Finding){
        .verdict = VERDICT_UNSURE,
        .message = "the class answers at random, so the stored answer cannot decide: the problem "
                   "needs a checker",
    };
}
