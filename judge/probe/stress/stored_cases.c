#include "probe/stress/stored_cases.h"

#include "base/terminal.h"
#include "engine/verdict/checker.h"
#include "process/interrupt.h"
#include "value/json.h"

enum {
    SAMPLED_CASES = 8,
    REPEATS = 16,
};

static Counterexample *record_failure(Arena *arena, const Case *test, const Trial *trial) {
    CaseData data = {0};
    bool is_read = case_read(arena, test, &data, &(Error){.arena = arena});
    Counterexample *found = ARENA_NEW(arena, Counterexample);
    *found = (Counterexample){
        .result = trial_record(arena, trial),
        .case_file = test->file,
        .is_text = test->is_text,
        .input = data.input,
        .has_expected = is_read && test->has_expected,
        .expected = data.expected,
    };
    return found;
}

static CasesOutcome describe(Arena *arena, const Case *test, const Trial *trial) {
    const Finding *finding = &trial->finding;
    CasesOutcome outcome = {finding->verdict, string_copy(arena, finding->message), NULL};
    if (finding->stops_the_run) {
        return outcome;
    }
    outcome.message =
        string_printf(arena, "the case \"%s\": %s", printable_line(arena, test->name),
                      finding->message ? finding->message : verdict_words(finding->verdict));
    if (finding->verdict != VERDICT_JE && finding->verdict != VERDICT_UNSURE) {
        outcome.failure = record_failure(arena, test, trial);
    }
    return outcome;
}

CasesOutcome stored_cases_run(Arena *arena, Task *task) {
    CasesOutcome outcome = {.verdict = VERDICT_AC};
    Runners runners = task_runners(task);
    FOR_EACH(test, &task->loaded->chosen) {
        SCOPED_ARENA(scratch);
        if (task_is_excused(task, *test)) {
            continue;
        }
        Trial trial = task_judge_case(&scratch, &runners, *test);
        Verdict verdict = trial.finding.verdict;
        if (interrupt_signal()) {
            outcome = (CasesOutcome){.verdict = VERDICT_AC};
            break;
        }
        if (verdict_is_failure(verdict) || (verdict == VERDICT_UNSURE && !outcome.message)) {
            outcome = describe(arena, *test, &trial);
        }
        if (verdict_is_failure(verdict) || trial.finding.stops_the_run) {
            break;
        }
    }
    runners_close(&runners);
    return outcome;
}

bool stored_cases_admit_peer(Task *task) {
    SCOPED_ARENA(scratch);
    if (task_cannot_answer(task)) {
        return false;
    }
    /* A slow solver can still answer the small inputs. */
    Verdict verdict = stored_cases_run(&scratch, task).verdict;
    return !verdict_is_failure(verdict) || verdict_is_limit(verdict);
}

static bool accepts_own_answer(Runners *runners, const Case *test) {
    SCOPED_ARENA(scratch);
    Error ignored = {.arena = &scratch};
    Case withheld = *test;
    withheld.has_expected = false;
    CaseData data;
    BoundCase bound;
    if (!case_read(&scratch, test, &data, &ignored) ||
        !bound_case_make(&scratch, runners->problem, &runners->solver.solver->plan, &withheld, data,
                         &bound, &ignored)) {
        return false;
    }
    Text answer = test->is_text ? data.expected : json_compact(&scratch, data.expected);
    CaseAnswers answers = {.expected = text_of(""), .actual = answer};
    Runner *checker = &runners->tools[TOOL_CHECKER];
    return checker_judge(&scratch, checker, &bound, &answers).verdict == VERDICT_AC;
}

bool runners_judge_alone(Runners *runners) {
    const Problem *problem = runners->problem;
    if (problem->interactor.path || !problem->checker.path) {
        return problem->interactor.path != NULL;
    }
    size_t sampled = 0;
    bool accepts_all = LIST_ALL(test, &problem->cases,
                                !test->has_expected || sampled++ >= SAMPLED_CASES ||
                                    accepts_own_answer(runners, test));
    /* If no case has an answer, the checker may still rely on getting the reference's. */
    return accepts_all && (sampled || !problem->reference.path);
}

bool task_is_judged_alone(Task *task) {
    Runners runners = task_runners(task);
    bool judges_alone = runners_judge_alone(&runners);
    runners_close(&runners);
    return judges_alone;
}

bool solver_answers_vary(Runners *runners, Text input, Text answer, int64_t most_cpu_us) {
    Case test = case_make(runners->problem, input, &answer);
    int64_t cpu_us = 0;
    for (int i = 0; i < REPEATS && cpu_us < most_cpu_us; i++) {
        SCOPED_ARENA(scratch);
        Trial trial = task_judge_case(&scratch, runners, &test);
        if (trial.finding.verdict == VERDICT_WA) {
            return true;
        }
        cpu_us += trial.execution.outcome.cpu_us;
    }
    return false;
}
