#include "probe/try/try_run.h"

#include "base/path.h"
#include "base/terminal.h"
#include "base/unicode.h"
#include "engine/run/termination.h"
#include "probe/declared_calls.h"
#include "probe/new_case.h"
#include "probe/stress/stored_cases.h"
#include "probe/try/site_call.h"
#include "probe/try/typed_input.h"
#include "process/interrupt.h"
#include "report/wording.h"
#include "suite/signature_key.h"
#include "value/json.h"

#define CASE_NAME "this input"

typedef struct Attempt {
    Arena *arena;
    const TryOptions *options;
    const SourceFile *file;
    TryResult *result;
    Error *error;
    ExitCode error_code;

    Session session;
    const Problem *problem;
    bool has_kind; /* the problem shows whether its inputs are text */
    DeclaredCalls declared;
    Case test;
    Task *task;
    InputSource source;
    const Case *stored;    /* the problem's case with the same input, or NULL */
    const char *objection; /* why the input is not known to be legal, or NULL */
    const char *remark;    /* whose answer is expected, if it is not the problem's own */
    bool is_reference;
    bool is_judged_alone;
} Attempt;

static bool give_up(Attempt *attempt, CommandFailure failure) {
    attempt->result->error = string_copy(attempt->arena, failure.message);
    attempt->error_code = failure.code;
    return false;
}

static const char *shown_name(const Attempt *attempt, const SourceFile *file) {
    return printable_line(attempt->arena, file->name);
}

/* Read the input. */

/* Returns the signature that the arguments are for, or NULL for a class or an unknown function. */
static const Signature *signature_of(const Attempt *attempt) {
    const Problem *problem = attempt->problem;
    if (problem->signatures.count) {
        return problem->is_design ? NULL : problem->signatures.items;
    }
    return declared_function(&attempt->declared);
}

static bool takes_text(const Attempt *attempt) {
    const Problem *problem = attempt->problem;
    if (attempt->has_kind) {
        return problem_is_text(problem) || problem->interactor.path;
    }
    if (problem->mode != MODE_GUESS) {
        return problem->mode == MODE_PROGRAM;
    }
    const DeclaredCalls *declared = &attempt->declared;
    return attempt->options->arguments.count == 0 &&
           (declared->outline.is_program || declared->calls.count == 0);
}

static bool refuse_arguments(const Attempt *attempt) {
    bool may_call = !attempt->has_kind && attempt->declared.calls.count;
    return error_set(attempt->error,
                     "%s is run as a program, which takes no arguments: give it its input on "
                     "standard input, as in `judge try FILE < input.txt`%s",
                     shown_name(attempt, attempt->file),
                     may_call ? ". To call a function in it, add --mode function" : "");
}

static bool read_text(Attempt *attempt, Text *input) {
    const TryOptions *options = attempt->options;
    if (options->arguments.count) {
        return refuse_arguments(attempt);
    }
    *input = text_of("");
    bool is_wanted = attempt->has_kind || attempt->declared.outline.reads_input;
    return (options->is_typed_live && !is_wanted) ||
           options->read_input(options->context, attempt->arena, input, attempt->error);
}

static bool ask_for_arguments(const Attempt *attempt, const Signature *signature) {
    Arena *arena = attempt->arena;
    if (attempt->problem->is_design || attempt->declared.is_design) {
        return error_set(attempt->error,
                         "give the class's calls after the file: their names and then their "
                         "arguments, as in '[\"Counter\",\"add\"]' '[[],[5]]'");
    }
    if (!signature) {
        return error_set(attempt->error, "give the arguments after the file, as in nums=[1,2] k=3");
    }
    Strings forms = STRINGS_FROM(arena, each, &signature->parameters,
                                 string_printf(arena, "%s=VALUE", each->name));
    return error_set(attempt->error, "give the arguments of %s after the file: %s", signature->name,
                     strings_join(arena, &forms, " "));
}

/* A function's arguments may also be piped in, one on each line, as the sites list them. */
static bool read_arguments(Attempt *attempt, Text *input) {
    const TryOptions *options = attempt->options;
    const Signature *signature = signature_of(attempt);
    Strings words = options->arguments;
    if (words.count == 0 && !(signature && signature->parameters.count == 0)) {
        Text piped = {0};
        if (!options->is_typed_live &&
            !options->read_input(options->context, attempt->arena, &piped, attempt->error)) {
            return false;
        }
        if (text_trim(piped).size == 0) {
            return ask_for_arguments(attempt, signature);
        }
        words = STRINGS_OF(attempt->arena, text_copy(attempt->arena, text_trim(piped)));
    }
    /* A class whose constructor is not written looks like a function, until its calls are seen. */
    Error ignored = {.arena = attempt->arena};
    return (typed_input_read(attempt->arena, &words, NULL, input, &ignored) &&
            input_is_calls(*input)) ||
           typed_input_read(attempt->arena, &words, signature, input, attempt->error);
}

/* The case joins the problem's own, so that the solver is planned for it too. */
static bool read_case(Attempt *attempt) {
    const Problem *problem = attempt->problem;
    attempt->has_kind =
        problem->cases.count || problem->signatures.count || problem->interactor.path;
    attempt->declared = declared_calls_of(attempt->arena, attempt->file);
    bool is_text = takes_text(attempt);
    Text input = {0};
    if (!(is_text ? read_text : read_arguments)(attempt, &input)) {
        return false;
    }
    attempt->test = case_make(problem, input, NULL);
    attempt->test.name = attempt->test.file = CASE_NAME;
    attempt->test.is_text = is_text;
    session_add_case(&attempt->session, attempt->test);
    const Signature *site_call = attempt->has_kind || is_text
                                     ? NULL
                                     : site_call_of(attempt->arena, &attempt->declared, input);
    if (site_call) {
        LIST_PUSH(attempt->arena, &attempt->session.loaded.problem.signatures, *site_call);
        strings_printf(attempt->arena, &attempt->result->notes,
                       "the input was read as the sites read it: %s",
                       printable_line(attempt->arena, signature_format(attempt->arena, site_call)));
    }
    return true;
}

/* Build the solver, and check the input. */

/* An input that does not fit is the user's slip, and no failure of the solver. */
static bool check_fit(Attempt *attempt) {
    const Plan *plan = &attempt->task->solver.plan;
    if (!attempt->has_kind && !attempt->test.is_text && plan->kind == PLAN_PROGRAM) {
        return refuse_arguments(attempt);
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

/* The validator and the other cases know the arguments by the form that the first case has. */
static Text as_cases_have_it(const Attempt *attempt) {
    const Case *first = attempt->problem->cases.items;
    Text input = attempt->test.input;
    Text named = input_by_name(attempt->arena, &attempt->source, input);
    if (attempt->test.is_text || json_kind(named) != JSON_OBJECT) {
        return input;
    }
    Texts values = json_items(attempt->arena, named);
    bool is_by_position = first->document && json_kind(first->input) != JSON_OBJECT;
    return is_by_position ? json_array_of(attempt->arena, &values) : named;
}

static bool check_legality(Attempt *attempt) {
    CommandFailure failure;
    if (!input_source_open(&attempt->source, &attempt->session, attempt->task, &failure)) {
        return give_up(attempt, failure);
    }
    attempt->stored = case_with_input(&attempt->source, attempt->test.input);
    Runners runners = session_runners(&attempt->session);
    Input input =
        input_check(attempt->arena, &attempt->source, &runners, as_cases_have_it(attempt));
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
    const Signature *signature = signature_of(attempt);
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
    const char *name = string_printf(arena, "%s%s", role, shown_name(attempt, file));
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

static bool find_expected(Attempt *attempt) {
    const TryOptions *options = attempt->options;
    const Problem *problem = attempt->problem;
    const SourceFile *reference = &problem->reference;
    attempt->is_reference = reference->path && path_is_same(reference->path, attempt->file->path);
    if (options->expected) {
        return expect_as_typed(attempt);
    }
    if (options->against && !problem->interactor.path) {
        attempt->remark = string_printf(attempt->arena, "as %s answers it",
                                        shown_name(attempt, options->against));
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

/* Save. */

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

static bool save(Attempt *attempt) {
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
                    as_cases_have_it(attempt),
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

/* Returns false after an error. */
static bool take_all_steps(Attempt *attempt) {
    const TryOptions *options = attempt->options;
    EngineOptions engine = options->engine;
    /* No stored case is run, and a process of its own gives the input's own time and memory. */
    engine.case_glob = "";
    engine.overrides.needs_no_cases = engine.shares_no_host = true;
    CommandFailure failure;
    if (!session_open(&attempt->session, options->suite, options->target, &engine, &failure)) {
        return give_up(attempt, failure);
    }
    attempt->problem = attempt->session.problem;
    if (!read_case(attempt)) {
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
    return !result->outcome || !options->saves || save(attempt);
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
