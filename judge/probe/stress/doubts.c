#include "probe/stress/doubts.h"

#include "base/terminal.h"
#include "probe/stress/stored_cases.h"

enum {
    /* How often the other solver must repeat an answer before a difference from it is believed. */
    REPEATS = 16,
    REPEATING_US = 2 * 1000 * 1000,
    /* A hunt is monotonous with fewer different inputs than this, each tried this often. */
    FEWEST_DIFFERENT = 10,
};

static bool answers_vary(Runners *stand, const Counterexample *found) {
    Case test = case_make(stand->problem, found->input, &found->expected);
    int64_t cpu_us = 0;
    for (int i = 0; i < REPEATS && cpu_us < REPEATING_US; i++) {
        SCOPED_ARENA(scratch);
        Trial trial = task_judge_case(&scratch, stand, &test);
        if (trial.finding.verdict == VERDICT_WA) {
            return true;
        }
        cpu_us += trial.execution.outcome.cpu_us;
    }
    return false;
}

static void doubt_the_expected_answer(Arena *arena, Ring *ring, const Duel *duel, Strings *doubts) {
    const Stress *stress = ring->stress;
    const char *other = printable_line(arena, stress->other->file->name);
    if (ring->judges_alone || stress->wants_only_new_failures) {
        return;
    }
    if (!stress->source->problem->checker.path && answers_vary(&ring->other, &duel->found)) {
        STRINGS_ADD(arena, doubts,
                    string_printf(arena,
                                  "the answers of %s vary from run to run; if all are right, the "
                                  "problem needs an \"order\" or a \"checker\"",
                                  other));
        return;
    }
    CasesOutcome cases = stored_cases_run(arena, stress->other);
    if (cases.verdict == VERDICT_WA) {
        STRINGS_ADD(arena, doubts,
                    string_printf(arena,
                                  "%s, which gave the expected answer, itself fails %s; mend it "
                                  "first",
                                  other, cases.message));
    }
}

/* Whether it crashed, or returned nothing where a value is due, as code does that relies on a
 * promise which the input breaks. */
static bool has_reference_failed(const InputSource *source, const Duel *duel) {
    if (duel->answering == ANSWERING_FAILED) {
        return true;
    }
    if (!duel->found.has_expected || !text_is(duel->found.expected, "null") ||
        source->problem->signatures.count != 1) {
        return false;
    }
    FOR_EACH(test, &source->problem->cases) {
        if (test->has_expected && text_is(test->expected, "null")) {
            return false;
        }
    }
    Type result = source->problem->signatures.items[0].result;
    return result.depth || (!type_has_nodes(result) && result.base != TYPE_ANY);
}

Strings doubts_of_failure(Arena *arena, Ring *ring, const Duel *duel) {
    const Problem *problem = ring->stress->source->problem;
    Strings doubts = {0};
    if (duel->verdict == VERDICT_UNSURE) {
        STRINGS_ADD(arena, &doubts,
                    problem->has_several_answers
                        ? "the problem has several right answers, so both may be right; name a "
                          "\"checker\" in problem.json"
                        : duel->found.result.message);
    }
    /* These outlive the session, which owns the source's strings. */
    FOR_EACH(doubt, &ring->stress->source->doubts) {
        LIST_PUSH(arena, &doubts, string_copy(arena, *doubt));
    }
    if (has_reference_failed(ring->stress->source, duel) &&
        !ring->stress->wants_only_new_failures && !ring->stress->is_other_a_peer &&
        !problem->validator.path && !problem->generator.path) {
        STRINGS_ADD(
            arena, &doubts,
            string_printf(arena,
                          "%s gives no answer to this input, so it may break a rule that the "
                          "constraints leave out; add that rule, or a \"validator\"",
                          printable_line(arena, ring->stress->other->file->name)));
    }
    if (duel->verdict == VERDICT_WA && duel->found.has_expected) {
        doubt_the_expected_answer(arena, ring, duel, &doubts);
    }
    return doubts;
}

const char *doubt_of_clean_hunt(Arena *arena, const Stress *stress, const StressRun *run,
                                HuntTally tally) {
    if (!run->checks_answers) {
        return "no answer was checked, as there is nothing to compare with; name a \"reference\" "
               "in problem.json, add a second solver, or stress it --against one";
    }
    if (2 * tally.checked < stress->count) {
        return string_printf(arena,
                             "only %zu of %s could be compared; mend what cost the others, or "
                             "name a \"generator\" of inputs that are legal and small enough",
                             tally.checked, count_of(arena, stress->count, "input"));
    }
    /* Inputs that come straight from the constraints repeat only where there are no others. */
    bool may_miss_inputs = stress->source->is_generated || tally.is_filtered;
    if (may_miss_inputs && tally.different < FEWEST_DIFFERENT &&
        tally.different * FEWEST_DIFFERENT <= run->tried) {
        return string_printf(arena,
                             "the hunt had only %s; it needs a \"generator\" whose legal inputs "
                             "vary with SEED and SIZE",
                             count_of(arena, tally.different, "different input"));
    }
    return NULL;
}
