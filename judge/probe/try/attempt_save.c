/* Keeps the input of `judge try --save` as a case, with the best answer that there is. */
#include "base/path.h"
#include "base/terminal.h"
#include "probe/new_case.h"
#include "probe/try/attempt.h"

static bool refuse_to_save(const Attempt *attempt, const char *reason) {
    return error_set(attempt->error, "the case was not saved: %s", reason);
}

/* Without a check, the solver's own answer is kept, and the case's name says so. */
static bool choose_saved_answer(Attempt *attempt, NewCase *made) {
    TryResult *result = attempt->result;
    if (made->has_expected || attempt->is_judged_alone) {
        return true;
    }
    if (result->checked_by || result->verdict != VERDICT_AC) {
        return refuse_to_save(attempt, "it has no answer; give the right one with --expect");
    }
    made->has_expected = true;
    made->expected = result->answer;
    result->is_saved_unchecked = !attempt->is_reference;
    if (result->is_saved_unchecked) {
        made->remark =
            string_printf(attempt->arena, "with the unchecked answer of %s",
                          printable_line(attempt->arena, path_name(attempt->file->name)));
    }
    return true;
}

bool attempt_save(Attempt *attempt) {
    TryResult *result = attempt->result;
    if (attempt->stored) {
        result->saved = string_copy(attempt->arena, attempt->stored->file);
        result->was_saved_before = true;
        return true;
    }
    if (attempt->objection) {
        return refuse_to_save(attempt, attempt->objection);
    }
    const Case *test = &attempt->test;
    NewCase made = {"try",
                    attempt->remark,
                    test->is_text,
                    attempt_input_as_stored(attempt),
                    test->has_expected,
                    test->expected};
    if (!choose_saved_answer(attempt, &made)) {
        return false;
    }
    const char *file = NULL;
    SaveOutcome outcome = new_case_save(attempt->arena, attempt->options->suite, &attempt->source,
                                        &made, &file, attempt->error);
    if (outcome == CASE_REFUSED || outcome == CASE_UNWRITTEN) {
        result->is_saved_unchecked = false;
        attempt->error_code = outcome == CASE_UNWRITTEN ? EXIT_JUDGE_FAULT : EXIT_BAD_INPUT;
        return outcome == CASE_REFUSED && refuse_to_save(attempt, attempt->error->cause);
    }
    result->saved = file;
    result->was_saved_before = outcome == CASE_PRESENT;
    if (result->is_saved_unchecked) {
        STRINGS_ADD(attempt->arena, &result->notes,
                    "nothing has checked this answer, and the saved case now expects it of every "
                    "solver. If it is wrong, correct it in that file");
    } else if (attempt->is_reference && !result->checked_by) {
        STRINGS_ADD(attempt->arena, &result->notes,
                    "this solver is the reference, so the saved case expects its answer");
    }
    return true;
}
