/* A *doubt* is a printable sentence, with a remedy, that says why an outcome may not be a verdict:
 * the failing input may be illegal, the expected answer may be wrong, or too little was compared.
 * An outcome with a doubt is UNSURE, and its failing input is a `suspect`, not a
 * `counterexample`. */
#include "probe/stress/stress_run.h"

#include <sys/param.h>

#include "base/clock.h"
#include "base/terminal.h"
#include "inputs/model/random.h"
#include "probe/stress/search.h"
#include "probe/stress/stored_cases.h"
#include "process/interrupt.h"

enum {
    /* The search gives up if this many inputs are illegal before any is legal. */
    HOPELESS_COUNT = 50,
    /* A series with fewer different inputs, each tried this often, is too uniform to pass. */
    FEWEST_DIFFERENT = 10,
    REPEATING_US = 2 * 1000 * 1000,
};

/* The inputs that had one status. */
typedef struct InputCount {
    size_t count;
    const char *first_reason; /* why the first of them was skipped, if it was */
} InputCount;

/* What the first series, which looks for any failure, has seen so far. */
typedef struct SeriesTally {
    Arena *arena;
    StressSearch search;
    StressRun run;
    InputCount inputs[INPUT_STATUS_COUNT];
    InputCount answers[OTHER_STATUS_COUNT]; /* the legal inputs, by how the other solver did */
    HashSet seen;                           /* the inputs that were tried */
    LIST_OF(uint64_t) answer_hashes;        /* of the other solver, for each different input */
    bool is_filtered; /* some inputs were illegal at first, and were generated again */
} SeriesTally;

static void doubt_the_expected_answer(Arena *arena, DiffTester *tester, const Counterexample *found,
                                      Strings *doubts) {
    const StressOptions *stress = tester->stress;
    const char *other = printable_line(arena, stress->other->file->name);
    if (!stress->source->problem->checker.path &&
        solver_answers_vary(&tester->other, found->input, found->expected, REPEATING_US)) {
        strings_printf(arena, doubts,
                       "the answers of %s vary from run to run; if all are right, the problem "
                       "needs an \"order\" or a \"checker\" (%s)",
                       other, problem_tool_command(arena, stress->source->problem, "checker"));
        return;
    }
    CasesOutcome cases = stored_cases_run(arena, stress->other);
    if (cases.verdict == VERDICT_WA) {
        strings_printf(arena, doubts,
                       "%s, which gave the expected answer, itself fails %s; fix it first", other,
                       cases.message);
    }
}

/* Returns no doubts if the failure proves a fault. */
static Strings doubts_of_failure(Arena *arena, DiffTester *tester, const DiffResult *diff) {
    const StressOptions *stress = tester->stress;
    const Problem *problem = stress->source->problem;
    Strings doubts = {0};
    if (diff->verdict == VERDICT_UNSURE) {
        STRINGS_ADD(arena, &doubts,
                    problem->has_several_answers
                        ? string_printf(arena,
                                        "the problem has several right answers, so both may be "
                                        "right; start a checker with %s",
                                        problem_tool_command(arena, problem, "checker"))
                        : diff->found.result.message);
    }
    /* They are copied because the result outlives the session, which owns the source's strings. */
    FOR_EACH(doubt, &stress->source->doubts) {
        LIST_PUSH(arena, &doubts, string_copy(arena, *doubt));
    }
    STRINGS_ADD(
        arena, &doubts,
        input_source_answer_doubt(arena, stress->source,
                                  diff->other_status == OTHER_ANSWERED ? stress->other : NULL));
    if (stress->wants_only_new_failures) {
        return doubts;
    }
    if ((diff->other_status == OTHER_FAILED ||
         input_source_is_no_answer(stress->source, diff->found.expected)) &&
        !stress->is_other_a_peer && !problem->validator.path && !problem->generator.path) {
        strings_printf(arena, &doubts,
                       "%s gives no answer to this input, so it may break a rule that the "
                       "constraints leave out; add that rule, or a \"validator\" (%s)",
                       printable_line(arena, stress->other->file->name),
                       problem_tool_command(arena, problem, "validator"));
    }
    if (diff->verdict == VERDICT_WA && diff->found.has_expected && !tester->judges_alone) {
        doubt_the_expected_answer(arena, tester, &diff->found, &doubts);
    }
    return doubts;
}

/* Whether hardly any input has another answer than the commonest. That one is then among the first
 * few. */
static bool are_answers_uniform(const SeriesTally *tally) {
    size_t count = tally->answer_hashes.count;
    for (size_t i = 0; i < MIN(count, FEWEST_DIFFERENT); i++) {
        uint64_t common = tally->answer_hashes.items[i];
        size_t others = LIST_COUNT(each, &tally->answer_hashes, *each != common);
        if (others < FEWEST_DIFFERENT && others * FEWEST_DIFFERENT <= count) {
            return true;
        }
    }
    return false;
}

/* Returns NULL if a series without a failure justifies a pass. */
static const char *doubt_of_pass(const SeriesTally *tally) {
    Arena *arena = tally->arena;
    const StressOptions *stress = tally->search.stress;
    size_t compared = tally->answers[OTHER_ANSWERED].count;
    size_t checked = tally->search.tester.judges_alone ? tally->run.tried : compared;
    size_t different = tally->seen.count;
    const char *start =
        stress->source->has_generator
            ? ""
            : string_printf(arena, " (%s)",
                            problem_tool_command(arena, stress->source->problem, "generator"));
    if (!tally->run.checks_answers) {
        return "no answer was checked, as there is nothing to compare with; name a \"reference\" "
               "in problem.json, add a second solver, or stress it --against one";
    }
    if (2 * checked < stress->count) {
        return string_printf(arena,
                             "only %zu of %s could be compared; fix why the others were skipped, "
                             "or write a \"generator\" of inputs that are legal and small enough%s",
                             checked, counted_noun(arena, stress->count, "input"), start);
    }
    if (stress->needs_varied_answers && are_answers_uniform(tally)) {
        return "nearly every input had the same answer, so agreeing shows little; give the problem "
               "cases, \"constraints\" or a \"generator\"";
    }
    /* Inputs that come straight from the constraints repeat only if there are no others. */
    bool may_miss_inputs =
        stress->source->has_generator || tally->is_filtered || tally->inputs[INPUT_ILLEGAL].count;
    if (may_miss_inputs && different < FEWEST_DIFFERENT &&
        different * FEWEST_DIFFERENT <= tally->run.tried) {
        return string_printf(arena,
                             "the search had only %s; it needs a \"generator\" whose legal inputs "
                             "vary with SEED and SIZE%s",
                             counted_noun(arena, different, "different input"), start);
    }
    return NULL;
}

static void count_input(Arena *arena, InputCount *counted, const char *reason) {
    if (counted->count++ == 0) {
        counted->first_reason = string_copy(arena, reason);
    }
}

static void count_result(SeriesTally *tally, const DiffResult *diff) {
    StressRun *run = &tally->run;
    count_input(tally->arena, &tally->inputs[diff->input.status], diff->message);
    if (diff->input.status == INPUT_LEGAL) {
        tally->is_filtered |= diff->input.is_retried;
        count_input(tally->arena, &tally->answers[diff->other_status], diff->others_failure);
    }
    if (diff->status != DIFF_SKIPPED) {
        tally->search.progress.tried = ++run->tried;
        size_t known = tally->seen.count;
        hash_set_add(tally->arena, &tally->seen, hash_of_text(diff->input.text));
        if (tally->seen.count > known && diff->other_status == OTHER_ANSWERED) {
            LIST_PUSH(tally->arena, &tally->answer_hashes, diff->answer_hash);
        }
        run->uncompared += run->other && diff->other_status != OTHER_ANSWERED;
        run->fixed += diff->status == DIFF_FIXED;
        run->largest_size = MAX(run->largest_size, diff->input.size);
    }
}

/* Ends a run without a counterexample, with a verdict such as JE, CE or UNSURE. */
static void stop(Arena *arena, StressRun *run, Verdict verdict, const char *message) {
    run->verdict = verdict;
    if (verdict == VERDICT_UNSURE) {
        LIST_PUSH(arena, &run->doubts, string_copy(arena, message));
    } else {
        run->message = string_copy(arena, message);
    }
}

static bool stop_at_failure(void *context, const DiffResult *diff, Arena *memory) {
    SeriesTally *tally = context;
    bool has_no_smaller_size = diff->input.status == INPUT_TOO_LARGE && diff->input.size <= 1;
    if (diff->status == DIFF_ERROR || has_no_smaller_size) {
        stop(tally->arena, &tally->run, diff->verdict, diff->message);
        return false;
    }
    count_result(tally, diff);
    if (diff->status == DIFF_FAILED) {
        tally->run.verdict = diff->verdict;
        search_keep(&tally->search, diff, memory);
        return false;
    }
    size_t most_failures = tally->search.stress->most_others_failures;
    if (most_failures && tally->answers[OTHER_FAILED].count >= most_failures) {
        return false;
    }
    return tally->inputs[INPUT_LEGAL].count || tally->inputs[INPUT_ILLEGAL].count < HOPELESS_COUNT;
}

static void add_warnings(SeriesTally *tally) {
    Arena *arena = tally->arena;
    Strings *warnings = &tally->run.warnings;
    const char *other = printable_line(arena, tally->run.other ? tally->run.other : "");
    InputCount illegal = tally->inputs[INPUT_ILLEGAL];
    InputCount failed = tally->answers[OTHER_FAILED];
    InputCount slow = tally->answers[OTHER_OVER_LIMIT];
    if (illegal.count) {
        strings_printf(arena, warnings, "%s could not be made legal; for the first, %s",
                       counted_noun(arena, illegal.count, "input"), illegal.first_reason);
    }
    if (tally->inputs[INPUT_TOO_LARGE].count) {
        strings_printf(arena, warnings, "%s; the search went on with smaller sizes",
                       tally->inputs[INPUT_TOO_LARGE].first_reason);
    }
    if (failed.count) {
        strings_printf(arena, warnings, "%s not compared, as %s itself failed: %s",
                       counted_noun(arena, failed.count, "input"), other, failed.first_reason);
    }
    if (slow.count) {
        size_t count = slow.count + tally->answers[OTHER_NOT_ASKED].count;
        strings_printf(arena, warnings, "%s not compared, as %s is too slow or too large: it %s",
                       counted_noun(arena, count, "input"), other, slow.first_reason);
    }
}

/* A series without a failure is a pass only if it tried and compared enough. */
static void conclude_without_failure(SeriesTally *tally) {
    StressRun *run = &tally->run;
    const char *doubt = doubt_of_pass(tally);
    if (interrupt_signal()) {
        run->verdict = VERDICT_SK;
    } else if (tally->inputs[INPUT_LEGAL].count == 0) {
        InputStatus why = tally->inputs[INPUT_ILLEGAL].count ? INPUT_ILLEGAL : INPUT_TOO_LARGE;
        Verdict verdict = tally->search.stress->source->has_generator ? VERDICT_JE : VERDICT_UNSURE;
        stop(tally->arena, run, verdict,
             string_printf(tally->arena, "no legal input could be made: %s",
                           tally->inputs[why].first_reason));
        run->warnings.count = 0;
    } else if (doubt) {
        stop(tally->arena, run, VERDICT_UNSURE, doubt);
    }
}

/* During the search, crashes are reported without a trace, which is faster. This reruns the one
 * that will be shown, to get its trace. */
static void add_trace(StressSearch *search) {
    Runner *runner = &search->tester.solver.solver;
    if (search->best.verdict != VERDICT_RE || !runner->solver->launch.terse_environment.count) {
        return;
    }
    runner->is_terse = false;
    DiffResult diff =
        diff_run(&search->best_memory, &search->tester, search->best.input, search->most_bytes);
    if (!interrupt_signal() && diff_fails_alike(&diff, &search->best)) {
        search->best = diff;
    }
}

static const Counterexample *shrink(SeriesTally *tally) {
    StressSearch *search = &tally->search;
    size_t found_bytes = search->best.input.text.size;
    bool is_smallest = search_minimize(search);
    add_trace(search);
    arena_adopt(tally->arena, &search->best_memory);

    Counterexample *found = ARENA_NEW(tally->arena, Counterexample);
    *found = search->best.found;
    found->found_bytes = found_bytes;
    found->is_smallest = is_smallest;
    found->named_input = input_by_name(tally->arena, search->stress->source, found->input);
    Failure *failure = ARENA_NEW(tally->arena, Failure);
    *failure = *found->result.failure;
    failure->place = string_printf(tally->arena, "seed %ju", (uintmax_t)search->stress->seed);
    found->result.failure = failure;
    return found;
}

static void conclude_with_failure(SeriesTally *tally) {
    StressSearch *search = &tally->search;
    StressRun *run = &tally->run;
    const Counterexample *found = shrink(tally);
    bool is_difference = run->verdict == VERDICT_WA || run->verdict == VERDICT_UNSURE;
    run->is_disagreement = search->stress->is_other_a_peer && is_difference && found->has_expected;
    run->doubts = doubts_of_failure(tally->arena, &search->tester, &search->best);
    if (run->doubts.count) {
        run->verdict = VERDICT_UNSURE;
        run->suspect = found;
    } else {
        run->counterexample = found;
    }
}

static bool are_built(Arena *arena, const StressOptions *stress, StressRun *run) {
    if (task_failure(stress->solver)) {
        Verdict verdict = stress->solver->run.verdict;
        bool is_kept = verdict == VERDICT_JE || verdict == VERDICT_UNSURE || verdict == VERDICT_MLE;
        stop(arena, run, is_kept ? verdict : VERDICT_CE, task_failure(stress->solver));
        return false;
    }
    const Task *trusted[] = {stress->other, stress->tiebreaker};
    for (size_t i = 0; i < COUNT_OF(trusted); i++) {
        const char *failure = trusted[i] ? task_cannot_answer(trusted[i]) : NULL;
        if (failure) {
            stop(arena, run,
                 trusted[i]->run.verdict == VERDICT_UNSURE ? VERDICT_UNSURE : VERDICT_JE,
                 string_printf(arena, "%s cannot be compared with: %s",
                               printable_line(arena, trusted[i]->file->name), failure));
            return false;
        }
    }
    return true;
}

/* `run` is the record to start from. */
static StressRun search_and_shrink(Arena *arena, const StressOptions *stress, StressRun run) {
    SeriesTally tally = {
        .arena = arena,
        .search.stress = stress,
        .search.most_bytes = SIZE_MAX,
        .search.shown_at_us = clock_now_us(),
        .search.tester = diff_tester_open(stress),
        .run = run,
    };
    StressSearch *search = &tally.search;
    search->tester.judges_alone = runners_judge_alone(&search->tester.solver);
    tally.run.checks_answers = run.other || search->tester.judges_alone;
    search_run_series(search, (InputSeries){stress->seed, stress->count, 0}, stop_at_failure,
                      &tally);
    add_warnings(&tally);
    if (search->best.status == DIFF_FAILED) {
        conclude_with_failure(&tally);
    } else if (tally.run.verdict == VERDICT_AC) {
        conclude_without_failure(&tally);
    }
    diff_tester_close(&search->tester);
    return tally.run;
}

/* A difference that proves nothing still ends a search. If the inputs are legal, a second search
 * then looks for the crashes and exceeded limits that it may have hidden. */
static StressRun search_twice_if_unsure(Arena *arena, const StressOptions *stress,
                                        StressRun start) {
    StressRun run = search_and_shrink(arena, stress, start);
    Verdict seen = run.suspect ? run.suspect->result.verdict : VERDICT_AC;
    if ((seen != VERDICT_WA && seen != VERDICT_UNSURE) || stress->source->doubts.count) {
        return run;
    }
    StressOptions for_crashes = *stress;
    for_crashes.ignores_answers = true;
    StressRun second = search_and_shrink(arena, &for_crashes, start);
    return second.counterexample ? second : run;
}

static void drop_suspect(StressRun *run) {
    run->suspect = NULL;
    run->doubts.count = 0;
    run->is_disagreement = false;
}

/* Combines the search's outcome with the stored cases'. A failed case becomes the counterexample,
 * unless the search found a smaller one. */
static void combine_with_cases(Arena *arena, const StressOptions *stress, const CasesOutcome *cases,
                               StressRun *run) {
    Counterexample *failure = cases->failure;
    if (!failure) {
        if (verdict_is_failure(cases->verdict) && !verdict_is_failure(run->verdict)) {
            drop_suspect(run);
            stop(arena, run, cases->verdict, cases->message);
        } else if (cases->verdict == VERDICT_UNSURE && run->verdict == VERDICT_AC) {
            stop(arena, run, VERDICT_UNSURE, cases->message);
        }
        return;
    }
    if (run->counterexample && !run->is_disagreement &&
        run->counterexample->input.size < failure->input.size) {
        strings_printf(arena, &run->warnings, "%s also fails %s",
                       printable_line(arena, run->solver), cases->message);
        return;
    }
    failure->named_input = input_by_name(arena, stress->source, failure->input);
    STRINGS_ADD(arena, &run->warnings, run->message);
    run->verdict = cases->verdict;
    run->counterexample = failure;
    run->message = NULL;
    drop_suspect(run);
}

StressRun stress_run(Arena *arena, const StressOptions *stress) {
    StressRun run = {
        .problem = stress->session->problem->id,
        .solver = stress->solver->file->name,
        .other = stress->other ? string_copy(arena, stress->other->file->name) : NULL,
        .entry = string_copy(arena, stress->solver->run.entry),
        .quantity = string_copy(arena, stress->source->sizes.quantity),
        .verdict = VERDICT_AC,
    };
    CasesOutcome cases = {.verdict = VERDICT_AC};
    if (stress->runs_cases && !task_failure(stress->solver)) {
        cases = stored_cases_run(arena, stress->solver);
    }
    if (are_built(arena, stress, &run)) {
        run = search_twice_if_unsure(arena, stress, run);
    }
    combine_with_cases(arena, stress, &cases, &run);
    return run;
}
