#include "probe/stress/differential.h"

#include <string.h>

#include "base/terminal.h"
#include "base/unicode.h"
#include "inputs/model/random.h"
#include "results/bench_results.h"

enum {
    WORK_PER_INPUT = 4,
    BYTES_PER_WORK = 2500,
    SHOWN_INPUT_BYTES = 120,
};

DiffTester diff_tester_open(const StressOptions *stress) {
    DiffTester tester = {
        .stress = stress,
        .solver = task_runners(stress->solver),
        .other = stress->other ? task_runners(stress->other) : (Runners){0},
        .tiebreaker = stress->tiebreaker ? task_runners(stress->tiebreaker) : (Runners){0},
    };
    tester.solver.solver.is_terse = true;
    return tester;
}

void diff_tester_close(DiffTester *tester) {
    runners_close(&tester->solver);
    runners_close(&tester->other);
    runners_close(&tester->tiebreaker);
}

/* Adds a run to the input's cost. Only a run that reaches a limit counts as extra work. */
static void add_cost(DiffResult *diff, const Runners *runners, const Trial *trial) {
    const CaseLimits *limits = &runners->solver.solver->options.limits;
    const RunOutcome *outcome = &trial->execution.outcome;
    diff->cpu_us += outcome->cpu_us;
    if (outcome->excess == EXCESS_WAITING) {
        diff->work += (size_t)limits->waiting_ms;
    } else if (verdict_is_limit(trial->finding.verdict)) {
        diff->work += (size_t)limits->time_ms / (outcome->excess == EXCESS_CPU ? 1 : 4);
    }
}

static const char *with_input(Arena *arena, const char *message, Text input) {
    Text shown = utf8_head(text_trim(input), SHOWN_INPUT_BYTES);
    return string_printf(arena, "%s, on the input %s%s", message,
                         printable_line(arena, text_copy(arena, shown)),
                         shown.size < text_trim(input).size ? "…" : "");
}

/* Whether testing can go on after this finding. If not, the result becomes DIFF_ERROR. */
static bool can_continue(Arena *arena, DiffResult *diff, const DiffTester *tester,
                         const Runners *runners, const Finding *finding) {
    if (finding->verdict != VERDICT_JE && !finding->stops_the_run) {
        return true;
    }
    diff->status = DIFF_ERROR;
    bool keeps_verdict = runners == &tester->solver || finding->verdict == VERDICT_UNSURE;
    diff->verdict = keeps_verdict ? finding->verdict : VERDICT_JE;
    diff->message = finding->message;
    if (!finding->stops_the_run) {
        diff->message = with_input(arena, finding->message, diff->input.text);
    } else if (runners != &tester->solver) {
        diff->message =
            string_printf(arena, "%s cannot be used: %s",
                          printable_line(arena, runners->solver.solver->file.name), diff->message);
    }
    Strings lines = {0};
    STRINGS_ADD(arena, &lines, diff->message);
    STRINGS_ADD(arena, &lines, finding->detail);
    STRINGS_ADD(arena, &lines, finding->teacher_note);
    diff->message = strings_join(arena, &lines, "\n");
    return false;
}

/* Asks a solver for its answer. `test` becomes a case with that input and, if there is one, that
 * answer. */
static OtherStatus ask(Arena *arena, DiffTester *tester, Runners *runners, DiffResult *diff,
                       Case *test) {
    *test = case_make(runners->problem, diff->input.text, NULL);
    Trial trial = task_answer_case(arena, runners, test);
    add_cost(diff, runners, &trial);
    diff->is_answer_shared = trial.execution.is_shared;
    if (!can_continue(arena, diff, tester, runners, &trial.finding)) {
        return OTHER_FAILED;
    }
    if (trial.finding.verdict != VERDICT_AC) {
        diff->others_failure = with_input(arena, trial.finding.message, diff->input.text);
        return verdict_is_limit(trial.finding.verdict) ? OTHER_OVER_LIMIT : OTHER_FAILED;
    }
    const Constraints *constraints = tester->stress->source->constraints;
    if (constraints && !constraints_allow_answer(constraints, trial.answers.actual)) {
        return OTHER_OUT_OF_BOUNDS;
    }
    diff->answer_kind = answer_kind(trial.answers.actual);
    if (tester->stress->needs_varied_answers) {
        diff->answer_hash = hash_of_text(trial.answers.actual);
    }
    if (!runners->problem->interactor.path) {
        *test = case_make(runners->problem, diff->input.text, &trial.answers.actual);
    }
    return OTHER_ANSWERED;
}

/* An input on which the other solver crashes probably breaks a rule that nothing has checked. */
static bool is_skipped(const StressOptions *stress, OtherStatus other_status) {
    if (!stress->other || other_status == OTHER_ANSWERED) {
        return false;
    }
    bool is_surely_legal =
        stress->source->doubts.count == 0 && !stress->source->problem->interactor.path;
    return stress->wants_only_new_failures || other_status == OTHER_OUT_OF_BOUNDS ||
           (other_status == OTHER_FAILED && !is_surely_legal);
}

static const char *exception_of(Arena *arena, const Reply *reply) {
    size_t size = 0;
    while (reply->failure == REPLY_THREW && size < reply->explanation.size &&
           (is_word_character(reply->explanation.data[size]) ||
            reply->explanation.data[size] == '.')) {
        size++;
    }
    return text_copy(arena, text_head(reply->explanation, size));
}

static void note_failure(Arena *arena, const Trial *trial, DiffResult *diff) {
    const Case *test = trial->bound.test;
    diff->status = DIFF_FAILED;
    diff->verdict = trial->finding.verdict;
    diff->thrown = exception_of(arena, &trial->execution.reply);
    diff->found = (Counterexample){
        .result = trial_record(arena, trial),
        .is_text = test->is_text,
        .input = test->input,
        .has_expected = test->has_expected,
        .expected = test->expected,
    };
}

/* A checker gives JE for an answer that is better than the expected one. Between peers, that is a
 * disagreement if it rejects the peer's answer once the two are swapped. */
static bool beats_peer(Arena *arena, DiffTester *tester, const Case *test, const Trial *trial) {
    if (trial->finding.verdict != VERDICT_JE || trial->finding.stops_the_run ||
        !tester->stress->is_other_a_peer || !test->has_expected || !trial->answers.actual.data) {
        return false;
    }
    Case swapped = case_make(tester->other.problem, test->input, &trial->answers.actual);
    return task_judge_case(arena, &tester->other, &swapped).finding.verdict == VERDICT_WA;
}

static void try_solver(Arena *arena, DiffTester *tester, const Case *test, DiffResult *diff) {
    Runners *runners = &tester->solver;
    bool can_judge =
        !tester->stress->ignores_answers && (test->has_expected || tester->judges_alone);
    Trial trial =
        can_judge ? task_judge_case(arena, runners, test) : task_answer_case(arena, runners, test);
    add_cost(diff, runners, &trial);
    if (beats_peer(arena, tester, test, &trial)) {
        trial.finding = (Finding){.verdict = VERDICT_WA, .message = trial.finding.message};
    }
    if (trial.finding.verdict == VERDICT_AC) {
        diff->status = DIFF_PASSED;
    } else if (can_continue(arena, diff, tester, runners, &trial.finding)) {
        note_failure(arena, &trial, diff);
    }
}

/* An answer from a shared process may be affected by earlier inputs. So before it counts against
 * the solver, the other solver is asked again in a new process. */
static void confirm_answer(Arena *arena, DiffTester *tester, Case *test, DiffResult *diff) {
    Text first_answer = test->expected;
    /* Whether a process is shared varies, so this must not change the count of work. */
    size_t work = diff->work;
    tester->other.solver.last_case_failed = true;
    diff->other_status = ask(arena, tester, &tester->other, diff, test);
    if (diff->other_status != OTHER_ANSWERED) {
        diff->status = diff->status == DIFF_ERROR ? DIFF_ERROR : DIFF_SKIPPED;
    } else if (!text_equal(first_answer, test->expected)) {
        try_solver(arena, tester, test, diff);
    }
    diff->work = work;
}

static void ask_tiebreaker(Arena *arena, DiffTester *tester, DiffResult *diff) {
    Case test;
    if (ask(arena, tester, &tester->tiebreaker, diff, &test) == OTHER_ANSWERED) {
        try_solver(arena, tester, &test, diff);
        diff->status = diff->status == DIFF_PASSED ? DIFF_FIXED : diff->status;
    }
}

/* Whether the old version, which answered in `old_us`, could have failed in the same way: it was
 * close to the time limit, or the checker rejects its answer too. */
static bool is_no_new_failure(Arena *arena, DiffTester *tester, const Case *test, Verdict verdict,
                              int64_t old_us) {
    if (verdict == VERDICT_TLE) {
        return !time_is_well_within((double)old_us / 1e3,
                                    tester->stress->session->loaded.limits.time_ms);
    }
    return verdict == VERDICT_WA && tester->other.problem->checker.path &&
           task_judge_case(arena, &tester->other, test).finding.verdict == VERDICT_WA;
}

DiffResult diff_run(Arena *arena, DiffTester *tester, Input input, size_t most_bytes) {
    const StressOptions *stress = tester->stress;
    DiffResult diff = {
        .input = input,
        .status = input.status == INPUT_BROKEN ? DIFF_ERROR : DIFF_SKIPPED,
        .other_status = OTHER_NOT_ASKED,
        .verdict = VERDICT_JE,
        .message = input.message,
        .work = WORK_PER_INPUT + input.text.size / BYTES_PER_WORK,
    };
    if (input.status != INPUT_LEGAL) {
        return diff;
    }
    Case test = case_make(stress->source->problem, input.text, NULL);
    if (stress->other && input.text.size <= most_bytes) {
        diff.other_status = ask(arena, tester, &tester->other, &diff, &test);
    }
    int64_t others_us = diff.cpu_us;
    if (diff.status != DIFF_ERROR && !is_skipped(stress, diff.other_status)) {
        try_solver(arena, tester, &test, &diff);
    }
    if (diff.status == DIFF_FAILED && diff.verdict == VERDICT_WA && diff.is_answer_shared) {
        confirm_answer(arena, tester, &test, &diff);
    }
    if (diff.status == DIFF_FAILED && stress->wants_only_new_failures &&
        is_no_new_failure(arena, tester, &test, diff.verdict, others_us)) {
        diff.status = DIFF_PASSED;
    }
    if (diff.status == DIFF_FAILED && diff.verdict == VERDICT_WA && stress->tiebreaker) {
        ask_tiebreaker(arena, tester, &diff);
    }
    return diff;
}

bool diff_fails_alike(const DiffResult *a, const DiffResult *b) {
    return a->status == DIFF_FAILED && b->status == DIFF_FAILED && a->verdict == b->verdict &&
           strcmp(a->thrown, b->thrown) == 0;
}
