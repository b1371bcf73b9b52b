#include "probe/stress/stored_cases.h"

#include "base/terminal.h"
#include "process/interrupt.h"

static Counterexample *record_failure(Arena *arena, const Runners *stand, const Case *test,
                                      const Trial *trial) {
    CaseData data = {0};
    bool is_read = case_read(arena, test, &data, &(Error){.arena = arena});
    Counterexample *found = ARENA_NEW(arena, Counterexample);
    *found = (Counterexample){
        .result = trial_record(arena, stand, trial),
        .case_file = test->file,
        .is_text = test->is_text,
        .input = data.input,
        .has_expected = is_read && test->has_expected,
        .expected = data.expected,
    };
    return found;
}

static CasesOutcome describe(Arena *arena, const Runners *stand, const Case *test,
                             const Trial *trial) {
    const Finding *finding = &trial->finding;
    CasesOutcome outcome = {finding->verdict, string_copy(arena, finding->message), NULL};
    if (finding->stops_the_run) {
        return outcome;
    }
    outcome.message =
        string_printf(arena, "the case \"%s\": %s", printable_line(arena, test->name),
                      finding->message ? finding->message : verdict_words(finding->verdict));
    if (finding->verdict != VERDICT_JE && finding->verdict != VERDICT_UNSURE) {
        outcome.failure = record_failure(arena, stand, test, trial);
    }
    return outcome;
}

CasesOutcome stored_cases_run(Arena *arena, Task *task) {
    CasesOutcome outcome = {.verdict = VERDICT_AC};
    Runners stand = task_runners(task);
    FOR_EACH(test, &task->loaded->chosen) {
        SCOPED_ARENA(scratch);
        Trial trial = task_judge_case(&scratch, &stand, *test);
        Verdict verdict = trial.finding.verdict;
        if (interrupt_signal()) {
            outcome = (CasesOutcome){.verdict = VERDICT_AC};
            break;
        }
        if (verdict_is_failure(verdict) || (verdict == VERDICT_UNSURE && !outcome.message)) {
            outcome = describe(arena, &stand, *test, &trial);
        }
        if (verdict_is_failure(verdict) || trial.finding.stops_the_run) {
            break;
        }
    }
    runners_close(&stand);
    return outcome;
}

bool stored_cases_admit_peer(Task *task) {
    SCOPED_ARENA(scratch);
    if (task_cannot_answer(task)) {
        return false;
    }
    /* A slow solver still serves for small inputs. */
    Verdict verdict = stored_cases_run(&scratch, task).verdict;
    return !verdict_is_failure(verdict) || verdict_is_limit(verdict);
}
