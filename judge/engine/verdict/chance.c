#include "engine/verdict/chance.h"

#include <string.h>

#include "value/json.h"

enum {
    RERUNS = 16 /* a fair coin repeats its first side this often once in 65,536 times */
};

typedef bool MethodTest(const Entry *method, const Solver *solver);

/* Whether a call to such a method has an answer, and comes no later than the first wrong one. */
static bool reaches(const Trial *trial, MethodTest *test) {
    const Entries *entries = &trial->solver->plan.entries;
    bool has_one = LIST_ANY(entry, entries, test(entry, trial->solver));
    Text expected = trial->answers.expected;
    if (!has_one || !expected.size || json_kind(expected) != JSON_ARRAY) {
        return false;
    }
    size_t end = trial->finding.verdict == VERDICT_AC ? expected.size : trial->finding.expected_at;
    Text rest = json_inside(expected);
    Text answer;
    FOR_EACH(method, &trial->bound.script.methods) {
        if (!json_take_value(&rest, &answer) || answer.data > expected.data + end) {
            return false;
        }
        if (json_kind(answer) != JSON_NULL && test(&entries->items[*method], trial->solver)) {
            return true;
        }
    }
    return false;
}

/* Methods that leave nothing to chance have names such as `pick` too, so those count only in a
 * solver that draws random numbers. */
static bool has_random_name(const Entry *method, const Solver *solver) {
    static const char *const names[] = {"pick", "pickIndex", "shuffle",
                                        "flip", "sample",    "randPoint"};
    const char *own = method->signature.name;
    if (!solver->source.outline.uses_random) {
        return strcasestr(own, "random") && method->signature.parameters.count == 0;
    }
    return strcasestr(own, "random") ||
           ROW_FIND(name, names, names_match(text_of(own), text_of(*name)));
}

static bool draws_itself(const Entry *method, const Solver *solver) {
    (void)solver;
    return method->function && method->function->uses_random;
}

/* In compiled code, wrong answers that vary are as likely to come from uninitialized memory. There
 * the case must have reached a method that draws random numbers itself. */
static bool is_worth_rerunning(const Trial *trial) {
    bool is_wrong_and_interpreted =
        trial->finding.verdict == VERDICT_WA && trial->solver->launch.mode != RUN_EXEC;
    return trial->solver->source.outline.uses_random &&
           (is_wrong_and_interpreted || reaches(trial, draws_itself));
}

/* Whether another run's results are the trial's, up to and including the first that was wrong. */
static bool results_repeat(const Trial *trial, Text again) {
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

static bool results_vary(Runner *runner, const Trial *trial) {
    for (int run = 0; run < RERUNS; run++) {
        SCOPED_ARENA(scratch);
        Execution again;
        CaseAnswers answers = trial->answers;
        if (!runner_run(&scratch, runner, &trial->invocation, &again,
                        &(Error){.arena = &scratch}) ||
            again.reply.values.count != again.answer_count) {
            return false;
        }
        answer_take_values(&scratch, &trial->bound, &again.reply.values, &answers);
        if (!results_repeat(trial, answers.actual)) {
            return true;
        }
    }
    return false;
}

void chance_check(Arena *arena, Runner *runner, Trial *trial) {
    Verdict verdict = trial->finding.verdict;
    bool was_compared = trial->bound.plan->kind == PLAN_DESIGN && trial->answers.actual.size &&
                        !problem_has_judging_tool(trial->bound.problem) &&
                        (verdict == VERDICT_AC || verdict == VERDICT_WA);
    if (was_compared && (reaches(trial, has_random_name) ||
                         (is_worth_rerunning(trial) && results_vary(runner, trial)))) {
        trial->finding = finding_of(arena, VERDICT_UNSURE,
                                    "the class answers at random, so the stored answer cannot "
                                    "decide: the problem needs a checker; start one with %s",
                                    problem_tool_command(arena, trial->bound.problem, "checker"));
    }
}
