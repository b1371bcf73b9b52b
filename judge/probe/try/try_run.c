#include "probe/try/try_run.h"

#include "base/path.h"
#include "base/terminal.h"
#include "base/unicode.h"
#include "engine/run/termination.h"
#include "probe/new_case.h"
#include "probe/stress/stored_cases.h"
#include "probe/try/attempt.h"
#include "probe/try/typed_input.h"
#include "process/interrupt.h"
#include "report/wording.h"
#include "suite/signature_key.h"
#include "value/arguments.h"

static bool give_up(Attempt *attempt, CommandFailure failure) {
    attempt->result->error = string_copy(attempt->arena, failure.message);
    attempt->error_code = failure.code;
    return false;
}

/* Build the solver, and check the input. */

/* An input that does not fit is the user's slip, and no failure of the solver. */
static bool check_fit(Attempt *attempt) {
    const Plan *plan = &attempt->task->solver.plan;
    if (!attempt->has_kind && !attempt->test.is_text && plan->kind == PLAN_PROGRAM) {
        return attempt_refuse_arguments(attempt);
    }
    BoundCase bound;
    if (bound_case_make(attempt->arena, attempt->problem, plan, &attempt->test,
                        (CaseData){.input = attempt->test.input}, &bound, attempt->error)) {
        return true;
    }
    attempt->error->place = NULL;
    return false;
}

/* With no signature, the arguments choose the function, so they may be why none fits. */
static bool blames_the_arguments(const Attempt *attempt) {
    const Task *task = attempt->task;
    const char *reason = task->solver.plan_failure.message;
    return !attempt->has_kind && task->run.verdict == VERDICT_CE && reason &&
           text_is(text_of(task->run.message), reason);
}

/* A solver that cannot be run is no error. It gives the result a message. */
static bool build(Attempt *attempt) {
    Arena *arena = attempt->arena;
    TryResult *result = attempt->result;
    attempt->task = session_add(&attempt->session, attempt->file, false);
    const Run *run = &attempt->task->run;
    result->entry = string_copy(arena, run->entry);
    result->toolchain = string_copy(arena, run->toolchain);
    if (!task_failure(attempt->task)) {
        return check_fit(attempt);
    }
    if (blames_the_arguments(attempt)) {
        return error_set(attempt->error, "%s", run->message);
    }
    result->verdict = run->verdict;
    result->message = string_copy(arena, run->message);
    if (run->verdict == VERDICT_UNSURE && !attempt->has_kind && attempt->declared.calls.count) {
        STRINGS_ADD(arena, &result->notes, "--signature gives a signature, with no problem.json");
    }
    return true;
}

static bool check_legality(Attempt *attempt) {
    CommandFailure failure;
    if (!input_source_open(&attempt->source, &attempt->session, attempt->task, &failure)) {
        return give_up(attempt, failure);
    }
    attempt->stored = case_with_input(&attempt->source, attempt->test.input);
    Runners runners = session_runners(&attempt->session);
    Input input =
        input_check(attempt->arena, &attempt->source, &runners, attempt_input_as_stored(attempt));
    runners_close(&runners);
    if (input.status != INPUT_LEGAL) {
        attempt->objection =
            string_printf(attempt->arena, "the input %s: %.*s",
                          input.status == INPUT_BROKEN ? "could not be validated" : "is not legal",
                          TEXT_FORMAT(text_until(text_of(input.message), "\n")));
        STRINGS_ADD(attempt->arena, &attempt->result->notes, attempt->objection);
    }
    return true;
}

/* Find the expected answer. */

static void expect(Attempt *attempt, Text answer, const char *checked_by) {
    attempt->test.has_expected = true;
    attempt->test.expected = (Text){text_copy(attempt->arena, answer), answer.size};
    attempt->result->checked_by = checked_by;
}

static bool expect_as_typed(Attempt *attempt) {
    const Signature *signature = attempt_signature(attempt);
    const char *word = attempt->options->expected;
    Type type = signature ? signature->result : (Type){.base = TYPE_ANY};
    if (signature && attempt->problem->signatures.count) {
        type = problem_answer_type(attempt->problem);
    }
    Text answer = text_of(word);
    if (attempt->test.is_text && !text_ends_with(answer, "\n")) {
        answer = text_of(string_printf(attempt->arena, "%s\n", word));
    } else if (!attempt->test.is_text &&
               !typed_value_read(attempt->arena, word, type, &answer, attempt->error)) {
        return false;
    }
    expect(attempt, answer, "the answer that you gave");
    return true;
}

static void expect_from_solver(Attempt *attempt, const SourceFile *file, const char *role) {
    Arena *arena = attempt->arena;
    const char *name =
        string_printf(arena, "%s%s", role, printable_line(attempt->arena, file->name));
    Task *other = session_add(&attempt->session, file, true);
    const char *failure = task_cannot_answer(other);
    if (!failure) {
        Runners runners = task_runners(other);
        Trial trial = task_answer_case(arena, &runners, &attempt->test);
        runners_close(&runners);
        if (trial.finding.verdict == VERDICT_AC) {
            expect(attempt, trial.answers.actual, name);
            return;
        }
        failure = trial.finding.message;
    }
    attempt->result->checked_by = name;
    strings_printf(arena, &attempt->result->notes, "%s gave no answer to compare with: %s", name,
                   message_headline(arena, failure));
}

static bool expect_as_stored(Attempt *attempt) {
    CaseData data;
    if (!case_read(attempt->arena, attempt->stored, &data, attempt->error)) {
        return false;
    }
    attempt->test.override = attempt->stored->override;
    attempt->test.group = attempt->stored->group;
    expect(attempt, data.expected,
           string_printf(attempt->arena, "the case in %s",
                         trial_record_place(attempt->arena, attempt->stored)));
    return true;
}

/* A copy and a round trip must give the one argument back. */
static bool expect_the_input(Attempt *attempt) {
    const Signature *signature = attempt->problem->signatures.items;
    Texts arguments;
    if (!arguments_bind(attempt->arena, signature, false, attempt->test.input, &arguments,
                        &(Text){0}, attempt->error)) {
        return false;
    }
    expect(attempt, arguments.items[signature->result_host], "the input, which must come back");
    return true;
}

static bool find_expected(Attempt *attempt) {
    const TryOptions *options = attempt->options;
    const Problem *problem = attempt->problem;
    const SourceFile *reference = &problem->reference;
    attempt->is_reference = reference->path && path_is_same(reference->path, attempt->file->path);
    if (options->expected) {
        return expect_as_typed(attempt);
    }
    if (problem->signatures.count && signature_gives_input_back(problem->signatures.items)) {
        return expect_the_input(attempt);
    }
    if (options->against && !problem->interactor.path) {
        attempt->remark = string_printf(attempt->arena, "as %s answers it",
                                        printable_line(attempt->arena, options->against->name));
        expect_from_solver(attempt, options->against, "");
    } else if (attempt->stored && attempt->stored->has_expected) {
        return expect_as_stored(attempt);
    } else if (reference->path && !attempt->is_reference && !problem->interactor.path) {
        expect_from_solver(attempt, reference, "the reference ");
    } else if (task_is_judged_alone(attempt->task)) {
        attempt->is_judged_alone = true;
        attempt->result->checked_by = problem->interactor.path ? "the interactor" : "the checker";
    }
    return true;
}

/* Run. */

/* Turns a finding into UNSURE where judge has no grounds for it. */
static void doubt(const Attempt *attempt, Trial *trial) {
    Finding *finding = &trial->finding;
    const char *lacks_length = solver_cannot_answer(trial->solver);
    if (trial->ended_well && !attempt->test.has_expected && lacks_length) {
        trial->has_answer = false;
        trial->answers.actual = text_of("");
        *finding = finding_of(attempt->arena, VERDICT_UNSURE, "%s", lacks_length);
        finding->hint = "give the function a last parameter `int* returnSize`, or give --expect";
    } else if (attempt->objection && !attempt->options->expected &&
               verdict_blames_solver(finding->verdict) && !finding->stops_the_run) {
        finding->message = string_printf(attempt->arena, "%s, but the input may not be legal (%s)",
                                         verdict_words(finding->verdict), finding->message);
        finding->verdict = VERDICT_UNSURE;
    }
}

static void record(Attempt *attempt, const Trial *trial, Text log) {
    Arena *arena = attempt->arena;
    TryResult *result = attempt->result;
    CaseResult *outcome = ARENA_NEW(arena, CaseResult);
    *outcome = trial_record(arena, trial);
    Failure *evidence = trial_record_evidence(arena, trial);
    evidence->place = NULL;
    outcome->failure = evidence;
    result->outcome = outcome;
    result->is_text = attempt->test.is_text;
    result->input = attempt->test.input;
    result->answer = trial->has_answer ? trial->answers.actual : (Text){0};
    result->expected = attempt->test.has_expected ? attempt->test.expected : (Text){0};
    result->printed = solver_printable(arena, trial->solver, log);
    if (log.size >= LOG_READ_BYTES) {
        strings_printf(arena, &result->notes,
                       "only the first %d KB of each stream's prints are kept",
                       LOG_READ_BYTES / 1024);
    }
}

static void run(Attempt *attempt) {
    Arena *arena = attempt->arena;
    TryResult *result = attempt->result;
    bool can_judge = attempt->test.has_expected || attempt->is_judged_alone;
    Runners runners = task_runners(attempt->task);
    Trial trial = (can_judge ? task_judge_case : task_answer_case)(arena, &runners, &attempt->test);
    Text log = trial.finding.verdict == VERDICT_AC
                   ? trial_read_prints(arena, &runners.solver, &trial)
                   : trial.log;
    runners_close(&runners);
    if (interrupt_signal()) {
        return;
    }
    doubt(attempt, &trial);
    result->verdict = trial.finding.verdict;
    if (trial.finding.stops_the_run) {
        result->message = string_copy(arena, trial.finding.message);
        return;
    }
    result->is_checked = can_judge && (trial.has_answer || attempt->is_judged_alone);
    record(attempt, &trial, log);
}

/* Returns false after an error. */
static bool take_all_steps(Attempt *attempt) {
    const TryOptions *options = attempt->options;
    EngineOptions engine = options->engine;
    /* No stored case is run, and a process of its own gives the input's own time and memory. */
    engine.case_glob = "";
    engine.overrides.needs_no_cases = engine.shares_no_process = true;
    CommandFailure failure;
    if (!session_open(&attempt->session, options->suite, options->target, &engine, &failure)) {
        return give_up(attempt, failure);
    }
    attempt->problem = attempt->session.problem;
    if (problem_has_tests(attempt->problem)) {
        return give_up(attempt, (CommandFailure){EXIT_BAD_INPUT,
                                                 "this problem is judged by its Python tests, "
                                                 "which take no input: use `judge run`"});
    }
    if (!attempt_read_case(attempt)) {
        return false;
    }
    interrupt_catch();
    TryResult *result = attempt->result;
    if (!build(attempt) ||
        (!result->message && !(check_legality(attempt) && find_expected(attempt)))) {
        return false;
    }
    if (!result->message) {
        run(attempt);
    }
    if (result->message && options->saves) {
        STRINGS_ADD(attempt->arena, &result->notes,
                    "the case was not saved, as the solver could not be run");
    }
    return !result->outcome || !options->saves || attempt_save(attempt);
}

ExitCode try_run(Arena *arena, const TryOptions *options, TryResult *result) {
    const Target *target = options->target;
    *result = (TryResult){.problem = target->is_loose ? NULL : target->id,
                          .solver = target->solvers.items[0].name};
    Error error = {.arena = arena};
    Attempt attempt = {arena,  options, target->solvers.items,
                       result, &error,  .error_code = EXIT_BAD_INPUT};
    bool is_done = take_all_steps(&attempt);
    const char *warning = result->outcome ? session_warning(&attempt.session) : NULL;
    if (warning) {
        options->on_warning(options->context, warning);
    }
    session_close(&attempt.session);
    if (!is_done && !result->error) {
        result->error = text_printable(arena, text_of(error_describe(arena, &error)));
    }
    bool is_left_unchecked =
        result->verdict == VERDICT_AC && result->checked_by && !result->is_checked;
    ExitCode code = is_left_unchecked ? EXIT_UNSURE : verdict_exit_code(result->verdict);
    return result->error ? exit_code_worse(code, attempt.error_code) : code;
}
