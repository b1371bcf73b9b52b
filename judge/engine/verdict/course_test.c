#include "engine/verdict/course_test.h"

#include <string.h>

#include "base/unicode.h"
#include "engine/run/dialogue.h"
#include "engine/run/termination.h"
#include "value/json.h"

enum {
    FEW_TURNS = 20
};

static Verdict verdict_named(const char *code) {
    static const Verdict given[] = {VERDICT_AC, VERDICT_WA, VERDICT_RE, VERDICT_UNSURE};
    const Verdict *found = ROW_FIND(each, given, text_is(text_of(code), verdict_code(*each)));
    return found ? *found : VERDICT_JE;
}

/* A test can be led past its own limits by what the solver returns, so that proves nothing. */
static Finding explain_silence(Arena *arena, const Dialogue *dialogue) {
    Text log = {0};
    Finding end = termination_explain(arena, dialogue->tool, &dialogue->execution, &log);
    Finding finding =
        finding_of(arena, verdict_is_limit(end.verdict) ? VERDICT_UNSURE : VERDICT_JE,
                   "the test itself gave no result: %s", end.message ? end.message : "it exited");
    finding.teacher_note =
        log.size ? text_printable(arena, utf8_tail(log, SHOWN_TEXT_LIMIT)) : NULL;
    return finding;
}

static Finding read_ruling(Arena *arena, const Solver *solver, Text ruling) {
    Verdict verdict = verdict_named(json_member_string(arena, ruling, "verdict"));
    if (verdict == VERDICT_AC) {
        return FINDING_ACCEPTED;
    }
    const char *text = string_printf(arena, "%s\n%s", json_member_string(arena, ruling, "message"),
                                     json_member_string(arena, ruling, "detail"));
    return termination_split_explanation(arena, solver, verdict, text_of(text));
}

/* Each message costs both sides about the same, so the test's time shows what they cost. */
static bool is_spent_on_crossing(const Dialogue *dialogue, const Execution *solvers) {
    return solvers->outcome.excess == EXCESS_CPU && dialogue->relay.turns.count > FEW_TURNS &&
           3 * dialogue->execution.outcome.cpu_us > solvers->outcome.cpu_us;
}

/* The solver's limits decide first, then its crash if the test was still using it. */
static Finding decide(Arena *arena, const Dialogue *dialogue, Trial *trial) {
    const Execution *execution = &trial->execution;
    const Texts *values = &dialogue->execution.reply.values;
    Text ruling = values->count ? values->items[0] : (Text){0};
    bool is_lost = json_member(ruling, "is_solver_lost").size > 0;
    Finding end = termination_explain(arena, dialogue->solver, execution, &trial->log);
    /* A test tells the solver nothing until that has answered its import. */
    if (execution->reply.failure == REPLY_SYNTAX_ERROR &&
        !dialogue->relay.sides[SOLVER_SIDE].said.size) {
        Text error = utf8_head(execution->reply.explanation, SHOWN_TEXT_LIMIT);
        return (Finding){VERDICT_CE, .message = solver_printable(arena, trial->solver, error),
                         .precedes_case = true, .stops_the_run = true};
    }
    if (end.verdict == VERDICT_TLE && is_spent_on_crossing(dialogue, execution)) {
        Finding finding = finding_of(
            arena, VERDICT_UNSURE,
            "it %s, but much of that went into passing values between the test and the solver",
            end.message);
        finding.teacher_hint =
            "make fewer calls or pass less data in this test, or raise \"time_limit_ms\"";
        return finding;
    }
    if (end.stops_the_run || verdict_is_limit(end.verdict) ||
        (is_lost && end.verdict != VERDICT_AC)) {
        return end;
    }
    if (!ruling.size) {
        return explain_silence(arena, dialogue);
    }
    Finding finding = read_ruling(arena, trial->solver, ruling);
    const char *written = execution->outcome.notes.written_file;
    if (verdict_blames_solver(finding.verdict) && json_member(ruling, "reads_files").size &&
        *written) {
        finding =
            (Finding){VERDICT_UNSURE, .detail = finding.message,
                      .message = finding_of(arena, VERDICT_UNSURE,
                                            "this test cannot be judged from another sandbox: the "
                                            "solver writes %s, which the test cannot see",
                                            written)
                                     .message,
                      .teacher_hint = "a case with \"expected_files\" can check a file"};
    }
    return finding;
}

void course_test_judge(Arena *arena, Runner *solver, Runner *tests, Trial *trial) {
    Dialogue dialogue = {.solver = solver, .tool = tests};
    Invocation test = {.arguments =
                           STRINGS_OF(arena, string_printf(arena, "test=%.*s",
                                                           TEXT_FORMAT(trial->bound.data.input)))};
    if (dialogue_run(arena, &dialogue, (Invocation){.is_hidden = trial->bound.test->is_hidden},
                     test, trial)) {
        trial->finding = decide(arena, &dialogue, trial);
        trial->log =
            trial->finding.verdict == VERDICT_AC ? trial->log : termination_read_log(arena, solver);
    }
}
