#include "probe/stress/differential.h"

#include <string.h>

#include "base/terminal.h"
#include "base/unicode.h"
#include "probe/regress/pace.h"
#include "value/json.h"

enum {
    WORK_PER_INPUT = 4,
    BYTES_PER_WORK = 2500,
    SAMPLED_CASES = 8,
    SHOWN_INPUT_BYTES = 120,
};

Ring ring_open(const Stress *stress, bool judges_alone) {
    Ring ring = {
        .stress = stress,
        .judges_alone = judges_alone,
        .solver = task_runners(stress->solver),
        .other = stress->other ? task_runners(stress->other) : (Runners){0},
        .arbiter = stress->arbiter ? task_runners(stress->arbiter) : (Runners){0},
    };
    ring.solver.solver.is_terse = true;
    return ring;
}

void ring_close(Ring *ring) {
    runners_close(&ring->solver);
    runners_close(&ring->other);
    runners_close(&ring->arbiter);
}

static bool accepts_own_answer(Runners *stand, const Case *test) {
    SCOPED_ARENA(scratch);
    Error ignored = {.arena = &scratch};
    Case withheld = *test;
    withheld.has_expected = false;
    CaseData data;
    Question question;
    if (!case_read(&scratch, test, &data, &ignored) ||
        !bound_case_make(&scratch, stand->problem, &stand->solver.solver->plan, &withheld, data,
                         &question, &ignored)) {
        return false;
    }
    Buffer answer = {.arena = &scratch};
    (test->is_text ? buffer_add : json_add_compact)(&answer, data.expected);
    Answers answers = {.expected = text_of(""), .actual = buffer_text(&answer)};
    Runner *checker = &stand->tools[TOOL_CHECKER];
    return checker_judge(&scratch, checker, stand->problem, &question, &answers).verdict ==
           VERDICT_AC;
}

bool stand_can_judge_alone(Runners *stand) {
    const Problem *problem = stand->problem;
    if (problem->interactor.path || !problem->checker.path) {
        return problem->interactor.path != NULL;
    }
    size_t shown = 0;
    FOR_EACH(test, &problem->cases) {
        if (test->has_expected && shown < SAMPLED_CASES) {
            shown++;
            if (!accepts_own_answer(stand, test)) {
                return false;
            }
        }
    }
    /* With no answer in any case, a checker gets none unless the reference gives them. */
    return shown || !problem->reference.path;
}

static void charge(Duel *duel, const Runners *stand, const Trial *trial) {
    const CaseLimits *allowance = &stand->solver.solver->options.allowance;
    const RunOutcome *outcome = &trial->execution.outcome;
    duel->cpu_us += outcome->cpu_us;
    if (outcome->excess == EXCESS_WAITING) {
        duel->work += (size_t)allowance->waiting_ms;
    } else if (verdict_is_limit(trial->finding.verdict)) {
        duel->work += (size_t)allowance->time_ms / (outcome->excess == EXCESS_CPU ? 1 : 4);
    }
}

static const char *with_input(Arena *arena, const char *message, Text input) {
    Text shown = utf8_head(text_trim(input), SHOWN_INPUT_BYTES);
    return string_printf(arena, "%s, on the input %s%s", message,
                         printable_line(arena, text_copy(arena, shown)),
                         shown.size < text_trim(input).size ? "…" : "");
}

/* Whether the hunt can go on after this trial of the solver on that stand. */
static bool survives(Arena *arena, Duel *duel, const Ring *ring, const Runners *stand,
                     const Finding *finding) {
    if (finding->verdict != VERDICT_JE && !finding->stops_the_run) {
        return true;
    }
    duel->end = DUEL_BROKEN;
    bool keeps_verdict = stand == &ring->solver || finding->verdict == VERDICT_UNSURE;
    duel->verdict = keeps_verdict ? finding->verdict : VERDICT_JE;
    duel->message = finding->message;
    if (!finding->stops_the_run) {
        duel->message = with_input(arena, finding->message, duel->input.text);
    } else if (stand != &ring->solver) {
        duel->message =
            string_printf(arena, "%s cannot be used: %s",
                          printable_line(arena, stand->solver.solver->file.name), duel->message);
    }
    Strings lines = {0};
    STRINGS_ADD(arena, &lines, duel->message);
    STRINGS_ADD(arena, &lines, finding->detail);
    STRINGS_ADD(arena, &lines, finding->teacher_note);
    duel->message = strings_join(arena, &lines, "\n");
    return false;
}

/* `test` gets the answer, where there is one. */
static Answering ask(Arena *arena, Ring *ring, Runners *stand, Duel *duel, Case *test) {
    *test = case_make(stand->problem, duel->input.text, NULL);
    Trial trial = task_answer_case(arena, stand, test);
    charge(duel, stand, &trial);
    duel->is_answer_shared = trial.execution.is_shared;
    if (!survives(arena, duel, ring, stand, &trial.finding)) {
        return ANSWERING_FAILED;
    }
    if (trial.finding.verdict != VERDICT_AC) {
        duel->others_failure = with_input(arena, trial.finding.message, duel->input.text);
        return verdict_is_limit(trial.finding.verdict) ? ANSWERING_OVER_A_LIMIT : ANSWERING_FAILED;
    }
    if (!stand->problem->interactor.path) {
        *test = case_make(stand->problem, duel->input.text, &trial.answers.actual);
    }
    return ANSWERING_DONE;
}

/* An input that the other solver crashes on is likely to break a rule that nothing has checked. */
static bool is_left_out(const Stress *stress, Answering answering) {
    if (!stress->other || answering == ANSWERING_DONE) {
        return false;
    }
    bool is_surely_fair =
        stress->source->doubts.count == 0 && !stress->source->problem->interactor.path;
    return stress->wants_only_new_failures || (answering == ANSWERING_FAILED && !is_surely_fair);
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

static void note_failure(Arena *arena, const Ring *ring, const Trial *trial, Duel *duel) {
    const Case *test = trial->question.test;
    duel->end = DUEL_FAILED;
    duel->verdict = trial->finding.verdict;
    duel->thrown = exception_of(arena, &trial->execution.reply);
    duel->found = (Counterexample){
        .result = trial_record(arena, &ring->solver, trial),
        .is_text = test->is_text,
        .input = test->input,
        .has_expected = test->has_expected,
        .expected = test->expected,
    };
}

/* A checker fails when it is shown a better answer than the expected one. Between peers, that is
 * a disagreement if it rejects the other's answer once the two are swapped. */
static bool outdoes_peer(Arena *arena, Ring *ring, const Case *test, const Trial *trial) {
    if (trial->finding.verdict != VERDICT_JE || trial->finding.stops_the_run ||
        !ring->stress->is_other_a_peer || !test->has_expected || !trial->answers.actual.data) {
        return false;
    }
    Case swapped = case_make(ring->other.problem, test->input, &trial->answers.actual);
    return task_judge_case(arena, &ring->other, &swapped).finding.verdict == VERDICT_WA;
}

static void try_solver(Arena *arena, Ring *ring, const Case *test, Duel *duel) {
    Runners *stand = &ring->solver;
    bool can_judge = !ring->stress->ignores_answers && (test->has_expected || ring->judges_alone);
    Trial trial =
        can_judge ? task_judge_case(arena, stand, test) : task_answer_case(arena, stand, test);
    charge(duel, stand, &trial);
    if (outdoes_peer(arena, ring, test, &trial)) {
        trial.finding = (Finding){.verdict = VERDICT_WA, .message = trial.finding.message};
    }
    if (trial.finding.verdict == VERDICT_AC) {
        duel->end = DUEL_PASSED;
    } else if (survives(arena, duel, ring, stand, &trial.finding)) {
        note_failure(arena, ring, &trial, duel);
    }
}

/* An answer from a shared process may owe something to earlier inputs. So before it counts against
 * the solver, it is asked for again in a new process. */
static void confirm_answer(Arena *arena, Ring *ring, Case *test, Duel *duel) {
    Text first_answer = test->expected;
    /* How a runtime is started is no part of the work that a seed repeats. */
    size_t work = duel->work;
    ring->other.solver.last_case_failed = true;
    duel->answering = ask(arena, ring, &ring->other, duel, test);
    if (duel->answering != ANSWERING_DONE) {
        duel->end = duel->end == DUEL_BROKEN ? DUEL_BROKEN : DUEL_LEFT_OUT;
    } else if (!text_equal(first_answer, test->expected)) {
        try_solver(arena, ring, test, duel);
    }
    duel->work = work;
}

static void appeal(Arena *arena, Ring *ring, Duel *duel) {
    Case test;
    if (ask(arena, ring, &ring->arbiter, duel, &test) == ANSWERING_DONE) {
        try_solver(arena, ring, &test, duel);
        duel->end = duel->end == DUEL_PASSED ? DUEL_FIXED : duel->end;
    }
}

/* Whether the old version, which answered in `old_us`, could have failed in the same way: it was
 * close to the limit, or the checker rejects its answer too. */
static bool is_no_new_failure(Arena *arena, Ring *ring, const Case *test, Verdict verdict,
                              int64_t old_us) {
    if (verdict == VERDICT_TLE) {
        return !pace_has_room((double)old_us / 1e3, ring->stress->session);
    }
    return verdict == VERDICT_WA && ring->other.problem->checker.path &&
           task_judge_case(arena, &ring->other, test).finding.verdict == VERDICT_WA;
}

Duel duel_run(Arena *arena, Ring *ring, Input input, size_t most_bytes) {
    const Stress *stress = ring->stress;
    Duel duel = {
        .input = input,
        .end = input.end == INPUT_BROKEN ? DUEL_BROKEN : DUEL_LEFT_OUT,
        .answering = ANSWERING_NOT_ASKED,
        .verdict = VERDICT_JE,
        .message = input.message,
        .work = WORK_PER_INPUT + input.text.size / BYTES_PER_WORK,
    };
    if (input.end != INPUT_LEGAL) {
        return duel;
    }
    Case test = case_make(stress->source->problem, input.text, NULL);
    if (stress->other && input.text.size <= most_bytes) {
        duel.answering = ask(arena, ring, &ring->other, &duel, &test);
    }
    int64_t others_us = duel.cpu_us;
    if (duel.end != DUEL_BROKEN && !is_left_out(stress, duel.answering)) {
        try_solver(arena, ring, &test, &duel);
    }
    if (duel.end == DUEL_FAILED && duel.verdict == VERDICT_WA && duel.is_answer_shared) {
        confirm_answer(arena, ring, &test, &duel);
    }
    if (duel.end == DUEL_FAILED && stress->wants_only_new_failures &&
        is_no_new_failure(arena, ring, &test, duel.verdict, others_us)) {
        duel.end = DUEL_PASSED;
    }
    if (duel.end == DUEL_FAILED && duel.verdict == VERDICT_WA && stress->arbiter) {
        appeal(arena, ring, &duel);
    }
    return duel;
}

bool duels_fail_alike(const Duel *a, const Duel *b) {
    return a->end == DUEL_FAILED && b->end == DUEL_FAILED && a->verdict == b->verdict &&
           strcmp(a->thrown, b->thrown) == 0;
}
