#include "engine/verdict/checker.h"

#include <math.h>
#include <string.h>
#include <sys/wait.h>

#include "base/unicode.h"
#include "engine/plan/fit.h"
#include "engine/run/termination.h"
#include "value/json.h"
#include "value/number.h"

#define INPUT_FILE "input.txt"
#define OUTPUT_FILE "output.txt"
#define ANSWER_FILE "answer.txt"
#define FEEDBACK_FOLDER "feedback/"
#define TESTLIB_POINTS_MARK "points "
#define TESTLIB_PARTIAL_MARK "partially correct ("
#define SCORE_ROUNDING 1e-5

enum {
    LEAST_TOOL_TIME_MS = 5000,
    LEAST_TOOL_MEMORY_MB = 2048,
    REMARK_BYTES = 400,

    TESTLIB_ACCEPTED = 0,
    TESTLIB_WRONG_ANSWER = 1,
    TESTLIB_PRESENTATION_ERROR = 2,
    TESTLIB_DIRT = 4,
    TESTLIB_POINTS = 7,
    TESTLIB_UNEXPECTED_END = 8,
    TESTSYS_PARTIAL_BASE = 50,
    KATTIS_ACCEPTED = 42,
    KATTIS_WRONG_ANSWER = 43,
};

static const char *const role_names[] = {"checker", "interactor", "generator", "validator"};

const SourceFile *role_file(const Problem *problem, Role role) {
    const SourceFile *files[] = {&problem->checker, &problem->interactor, &problem->generator,
                                 &problem->validator};
    return files[role];
}

static int at_least(int value, int least) {
    return value > least ? value : least;
}

static CaseLimits tool_allowance(const Problem *problem, Role role, const CaseLimits *solvers) {
    int time_ms = at_least(2 * solvers->time_ms, LEAST_TOOL_TIME_MS);
    if (role <= TOOL_INTERACTOR && problem->checker_time_limit_ms) {
        time_ms = problem->checker_time_limit_ms;
    }
    return (CaseLimits){
        .time_ms = time_ms,
        /* An interactor waits for as long as the solver runs, on however busy a machine. */
        .waiting_ms = time_ms + (role == TOOL_INTERACTOR ? 4 * solvers->waiting_ms : 0),
        .memory_mb = at_least(2 * solvers->memory_mb, LEAST_TOOL_MEMORY_MB),
        .output_mb = 8 * at_least(solvers->output_mb, 64),
    };
}

static void plan_tool(Arena *arena, Solver *tool, bool may_be_function) {
    Signature signature = {.name = "check"};
    LIST_PUSH(arena, &signature.parameters, (Parameter){.name = "input"});
    LIST_PUSH(arena, &signature.parameters, (Parameter){.name = "output"});
    LIST_PUSH(arena, &signature.parameters, (Parameter){.name = "expected"});
    Requirement demand = {.language = tool->file.language, .signature = &signature};
    tool->plan = (Plan){.kind = PLAN_PROGRAM, .answer_argument = NO_ARGUMENT};
    FOR_EACH(function, &tool->source.outline.functions) {
        Entry entry;
        if (may_be_function && !function->owner && strcmp(function->name, signature.name) == 0 &&
            function_fit(arena, function, &demand, &entry) != FIT_NONE) {
            tool->plan.kind = PLAN_FUNCTION;
            LIST_PUSH(arena, &tool->plan.entries, entry);
            return;
        }
    }
}

static bool plan_and_build(Arena *arena, Solver *tool, const Problem *problem, Role role) {
    bool may_be_function = role == TOOL_CHECKER && problem->protocol == PROTOCOL_UNSET &&
                           tool->file.language->is_dynamic;
    plan_tool(arena, tool, may_be_function);
    /* A file that only defines things exits with 0, which would pass every answer. */
    if (tool->plan.kind == PLAN_PROGRAM && !tool->source.outline.is_program) {
        const char *message =
            may_be_function ? "it has no function check(input, output, expected), and is no program"
                            : "it is no program; a check function needs a Python or JavaScript "
                              "checker, and no \"protocol\"";
        message = role == TOOL_CHECKER ? message : "it is no program";
        return solver_fail(arena, tool, VERDICT_JE, text_of(message));
    }
    /* Nothing shows that such a file is a program, but one that reads nothing cannot judge. */
    const Language *language = tool->file.language;
    if (role != TOOL_GENERATOR && language->input_words && !tool->source.outline.reads_input) {
        const char *message =
            string_printf(arena, "it reads no input, and %s runs programs only", language->name);
        return solver_fail(arena, tool, VERDICT_JE, text_of(message));
    }
    return solver_build(arena, tool);
}

bool role_build(Arena *arena, Solver *tool, BuildEnv *workshop, const Problem *problem, Role role,
                const CaseLimits *solvers) {
    const SourceFile *file = role_file(problem, role);
    SolverOptions options = {.is_tool = true, .allowance = tool_allowance(problem, role, solvers)};
    if (solver_open(arena, tool, workshop, file, &options, NULL) &&
        plan_and_build(arena, tool, problem, role)) {
        return true;
    }
    tool->verdict = VERDICT_JE;
    tool->message = string_printf(arena, "the %s %s cannot be used: %s", role_names[role],
                                  text_printable(arena, text_of(file->name)), tool->message);
    return false;
}

static Finding tool_fault(Arena *arena, Role role, const char *what) {
    return (Finding){
        .verdict = VERDICT_JE,
        .message = string_printf(arena, "the %s failed: %s", role_names[role], what),
    };
}

Finding role_failure(Arena *arena, const Runner *tool, Role role, Finding ending, Text log) {
    Finding finding = tool_fault(arena, role, ending.message);
    finding.stops_the_run = ending.stops_the_run;
    finding.detail = ending.detail;
    if (!finding.detail && text_trim(log).size) {
        finding.detail =
            solver_printable(arena, tool->solver, text_trim(utf8_tail(log, SHOWN_TEXT_LIMIT)));
    }
    return finding;
}

/* A remark's first line is the message. */
static Finding with_remark(Arena *arena, double credit, Role role, Text remark) {
    Finding finding = {.verdict = credit >= 1 ? VERDICT_AC : VERDICT_WA, .credit = credit};
    Text rest = text_trim(remark);
    Text first;
    if (text_split(&rest, '\n', &first)) {
        finding.message = text_printable(arena, text_trim(utf8_head(first, REMARK_BYTES)));
        finding.detail =
            rest.size ? text_printable(arena, utf8_head(rest, SHOWN_TEXT_LIMIT)) : NULL;
    } else if (credit < 1) {
        finding.message = string_printf(arena, "the %s rejects this answer", role_names[role]);
    }
    return finding;
}

/* `score` starts with a number from 0 to `full`. */
static Finding with_score(Arena *arena, Role role, Text score, double full, Text remark) {
    if (full == 0) {
        return with_remark(arena, 1, role, remark);
    }
    score = text_trim(score);
    size_t size = 0;
    while (size < score.size && !is_space(score.data[size])) {
        size++;
    }
    Text number = text_head(score, size);
    double credit = number_is_decimal(number) ? number_to_double(number) / full : NAN;
    /* A third of 100 points is rounded wherever it is written. */
    credit = full != floor(full) && fabs(credit - 1) < SCORE_ROUNDING ? 1 : credit;
    if (!(credit >= 0 && credit <= 1)) {
        const char *given = text_printable(arena, utf8_head(number, REMARK_BYTES));
        Finding fault = tool_fault(
            arena, role,
            string_printf(arena, "its score must be from 0 to %g, but is \"%s\"", full, given));
        fault.teacher_hint = "a group's \"full_score\" sets the most points for one case";
        return fault;
    }
    Finding finding = with_remark(arena, credit, role, remark);
    if (credit < 1) {
        bool has_remark = text_trim(remark).size;
        finding.message = string_printf(arena, "partly right (%g%%)%s%s", 100 * credit,
                                        has_remark ? ": " : "", has_remark ? finding.message : "");
    }
    return finding;
}

static Text after_first_word(Text text) {
    while (text.size && !is_space(text.data[0])) {
        text = text_skip(text, 1);
    }
    return text;
}

/* testlib ends with a line that starts with its outcome. A checker may print other lines first. */
static Text from_outcome(Text remark) {
    static const char *const outcomes[] = {
        "ok ", "wrong ", "FAIL ", "unexpected eof ", TESTLIB_POINTS_MARK, TESTLIB_PARTIAL_MARK,
    };
    for (Text line, rest = remark; text_split(&rest, '\n', &line);) {
        for (size_t i = 0; i < COUNT_OF(outcomes); i++) {
            if (text_starts_with(line, outcomes[i])) {
                return text_between(line.data, text_end(remark));
            }
        }
    }
    return text_trim(remark);
}

/* quitf(_pc(N), ...) prints "partially correct (N) ..." and exits with N, or with 50 + N in a build
 * for TESTSYS. Only the message tells that from the other exit codes. N is a percentage. */
static bool read_percentage(Text outcome, int code, Text *percentage, Text *remark) {
    if (!text_starts_with(outcome, TESTLIB_PARTIAL_MARK)) {
        return false;
    }
    *remark = text_skip(outcome, strlen(TESTLIB_PARTIAL_MARK));
    int64_t number = 0;
    return text_split(remark, ')', percentage) && number_is_decimal(*percentage) &&
           number_to_integer(*percentage, &number) &&
           ((uint8_t)number == code || (uint8_t)number + TESTSYS_PARTIAL_BASE == code);
}

/* Each gives a NULL message and JE where the exit code means nothing in its convention. */
static Finding read_testlib(Arena *arena, Role role, int code, double full, Text remark) {
    Text outcome = from_outcome(remark);
    Text score;
    Text rest;
    if (read_percentage(outcome, code, &score, &rest)) {
        return with_score(arena, role, score, full ? 100 : 0, rest);
    }
    if (code == TESTLIB_POINTS) {
        bool is_marked = text_starts_with(outcome, TESTLIB_POINTS_MARK);
        score = text_trim(is_marked ? after_first_word(outcome) : outcome);
        return with_score(arena, role, score, full, after_first_word(score));
    }
    if (code == TESTLIB_ACCEPTED || code == TESTLIB_WRONG_ANSWER ||
        code == TESTLIB_PRESENTATION_ERROR || code == TESTLIB_DIRT ||
        code == TESTLIB_UNEXPECTED_END) {
        return with_remark(arena, code == TESTLIB_ACCEPTED, role, remark);
    }
    return (Finding){.verdict = VERDICT_JE};
}

static Text read_feedback(Arena *arena, const Sandbox *sandbox, const char *name) {
    Text text = text_of("");
    sandbox_read_file(arena, sandbox, string_printf(arena, FEEDBACK_FOLDER "%s", name), &text);
    return text;
}

/* All that a Kattis validator says is for the judges, but for teammessage.txt. */
static const char *read_judges_note(Arena *arena, const Sandbox *sandbox, Text printed) {
    Text parts[] = {read_feedback(arena, sandbox, "judgemessage.txt"),
                    read_feedback(arena, sandbox, "judgeerror.txt"), printed};
    Buffer note = {.arena = arena};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        Text part = text_trim(utf8_head(parts[i], SHOWN_TEXT_LIMIT));
        buffer_add_string(&note, note.size && part.size ? "\n" : "");
        buffer_add(&note, part);
    }
    return note.size ? text_printable(arena, buffer_text(&note)) : NULL;
}

static Finding read_kattis(Arena *arena, const Sandbox *sandbox, Role role, int code, double full) {
    if (code != KATTIS_ACCEPTED && code != KATTIS_WRONG_ANSWER) {
        return (Finding){.verdict = VERDICT_JE};
    }
    Text remark = read_feedback(arena, sandbox, "teammessage.txt");
    Text score;
    if (code == KATTIS_WRONG_ANSWER) {
        return with_remark(arena, 0, role, remark);
    }
    if (sandbox_read_file(arena, sandbox, FEEDBACK_FOLDER "score_multiplier.txt", &score)) {
        return with_score(arena, role, score, full ? 1 : 0, remark);
    }
    if (sandbox_read_file(arena, sandbox, FEEDBACK_FOLDER "score.txt", &score)) {
        return with_score(arena, role, score, full, remark);
    }
    return with_remark(arena, 1, role, remark);
}

/* An uncaught exception exits with 1, and a Go panic with 2, which testlib would call a rejection.
 */
static bool has_crashed(Arena *arena, const Runner *tool, const Execution *execution, Text errors) {
    const RunOutcome *outcome = &execution->outcome;
    const Language *language = tool->solver->file.language;
    if (outcome->start_errno || outcome->ended_in_startup || outcome->excess != EXCESS_NONE ||
        !WIFEXITED(outcome->wait_status)) {
        return true;
    }
    return outcome->wait_status != 0 && (execution->reply.failure != REPLY_NO_FAILURE ||
                                         language_explain_crash(arena, language, &errors));
}

Finding role_read_verdict(Arena *arena, const Runner *tool, const Problem *problem,
                          const Case *test, Role role, const Execution *execution) {
    const Sandbox *sandbox = &tool->sandbox;
    Text errors = sandbox_read(arena, sandbox, STREAM_ERRORS, LOG_READ_BYTES);
    if (has_crashed(arena, tool, execution, errors)) {
        Finding ending = ending_explain(arena, tool, execution, 0, &errors);
        return role_failure(arena, tool, role, ending, errors);
    }
    Text remark =
        errors.size ? errors : sandbox_read(arena, sandbox, STREAM_OUTPUT, LOG_READ_BYTES);
    int code = WEXITSTATUS(execution->outcome.wait_status);
    bool is_kattis = problem->protocol == PROTOCOL_KATTIS;
    double full = scheme_full_score(&problem->scheme, test->group);
    Finding finding = is_kattis ? read_kattis(arena, sandbox, role, code, full)
                                : read_testlib(arena, role, code, full, remark);
    if (finding.verdict == VERDICT_JE && !finding.message) {
        const char *rule = is_kattis ? "the Kattis convention is 42 to pass and 43 to fail"
                                     : "the testlib convention is 0 to pass and 1 to fail";
        finding.message = string_printf(arena, "it exited with code %d; %s", code, rule);
        finding = role_failure(arena, tool, role, finding, remark);
        remark = text_of("");
    }
    finding.teacher_note = is_kattis ? read_judges_note(arena, sandbox, remark) : NULL;
    return finding;
}

static const Strings *checker_arguments(const Problem *problem, const Case *test) {
    bool has_own = test->override && test->override->sets_checker_arguments;
    return has_own ? &test->override->checker_arguments : &problem->checker_arguments;
}

bool role_lay_files(Arena *arena, Runner *tool, const Problem *problem, const Question *question,
                    const Answers *answers, Invocation *invocation, Error *error) {
    Sandbox *sandbox = &tool->sandbox;
    Text expected = answers ? answers->expected : question->data.expected;
    Text output = answers ? answers->actual : (Text){0};
    *invocation = (Invocation){.keeps_files = true};
    if (!runner_open(tool, error) || !sandbox_clear(sandbox, error) ||
        !sandbox_write_file(sandbox, INPUT_FILE, bound_case_program_input(arena, question),
                            error) ||
        !sandbox_write_file(sandbox, ANSWER_FILE, expected, error)) {
        return false;
    }
    if (problem->protocol == PROTOCOL_KATTIS) {
        STRINGS_ADD(arena, &invocation->arguments, INPUT_FILE, ANSWER_FILE, FEEDBACK_FOLDER);
        strings_add_all(arena, &invocation->arguments, checker_arguments(problem, question->test));
        invocation->input = output;
        return sandbox_make_folder(sandbox, FEEDBACK_FOLDER, error);
    }
    STRINGS_ADD(arena, &invocation->arguments, INPUT_FILE, OUTPUT_FILE, ANSWER_FILE);
    strings_add_all(arena, &invocation->arguments, checker_arguments(problem, question->test));
    return !answers || sandbox_write_file(sandbox, OUTPUT_FILE, output, error);
}

Text role_read_output(Arena *arena, const Runner *tool) {
    Text output = text_of("");
    sandbox_read_file(arena, &tool->sandbox, OUTPUT_FILE, &output);
    return output;
}

static void add_answer_line(Buffer *input, const Question *question, bool exists, Text answer) {
    if (!exists) {
        buffer_add_string(input, "null");
    } else if (question->test->is_text) {
        json_add_string(input, answer);
    } else {
        json_add_compact(input, answer);
    }
    buffer_add_char(input, '\n');
}

static Text function_arguments(Arena *arena, const Question *question, const Answers *answers) {
    Buffer input = {.arena = arena};
    bound_case_add_json(&input, question);
    buffer_add_char(&input, '\n');
    add_answer_line(&input, question, true, answers->actual);
    add_answer_line(&input, question, question->test->has_expected, answers->expected);
    return buffer_text(&input);
}

static Finding call_function(Arena *arena, Runner *checker, const Question *question,
                             const Answers *answers) {
    Invocation invocation = {
        .input = function_arguments(arena, question, answers),
        .answer_count = 1,
    };
    Error error = {.arena = arena};
    Execution execution;
    if (!runner_run(arena, checker, &invocation, &execution, &error)) {
        return tool_fault(arena, TOOL_CHECKER, error.cause);
    }
    Text log = {0};
    Finding ending = ending_explain(arena, checker, &execution, 1, &log);
    if (ending.verdict != VERDICT_AC) {
        return role_failure(arena, checker, TOOL_CHECKER, ending, log);
    }
    Text said = execution.reply.values.items[0];
    if (json_kind(said) == JSON_STRING) {
        return with_remark(arena, 0, TOOL_CHECKER, json_decode_string(arena, said));
    }
    if (json_kind(said) == JSON_BOOL) {
        return with_remark(arena, text_is(said, "true"), TOOL_CHECKER, text_of(""));
    }
    return tool_fault(arena, TOOL_CHECKER,
                      string_printf(arena,
                                    "it must return true, false or a string, but returned %s",
                                    json_describe(arena, said)));
}

Finding checker_judge(Arena *arena, Runner *checker, const Problem *problem,
                      const Question *question, const Answers *answers) {
    if (checker->solver->plan.kind == PLAN_FUNCTION) {
        return call_function(arena, checker, question, answers);
    }
    Error error = {.arena = arena};
    Invocation invocation;
    Execution execution;
    if (!role_lay_files(arena, checker, problem, question, answers, &invocation, &error) ||
        !runner_run(arena, checker, &invocation, &execution, &error)) {
        runner_close(checker);
        return tool_fault(arena, TOOL_CHECKER, error.cause);
    }
    return role_read_verdict(arena, checker, problem, question->test, TOOL_CHECKER, &execution);
}
