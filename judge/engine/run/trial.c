#include "engine/run/trial.h"

#include <sys/param.h>

#include "base/unicode.h"
#include "engine/run/termination.h"

enum {
    SHOWN_ENCODED_BYTES = 120
};

/* An error that has a place is about this case. Any other would happen in every case. */
static void fail_with_error(Arena *arena, Trial *trial, const Error *error) {
    const char *message = error->place ? error_describe(arena, error) : error->cause;
    trial->execution = (Execution){0};
    trial->finding = (Finding){
        .verdict = VERDICT_JE,
        .message = solver_printable(arena, trial->solver, text_of(message)),
        .stops_the_run = !error->place,
    };
}

bool trial_start(Arena *arena, const Solver *solver, const Problem *problem, const Case *test,
                 Trial *trial) {
    *trial = (Trial){solver, .bound.test = test};
    Error error = {.arena = arena};
    CaseData data;
    if (!case_read(arena, test, &data, &error)) {
        fail_with_error(arena, trial, &error);
        return false;
    }
    if (bound_case_make(arena, problem, &solver->plan, test, data, &trial->bound, &error)) {
        trial->answers = answer_start(arena, &trial->bound);
        return true;
    }
    trial->answers = (CaseAnswers){.expected = data.expected, .actual = text_of("")};
    if (problem->signatures.count) {
        fail_with_error(arena, trial, &error);
        return false;
    }
    trial->finding = finding_of(arena, VERDICT_RE, "%s cannot take this case: %s",
                                plan_describe(arena, &solver->plan), error.cause);
    trial->finding.teacher_hint = "the problem has no signature, so the function's own types "
                                  "decide; with a signature, the cases themselves are checked";
    return false;
}

static Finding take_answer(Arena *arena, const Runner *runner, Trial *trial) {
    Finding finding;
    if (trial->bound.plan->kind == PLAN_PROGRAM) {
        Text output = sandbox_read(arena, &runner->sandbox, STREAM_OUTPUT, SIZE_MAX);
        finding = answer_take_output(arena, &trial->bound, output, &trial->answers);
    } else {
        const Texts *values = &trial->execution.reply.values;
        finding = answer_take_values(arena, &trial->bound, values, &trial->answers);
    }
    trial->has_answer = finding.verdict == VERDICT_AC;
    return finding;
}

/* Takes what the solver gave before it failed: a program's output, or a class's finished calls. */
static void take_partial_answer(Arena *arena, const Runner *runner, Trial *trial) {
    Finding *finding = &trial->finding;
    PlanKind kind = trial->bound.plan->kind;
    size_t finished = trial->execution.reply.values.count;
    /* A process that was stopped at a limit has not reported how far it got, unless it gave a
     * bad answer first. */
    bool knows_the_call =
        (trial->execution.outcome.excess == EXCESS_NONE || finding->verdict == VERDICT_WA) &&
        finished < trial->bound.script.methods.count;
    if (kind == PLAN_DESIGN && knows_the_call) {
        const char *call = bound_case_describe_call(arena, &trial->bound, finished);
        finding->message = string_printf(arena, "%s: %s", call, finding->message);
    } else if (kind == PLAN_PROGRAM && finding->verdict == VERDICT_RE) {
        take_answer(arena, runner, trial);
    } else if (kind == PLAN_PROGRAM) {
        trial->answers.actual =
            sandbox_read(arena, &runner->sandbox, STREAM_OUTPUT, LOG_READ_BYTES);
    }
}

static void execute_once(Arena *arena, Runner *runner, Trial *trial, const Invocation *invocation) {
    Error error = {.arena = arena};
    trial->ended_well = trial->has_answer = false;
    trial->answers.actual = trial->log = text_of("");
    if (!runner_run(arena, runner, invocation, &trial->execution, &error)) {
        fail_with_error(arena, trial, &error);
        return;
    }
    trial->finding =
        termination_of_case(arena, runner, &trial->execution, trial->bound.test, &trial->log);
    trial->ended_well = trial->finding.verdict == VERDICT_AC;
    if (trial->ended_well) {
        trial->finding = take_answer(arena, runner, trial);
    } else if (!trial->finding.stops_the_run) {
        take_partial_answer(arena, runner, trial);
    }
}

/* The sites pass on whatever the first function returns. Many solvers give null for no nodes, and
 * some an array for a tree. An array for an array would be no encoding at all. */
static bool passes_for_encoded(const Trial *trial, Text encoded) {
    const Signature *signature = trial->bound.signature;
    return text_is(encoded, "null") ||
           (!trial->solver->job.strict.is_on && type_has_tables(signature->result) &&
            !type_has_nodes(signature->encoded));
}

/* Returns what the first function of a round trip returned, or sets the finding. */
static Text take_encoded(Arena *arena, Trial *trial) {
    const Entry *entry = trial->bound.entry;
    Text encoded = trial->execution.reply.values.items[0];
    TypeMismatch mismatch;
    if (passes_for_encoded(trial, encoded) ||
        type_check(arena, entry->signature.result, encoded, &mismatch)) {
        return encoded;
    }
    const char *message = string_printf(arena, "what %s returned%s %s", entry->function->name,
                                        mismatch.path, mismatch.cause);
    trial->finding = finding_of(arena, VERDICT_WA, "%s", text_printable(arena, text_of(message)));
    return (Text){0};
}

/* Each function of a round trip runs as a case of its own, so that only the encoded value passes
 * between them. The trial gets the greater time and memory of the two. */
static void execute(Arena *arena, Runner *runner, Trial *trial, const Invocation *invocation) {
    trial->encoded = trial->earlier_log = (Text){0};
    execute_once(arena, runner, trial, invocation);
    if (!trial->bound.plan->is_round_trip || !trial->ended_well ||
        !trial->execution.reply.values.count) {
        return;
    }
    trial->has_answer = false;
    trial->answers.actual = text_of("");
    trial->encoded = take_encoded(arena, trial);
    if (trial->encoded.size == 0) {
        return;
    }
    Execution first = trial->execution;
    trial->earlier_log = termination_read_log(arena, runner);
    Invocation second = *invocation;
    second.input = bound_case_inverse_input(arena, &trial->bound, trial->encoded);
    execute_once(arena, runner, trial, &second);
    Execution *both = &trial->execution;
    both->outcome.cpu_us = MAX(both->outcome.cpu_us, first.outcome.cpu_us);
    both->outcome.wall_us = MAX(both->outcome.wall_us, first.outcome.wall_us);
    both->outcome.peak_kb = MAX(both->outcome.peak_kb, first.outcome.peak_kb);
    both->reply.call_ns += first.reply.call_ns;
    both->is_shared |= first.is_shared;
    both->is_doubtful |= first.is_doubtful;
}

void trial_execute(Arena *arena, Runner *runner, Trial *trial) {
    trial->invocation = invocation_for_case(trial->bound.test);
    trial->bound.is_dynamic = runner->solver->file.language->is_dynamic;
    trial->invocation.input = bound_case_input(arena, &trial->bound);
    trial->invocation.answer_count = bound_case_answer_count(&trial->bound);
    execute(arena, runner, trial, &trial->invocation);
}

/* The risks are a shared process, a system call that was interrupted while the sandbox checked it,
 * and an output file that reopening would empty. */
bool trial_confirm_failure(Arena *arena, Runner *runner, Trial *trial) {
    const RunOutcome *outcome = &trial->execution.outcome;
    bool may_have_lost_output =
        runner->solver->plan.kind == PLAN_PROGRAM && outcome->notes.may_have_lost_output;
    bool needs_fresh =
        outcome->notes.was_interrupted || (may_have_lost_output && outcome->wait_status == 0);
    if (trial->finding.verdict == VERDICT_AC || !(needs_fresh || trial->execution.is_shared) ||
        outcome->ended_in_startup || outcome->excess != EXCESS_NONE) {
        return false;
    }
    Invocation again = trial->invocation;
    again.is_unshared = true;
    again.is_fresh = needs_fresh;
    again.pipes_output = may_have_lost_output;
    trial->failed_shared = trial->execution.is_shared;
    execute(arena, runner, trial, &again);
    return true;
}

/* A C array that is returned without its length is read as far as the expected one goes. It may be
 * right that far, and then go on. */
static void check_unsized_array(Trial *trial) {
    ReplyLength length = trial->execution.reply.length;
    const Entry *entry = trial->bound.entry;
    if (length == LENGTH_AS_READ || !entry || !entry->reading.needs_answer_size) {
        return;
    }
    trial->finding = (Finding){
        .verdict = VERDICT_UNSURE,
        .message = "the array has no length, and may not end where the expected one does",
        .hint = "give the function a last parameter `int* returnSize`, and set it; or leave "
                "nothing in the array after the answer",
    };
    if (length == LENGTH_EXCEEDED) {
        trial->finding.verdict = VERDICT_WA;
        trial->finding.message = "the array has more elements after the expected ones";
    }
}

static void point_out_uncalled_function(Trial *trial) {
    const Outline *outline = &trial->solver->source.outline;
    if (trial->bound.test->is_text && trial->answers.actual.size == 0 && !outline->is_program &&
        outline->functions.count) {
        trial->finding.teacher_hint =
            "a string as the input is a program's standard input, and nothing calls this file's "
            "functions; to pass the string to one, write \"input\": [\"...\"]";
    }
}

static void add_first_half(Arena *arena, Trial *trial) {
    const Entry *entries = trial->bound.plan->entries.items;
    Buffer log = {.arena = arena};
    buffer_add(&log, trial->earlier_log);
    buffer_add(&log, trial->log);
    trial->log = (Text){buffer_string(&log), log.size};
    if (trial->finding.verdict != VERDICT_AC) {
        Text shown = utf8_head(trial->encoded, SHOWN_ENCODED_BYTES);
        const char *hint = string_printf(
            arena, "%s ran in a fresh state, and was given only what %s returned: %.*s%s",
            entries[1].function->name, entries[0].function->name, TEXT_FORMAT(shown),
            shown.size < trial->encoded.size ? "…" : "");
        trial->finding.hint = text_printable(arena, text_of(hint));
    }
}

void trial_conclude(Arena *arena, Runner *runner, Trial *trial) {
    if (trial->finding.verdict == VERDICT_AC) {
        check_unsized_array(trial);
    }
    runner->last_case_failed = trial->finding.verdict != VERDICT_AC;
    if (runner->last_case_failed && trial->ended_well) {
        trial->log = termination_read_log(arena, runner);
        point_out_uncalled_function(trial);
    }
    if (!runner->last_case_failed && trial->failed_shared) {
        runner->solver->cannot_share[trial->invocation.is_hidden] = true;
    }
    if (trial->encoded.size) {
        add_first_half(arena, trial);
    }
    termination_add_notes(arena, runner, &trial->execution, trial->log, &trial->finding);
}

Text trial_read_prints(Arena *arena, const Runner *runner, const Trial *trial) {
    Buffer prints = {.arena = arena};
    buffer_add(&prints, trial->earlier_log);
    buffer_add(&prints, termination_read_log(arena, runner));
    return (Text){buffer_string(&prints), prints.size};
}

Trial trial_for_answer(Arena *arena, Runner *runner, const Problem *problem, const Case *test) {
    Trial trial;
    if (trial_start(arena, runner->solver, problem, test, &trial)) {
        trial_execute(arena, runner, &trial);
        trial_confirm_failure(arena, runner, &trial);
        trial_conclude(arena, runner, &trial);
    }
    return trial;
}
