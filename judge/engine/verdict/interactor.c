/* An interactive case: the solver and the interactor in two sandboxes, with judge between them. */
#include "base/unicode.h"
#include "engine/run/containment_notes.h"
#include "engine/run/termination.h"
#include "engine/run/trial.h"
#include "process/relay.h"

enum {
    SOLVER_SIDE,
    INTERACTOR_SIDE,
};

enum {
    FIRST_LINES_SHOWN = 6,
    LAST_LINES_SHOWN = 14,
    LINE_BYTES_SHOWN = 80,
};

/* Adds the lines whose numbers are shown to `transcript`, if there is one, and counts them all. */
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

static void take_side(RelaySide *side, const Runner *runner) {
    side->sandbox = &runner->sandbox;
    side->limit_bytes = (size_t)runner->solver->options.allowance.output_mb << 20;
}

static bool talk(Arena *arena, Runners *stand, Trial *trial, Relay *relay, Execution *interaction,
                 Error *error) {
    Runner *interactor = &stand->tools[TOOL_INTERACTOR];
    Invocation theirs;
    Invocation ours = {.pipes = relay->sides[SOLVER_SIDE].command_fds};
    if (!role_lay_files(arena, interactor, stand->problem, &trial->question, NULL, &theirs,
                        error)) {
        return false;
    }
    invocation_set_up(&ours, trial->question.test);
    theirs.pipes = relay->sides[INTERACTOR_SIDE].command_fds;
    if (!runner_start(interactor, &theirs, error) || !runner_start(&stand->solver, &ours, error)) {
        return false;
    }
    take_side(&relay->sides[SOLVER_SIDE], &stand->solver);
    take_side(&relay->sides[INTERACTOR_SIDE], interactor);
    relay_run(relay);
    if (!runner_finish(arena, &stand->solver, &trial->execution, error)) {
        return false;
    }
    if (relay->sides[SOLVER_SIDE].said.size > relay->sides[SOLVER_SIDE].limit_bytes) {
        trial->execution.outcome.excess = EXCESS_OUTPUT;
    }
    return runner_finish(arena, interactor, interaction, error);
}

/* The solver's limits decide first, then the interactor's rejection, then the solver's crash. An
 * interactor's own failure is JE, unless it only followed the solver's. */
static Finding decide(const Problem *problem, Finding solver, Finding interactor,
                      const Trial *trial, const Execution *interaction, const Relay *relay) {
    bool has_failed = interactor.verdict == VERDICT_JE;
    bool has_hung = interaction->outcome.excess != EXCESS_NONE;
    bool has_failed_first = has_failed && (has_hung || relay->first_to_end == INTERACTOR_SIDE);
    if (solver.stops_the_run) {
        return solver;
    }
    if (has_failed_first || interactor.stops_the_run) {
        return interactor;
    }
    bool is_rejected = interactor.verdict == VERDICT_WA && interactor.credit == 0;
    if (problem->first_failure_decides && is_rejected && solver.verdict != VERDICT_AC) {
        return relay->first_to_end == INTERACTOR_SIDE ? interactor : solver;
    }
    if (trial->execution.outcome.excess != EXCESS_NONE || solver.verdict == VERDICT_MLE) {
        return solver;
    }
    return is_rejected || solver.verdict == VERDICT_AC ? interactor : solver;
}

static void conclude(Arena *arena, Runners *stand, Trial *trial, const Relay *relay,
                     const Execution *interaction) {
    const Runner *interactor = &stand->tools[TOOL_INTERACTOR];
    Runner *checker = &stand->tools[TOOL_CHECKER];
    Finding ending = ending_of_case(arena, &stand->solver, &trial->execution, 0,
                                    trial->question.test, &trial->log);
    Finding ruling = role_read_verdict(arena, interactor, stand->problem, trial->question.test,
                                       TOOL_INTERACTOR, interaction);
    Finding *finding = &trial->finding;
    *finding = decide(stand->problem, ending, ruling, trial, interaction, relay);
    finding->teacher_note = ruling.teacher_note;
    if (finding->verdict == VERDICT_AC && checker->solver) {
        trial->answers.actual = role_read_output(arena, interactor);
        *finding = checker_judge(arena, checker, stand->problem, &trial->question, &trial->answers);
    }
    if (finding->verdict == VERDICT_AC) {
        return;
    }
    if (trial->execution.outcome.excess == EXCESS_WAITING) {
        finding->hint = "flush the output after each line, or the interactor never sees it";
    } else if (finding->verdict == VERDICT_WA && ending.verdict == VERDICT_RE) {
        finding->hint = string_printf(arena, "the solver also crashed: %s", ending.message);
    }
    if (ending.verdict == VERDICT_AC) {
        trial->log = ending_read_log(arena, &stand->solver);
    }
    if (ending.verdict == VERDICT_RE) {
        containment_explain(arena, &stand->solver, &trial->execution, trial->log, finding);
    }
    finding->detail = with_transcript(arena, relay, finding->detail);
}

void trial_interact(Arena *arena, Runners *stand, Trial *trial) {
    Error error = {.arena = arena};
    Relay relay;
    Execution interaction;
    bool has_talked = false;
    if (relay_open(arena, &relay, &error)) {
        has_talked = talk(arena, stand, trial, &relay, &interaction, &error);
        relay_close(&relay);
    }
    if (has_talked) {
        conclude(arena, stand, trial, &relay, &interaction);
        return;
    }
    runners_close(stand);
    trial->finding =
        (Finding){.verdict = VERDICT_JE, .message = error.cause, .stops_the_run = true};
}
