#include "engine/run/trial.h"

#include <sys/wait.h>

#include "base/unicode.h"
#include "engine/plan/planner.h"
#include "engine/run/containment_notes.h"
#include "engine/run/reference_answers.h"
#include "engine/run/termination.h"
#include "engine/verdict/chance.h"

enum {
    CHANCE_RERUNS = 16 /* a fair coin shows only one side in so many once in 65,536 times */
};

void runners_close(Runners *stand) {
    runner_close(&stand->solver);
    runner_close(&stand->reference);
    for (Role role = 0; role < ROLE_COUNT; role++) {
        runner_close(&stand->tools[role]);
    }
}

static Finding take_answer(Arena *arena, const Runners *stand, Trial *trial) {
    const Sandbox *sandbox = &stand->solver.sandbox;
    const Plan *plan = trial->question.plan;
    if (plan->kind == PLAN_PROGRAM) {
        Text output = sandbox_read(arena, sandbox, STREAM_OUTPUT, SIZE_MAX);
        return answers_take_output(arena, &trial->question, output, &trial->answers);
    }
    const Reply *reply = &trial->execution.reply;
    return answers_take_values(arena, stand->problem, plan, &trial->question, &reply->values,
                               &trial->answers);
}

static Finding judge_answer(Arena *arena, Runners *stand, Trial *trial) {
    Finding finding = take_answer(arena, stand, trial);
    if (finding.verdict != VERDICT_AC || trial->is_only_asked) {
        return finding;
    }
    Runner *checker = &stand->tools[TOOL_CHECKER];
    if (checker->solver) {
        return checker_judge(arena, checker, stand->problem, &trial->question, &trial->answers);
    }
    return answers_compare(arena, stand->problem, &trial->question, &trial->answers);
}

/* Adds what can be told from the part of the answer that came before the failure. */
static void enrich_failure(Arena *arena, Runners *stand, Trial *trial) {
    Finding *finding = &trial->finding;
    PlanKind kind = stand->solver.solver->plan.kind;
    size_t finished = trial->execution.reply.values.count;
    /* A process that was stopped has not said how far it got. */
    bool has_said = trial->execution.outcome.excess == EXCESS_NONE;
    if (finding->stops_the_run) {
        return;
    }
    if (kind == PLAN_DESIGN && has_said && finished < trial->question.script.methods.count) {
        const char *call = call_describe(arena, &trial->question, finished);
        finding->message = string_printf(arena, "%s: %s", call, finding->message);
    }
    if (kind == PLAN_PROGRAM && finding->verdict == VERDICT_RE) {
        if (judge_answer(arena, stand, trial).verdict == VERDICT_AC && !trial->is_only_asked) {
            finding->message =
                string_printf(arena, "%s, though its output was right", finding->message);
        }
    } else if (kind == PLAN_PROGRAM) {
        trial->answers.actual =
            sandbox_read(arena, &stand->solver.sandbox, STREAM_OUTPUT, LOG_READ_BYTES);
    }
}

static void point_out_uncalled_function(const Solver *solver, Trial *trial) {
    const Outline *outline = &solver->source.outline;
    if (trial->question.test->is_text && trial->answers.actual.size == 0 && !outline->is_program &&
        outline->functions.count) {
        trial->finding.teacher_hint =
            "a string as the input is a program's standard input, and nothing calls this file's "
            "functions; to pass the string to one, write \"input\": [\"...\"]";
    }
}

/* An array that came without its length may be right as far as it was read, and then go on. */
static Finding judge_length(const Reply *reply) {
    const char *hint = "give the function a last parameter `int* returnSize`, and set it; or leave "
                       "nothing in the array after the answer";
    if (reply->length == LENGTH_EXCEEDED) {
        return (Finding){.verdict = VERDICT_WA,
                         .message = "the array has more elements after the expected ones",
                         .hint = hint};
    }
    return (Finding){.verdict = VERDICT_UNSURE,
                     .message = "the array has no length, and may not end where the expected one "
                                "does",
                     .hint = hint};
}

static void judge_execution(Arena *arena, Runners *stand, Trial *trial, size_t answer_count) {
    Runner *runner = &stand->solver;
    trial->finding = ending_of_case(arena, runner, &trial->execution, answer_count,
                                    trial->question.test, &trial->log);
    if (trial->finding.verdict != VERDICT_AC) {
        enrich_failure(arena, stand, trial);
        return;
    }
    trial->finding = judge_answer(arena, stand, trial);
    if (trial->finding.verdict == VERDICT_AC && trial->execution.reply.length != LENGTH_AS_READ &&
        trial->question.entry && trial->question.entry->reading.needs_answer_size) {
        trial->finding = judge_length(&trial->execution.reply);
    }
    if (trial->finding.verdict != VERDICT_AC) {
        trial->log = ending_read_log(arena, runner);
        point_out_uncalled_function(runner->solver, trial);
    }
}

/* Runs a failed case once more, where the way that it was run may have caused the failure. */
static bool confirm_failure(Arena *arena, Runners *stand, Trial *trial,
                            const Invocation *invocation, Error *error) {
    Runner *runner = &stand->solver;
    bool was_shared = trial->execution.is_shared;
    if (trial->finding.verdict == VERDICT_AC || !runner_must_confirm(runner, &trial->execution)) {
        return true;
    }
    if (!runner_confirm(arena, runner, invocation, &trial->execution, error)) {
        return false;
    }
    trial->answers = answers_start(arena, stand->problem, &runner->solver->plan, &trial->question);
    trial->log = (Text){0};
    judge_execution(arena, stand, trial, invocation->answer_count);
    if (was_shared && trial->finding.verdict == VERDICT_AC) {
        runner->solver->cannot_share = true;
    }
    return true;
}

static bool answers_vary(Runners *stand, const Trial *trial, Invocation invocation) {
    const Question *question = &trial->question;
    for (int run = 0; run < CHANCE_RERUNS; run++) {
        SCOPED_ARENA(scratch);
        Execution again;
        Answers answers = trial->answers;
        if (!runner_run(&scratch, &stand->solver, &invocation, &again,
                        &(Error){.arena = &scratch}) ||
            again.reply.values.count != invocation.answer_count) {
            return false;
        }
        answers_take_values(&scratch, stand->problem, question->plan, question, &again.reply.values,
                            &answers);
        if (!chance_repeats(trial, answers.actual)) {
            return true;
        }
    }
    return false;
}

static bool run_alone(Arena *arena, Runners *stand, Trial *trial, Error *error) {
    Runner *runner = &stand->solver;
    const Plan *plan = &runner->solver->plan;
    Invocation invocation = {
        .input = bound_case_input(arena, &trial->question),
        .answer_count = bound_case_answer_count(plan, &trial->question),
    };
    invocation_set_up(&invocation, trial->question.test);
    if (!runner_run(arena, runner, &invocation, &trial->execution, error)) {
        return false;
    }
    judge_execution(arena, stand, trial, invocation.answer_count);
    if (!confirm_failure(arena, stand, trial, &invocation, error)) {
        return false;
    }
    runner->last_case_failed = trial->finding.verdict != VERDICT_AC;
    containment_explain(arena, runner, &trial->execution, trial->log, &trial->finding);
    if (chance_is_named(trial, runner->solver) ||
        (chance_is_possible(trial, runner->solver) && answers_vary(stand, trial, invocation))) {
        trial->finding = chance_finding();
    }
    return true;
}

/* With no signature, a case may be more than the solver's own parameters can take. */
static Finding misfit(Arena *arena, const Solver *solver, const Error *error) {
    const char *message = string_printf(arena, "%s cannot take this case: %s",
                                        plan_describe(arena, &solver->plan), error->cause);
    return (Finding){
        .verdict = VERDICT_RE,
        .message = text_printable(arena, text_of(message)),
        .teacher_hint = "the problem has no signature, so the function's own types decide; with a "
                        "signature, the cases themselves are checked",
    };
}

static bool ask(Arena *arena, Runners *stand, const Case *test, Trial *trial, Error *error) {
    const Plan *plan = &stand->solver.solver->plan;
    CaseData data;
    if (!case_read(arena, test, &data, error)) {
        return false;
    }
    if (!bound_case_make(arena, stand->problem, plan, test, data, &trial->question, error)) {
        trial->finding = misfit(arena, stand->solver.solver, error);
        trial->answers = (Answers){.expected = data.expected, .actual = text_of("")};
        trial->question.signature = NULL;
        trial->question.script = (Script){0};
        trial->question.arguments = input_arguments(arena, data.input);
        return stand->problem->signatures.count == 0;
    }
    if (stand->oracle && !trial->is_only_asked && !reference_answers_fill(arena, stand, trial)) {
        return true;
    }
    trial->answers = answers_start(arena, stand->problem, plan, &trial->question);
    if (stand->tools[TOOL_INTERACTOR].solver) {
        trial_interact(arena, stand, trial);
        return true;
    }
    return run_alone(arena, stand, trial, error);
}

static Trial try_case(Arena *arena, Runners *stand, const Case *test, bool is_only_asked) {
    Trial trial = {.question.test = test, .is_only_asked = is_only_asked};
    Error error = {.arena = arena};
    if (!ask(arena, stand, test, &trial, &error)) {
        const char *message = error.place ? error_describe(arena, &error) : error.cause;
        trial.finding = (Finding){
            .verdict = VERDICT_JE,
            .message = solver_printable(arena, stand->solver.solver, text_of(message)),
            .stops_the_run = !error.place,
        };
    }
    return trial;
}

Trial task_judge_case(Arena *arena, Runners *stand, const Case *test) {
    return try_case(arena, stand, test, false);
}

Trial task_answer_case(Arena *arena, Runners *stand, const Case *test) {
    return try_case(arena, stand, test, true);
}
