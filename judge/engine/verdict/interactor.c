#include "engine/verdict/interactor.h"

#include "base/unicode.h"
#include "engine/run/dialogue.h"
#include "engine/run/termination.h"
#include "engine/verdict/checker.h"

enum {
    FIRST_LINES_SHOWN = 6,
    LAST_LINES_SHOWN = 14,
    LINE_BYTES_SHOWN = 80,
};

/* Returns the number of lines in the dialogue. If `transcript` is not NULL, it gets the first and
 * the last few of the `total` lines. */
static size_t walk_lines(const Relay *relay, size_t total, Buffer *transcript) {
    static const char *const speakers[] = {"solver    ", "interactor"};
    size_t number = 0;
    FOR_EACH(turn, &relay->turns) {
        Text rest = text_skip(text_head(buffer_text(&relay->sides[turn->side].said), turn->end),
                              turn->start);
        for (Text line; text_split(&rest, '\n', &line); number++) {
            if (transcript && (number < FIRST_LINES_SHOWN || number + LAST_LINES_SHOWN >= total)) {
                buffer_printf(transcript, "%s%s  ", number ? "\n" : "", speakers[turn->side]);
                buffer_add_printable(transcript, utf8_head(line, LINE_BYTES_SHOWN));
                buffer_add_string(transcript, line.size > LINE_BYTES_SHOWN ? "…" : "");
            } else if (transcript && number == FIRST_LINES_SHOWN) {
                buffer_printf(transcript, "\n… %zu lines left out …",
                              total - FIRST_LINES_SHOWN - LAST_LINES_SHOWN);
            }
        }
    }
    return number;
}

static const char *with_transcript(Arena *arena, const Relay *relay, const char *detail) {
    Buffer transcript = {.arena = arena};
    if (detail) {
        buffer_printf(&transcript, "%s\n", detail);
    }
    if (walk_lines(relay, walk_lines(relay, 0, NULL), &transcript) == 0) {
        buffer_add_string(&transcript, "neither the solver nor the interactor said anything");
    }
    return buffer_string(&transcript);
}

/* The solver's limits decide first, then the interactor's rejection, then the solver's crash. The
 * interactor's own failure is JE, unless it only followed the solver's. */
static Finding decide(const Dialogue *run, const Trial *trial, Finding solver, Finding interactor) {
    bool ended_first = run->relay.first_to_end == TOOL_SIDE;
    bool has_hung = run->execution.outcome.excess != EXCESS_NONE;
    bool has_failed_first = interactor.verdict == VERDICT_JE && (has_hung || ended_first);
    if (solver.stops_the_run) {
        return solver;
    }
    if (has_failed_first || interactor.stops_the_run) {
        return interactor;
    }
    bool is_rejected = interactor.verdict == VERDICT_WA && interactor.credit == 0;
    if (trial->bound.problem->first_failure_decides && is_rejected &&
        solver.verdict != VERDICT_AC) {
        return ended_first ? interactor : solver;
    }
    if (trial->execution.outcome.excess != EXCESS_NONE || solver.verdict == VERDICT_MLE) {
        return solver;
    }
    return is_rejected || solver.verdict == VERDICT_AC ? interactor : solver;
}

static void conclude(Arena *arena, const Dialogue *run, Runner *checker, Trial *trial) {
    Finding termination =
        termination_of_case(arena, run->solver, &trial->execution, trial->bound.test, &trial->log);
    Finding ruling = checker_read_verdict(arena, run->tool, &trial->bound, &run->execution);
    Finding *finding = &trial->finding;
    *finding = decide(run, trial, termination, ruling);
    finding->teacher_note = ruling.teacher_note;
    if (finding->verdict == VERDICT_AC && checker->solver) {
        trial->answers.actual = checker_read_output(arena, run->tool);
        *finding = checker_judge(arena, checker, &trial->bound, &trial->answers);
    }
    if (finding->verdict == VERDICT_AC) {
        return;
    }
    if (trial->execution.outcome.excess == EXCESS_WAITING) {
        finding->hint = "flush the output after each line, or the interactor never sees it";
    } else if (finding->verdict == VERDICT_WA && termination.verdict == VERDICT_RE) {
        finding->hint = string_printf(arena, "the solver also crashed: %s", termination.message);
    }
    if (termination.verdict == VERDICT_AC) {
        trial->log = termination_read_log(arena, run->solver);
    }
    if (termination.verdict == VERDICT_RE) {
        termination_add_notes(arena, run->solver, &trial->execution, trial->log, finding);
    }
    finding->detail = with_transcript(arena, &run->relay, finding->detail);
}

void interactor_judge(Arena *arena, Runner *solver, Runner *interactor, Runner *checker,
                      Trial *trial) {
    Error error = {.arena = arena};
    Dialogue run = {.solver = solver, .tool = interactor};
    Invocation tools;
    Invocation solvers = invocation_for_case(trial->bound.test);
    if (!checker_prepare_program(arena, interactor, &trial->bound, NULL, &tools, &error)) {
        runner_close(interactor);
        trial->finding =
            (Finding){.verdict = VERDICT_JE, .message = error.cause, .stops_the_run = true};
        return;
    }
    tools.is_fresh = solvers.is_fresh = true;
    if (dialogue_run(arena, &run, solvers, tools, trial)) {
        conclude(arena, &run, checker, trial);
    }
}
