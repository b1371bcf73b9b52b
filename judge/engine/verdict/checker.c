#include "engine/verdict/checker.h"

#include <math.h>
#include <string.h>
#include <sys/wait.h>

#include "base/unicode.h"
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

static Finding tool_fault(Arena *arena, const Runner *tool, const char *what) {
    return finding_of(arena, VERDICT_JE, "the %s failed: %s", tool->solver->options.tool_name,
                      what);
}

Finding checker_tool_failure(Arena *arena, const Runner *tool, Finding termination, Text log) {
    Finding finding = tool_fault(arena, tool, termination.message);
    finding.stops_the_run = termination.stops_the_run;
    finding.detail = termination.detail;
    if (!finding.detail && text_trim(log).size) {
        finding.detail =
            solver_printable(arena, tool->solver, text_trim(utf8_tail(log, SHOWN_TEXT_LIMIT)));
    }
    return finding;
}

/* The remark's first line becomes the message, and the rest the detail. */
static Finding with_remark(Arena *arena, double credit, const Runner *tool, Text remark) {
    Finding finding = {.verdict = credit >= 1 ? VERDICT_AC : VERDICT_WA, .credit = credit};
    Text rest = text_trim(remark);
    Text first;
    if (text_split(&rest, '\n', &first)) {
        finding.message = text_printable(arena, text_trim(utf8_head(first, REMARK_BYTES)));
        finding.detail =
            rest.size ? text_printable(arena, utf8_head(rest, SHOWN_TEXT_LIMIT)) : NULL;
    } else if (credit < 1) {
        finding.message =
            string_printf(arena, "the %s rejects this answer", tool->solver->options.tool_name);
    }
    return finding;
}

static Text after_first_word(Text text) {
    while (text.size && !is_space(text.data[0])) {
        text = text_skip(text, 1);
    }
    return text;
}

/* `score` should start with a number from 0 to `full`. If `full` is 0, any score passes. */
static Finding with_score(Arena *arena, const Runner *tool, Text score, double full, Text remark) {
    if (full == 0) {
        return with_remark(arena, 1, tool, remark);
    }
    score = text_trim(score);
    Text number = text_head(score, score.size - after_first_word(score).size);
    double credit = number_is_decimal(number) ? number_to_double(number) / full : NAN;
    /* A full score such as 100/3 is rounded wherever it is written, so it cannot match exactly. */
    credit = full != floor(full) && fabs(credit - 1) < SCORE_ROUNDING ? 1 : credit;
    if (!(credit >= 0 && credit <= 1)) {
        const char *given = text_printable(arena, utf8_head(number, REMARK_BYTES));
        Finding fault = tool_fault(
            arena, tool,
            string_printf(arena, "its score must be from 0 to %g, but is \"%s\"", full, given));
        fault.teacher_hint = "a group's \"full_score\" sets the most points for one case";
        return fault;
    }
    Finding finding = with_remark(arena, credit, tool, remark);
    if (credit < 1) {
        bool has_remark = text_trim(remark).size;
        finding.message = string_printf(arena, "partly right (%g%%)%s%s", 100 * credit,
                                        has_remark ? ": " : "", has_remark ? finding.message : "");
    }
    return finding;
}

/* testlib ends with a line that starts with its outcome. A checker may print other lines first. */
static Text from_outcome(Text remark) {
    static const char *const outcomes[] = {
        "ok ", "wrong ", "FAIL ", "unexpected eof ", TESTLIB_POINTS_MARK, TESTLIB_PARTIAL_MARK,
    };
    for (Text line, rest = remark; text_split(&rest, '\n', &line);) {
        if (ROW_FIND(outcome, outcomes, text_starts_with(line, *outcome))) {
            return text_between(line.data, text_end(remark));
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

/* This and read_kattis return a JE with no message for an exit code that their convention lacks. */
static Finding read_testlib(Arena *arena, const Runner *tool, int code, double full, Text remark) {
    Text outcome = from_outcome(remark);
    Text score;
    Text rest;
    if (read_percentage(outcome, code, &score, &rest)) {
        return with_score(arena, tool, score, full ? 100 : 0, rest);
    }
    if (code == TESTLIB_POINTS) {
        bool is_marked = text_starts_with(outcome, TESTLIB_POINTS_MARK);
        score = text_trim(is_marked ? after_first_word(outcome) : outcome);
        return with_score(arena, tool, score, full, after_first_word(score));
    }
    if (code == TESTLIB_ACCEPTED || code == TESTLIB_WRONG_ANSWER ||
        code == TESTLIB_PRESENTATION_ERROR || code == TESTLIB_DIRT ||
        code == TESTLIB_UNEXPECTED_END) {
        return with_remark(arena, code == TESTLIB_ACCEPTED, tool, remark);
    }
    return (Finding){.verdict = VERDICT_JE};
}

static Text read_feedback(Arena *arena, const Sandbox *sandbox, const char *name) {
    Text text = text_of("");
    sandbox_read_file(arena, sandbox, string_printf(arena, FEEDBACK_FOLDER "%s", name), &text);
    return text;
}

/* Only teammessage.txt is for the solver's author. All else that a Kattis validator says is not. */
static const char *read_judges_note(Arena *arena, const Sandbox *sandbox, Text printed) {
    Text parts[] = {read_feedback(arena, sandbox, "judgemessage.txt"),
                    read_feedback(arena, sandbox, "judgeerror.txt"), printed};
    Buffer note = {.arena = arena};
    FOR_EACH_ROW(whole, parts) {
        Text part = text_trim(utf8_head(*whole, SHOWN_TEXT_LIMIT));
        buffer_add_string(&note, note.size && part.size ? "\n" : "");
        buffer_add(&note, part);
    }
    return note.size ? text_printable(arena, buffer_text(&note)) : NULL;
}

static Finding read_kattis(Arena *arena, const Runner *tool, int code, double full) {
    const Sandbox *sandbox = &tool->sandbox;
    if (code != KATTIS_ACCEPTED && code != KATTIS_WRONG_ANSWER) {
        return (Finding){.verdict = VERDICT_JE};
    }
    Text remark = read_feedback(arena, sandbox, "teammessage.txt");
    Text score;
    if (code == KATTIS_WRONG_ANSWER) {
        return with_remark(arena, 0, tool, remark);
    }
    if (sandbox_read_file(arena, sandbox, FEEDBACK_FOLDER "score_multiplier.txt", &score)) {
        return with_score(arena, tool, score, full ? 1 : 0, remark);
    }
    if (sandbox_read_file(arena, sandbox, FEEDBACK_FOLDER "score.txt", &score)) {
        return with_score(arena, tool, score, full, remark);
    }
    return with_remark(arena, 1, tool, remark);
}

/* An uncaught exception exits with 1 and a Go panic with 2, both of which testlib takes for a
 * rejection. So the exit code alone cannot show a crash. */
static bool has_crashed(Arena *arena, const Runner *tool, const Execution *execution, Text errors) {
    const Language *language = tool->solver->file.language;
    if (!execution_has_exited(execution)) {
        return true;
    }
    return execution->outcome.wait_status != 0 &&
           (execution->reply.failure != REPLY_NO_FAILURE ||
            language_explain_crash(arena, language, &errors));
}

Finding checker_read_verdict(Arena *arena, const Runner *tool, const BoundCase *bound,
                             const Execution *execution) {
    const Problem *problem = bound->problem;
    const Sandbox *sandbox = &tool->sandbox;
    Text errors = sandbox_read(arena, sandbox, STREAM_ERRORS, LOG_READ_BYTES);
    if (has_crashed(arena, tool, execution, errors)) {
        Finding termination = termination_explain(arena, tool, execution, &errors);
        return checker_tool_failure(arena, tool, termination, errors);
    }
    Text remark =
        errors.size ? errors : sandbox_read(arena, sandbox, STREAM_OUTPUT, LOG_READ_BYTES);
    int code = WEXITSTATUS(execution->outcome.wait_status);
    bool is_kattis = problem->protocol == PROTOCOL_KATTIS;
    double full = scheme_full_score(&problem->scheme, bound->test->group);
    Finding finding = is_kattis ? read_kattis(arena, tool, code, full)
                                : read_testlib(arena, tool, code, full, remark);
    if (finding.verdict == VERDICT_JE && !finding.message) {
        const char *rule = is_kattis ? "the Kattis convention is 42 to pass and 43 to fail"
                                     : "the testlib convention is 0 to pass and 1 to fail";
        finding.message = string_printf(arena, "it exited with code %d; %s", code, rule);
        finding = checker_tool_failure(arena, tool, finding, remark);
        remark = text_of("");
    }
    finding.teacher_note = is_kattis ? read_judges_note(arena, sandbox, remark) : NULL;
    return finding;
}

bool checker_prepare_program(Arena *arena, Runner *tool, const BoundCase *bound,
                             const CaseAnswers *answers, Invocation *invocation, Error *error) {
    const Problem *problem = bound->problem;
    Sandbox *sandbox = &tool->sandbox;
    Text expected = answers ? answers->expected : bound->data.expected;
    Text output = answers ? answers->actual : (Text){0};
    *invocation = (Invocation){.keeps_files = true};
    if (!runner_open(tool, error) || !runner_clear(tool, error) ||
        !sandbox_write_file(sandbox, INPUT_FILE, bound_case_program_input(arena, bound), error) ||
        !sandbox_write_file(sandbox, ANSWER_FILE, expected, error)) {
        return false;
    }
    const CaseOverride *override = bound->test->override;
    bool is_kattis = problem->protocol == PROTOCOL_KATTIS;
    STRINGS_ADD(arena, &invocation->arguments, INPUT_FILE, is_kattis ? ANSWER_FILE : OUTPUT_FILE,
                is_kattis ? FEEDBACK_FOLDER : ANSWER_FILE);
    strings_add_all(arena, &invocation->arguments,
                    override && override->sets_checker_arguments ? &override->checker_arguments
                                                                 : &problem->checker_arguments);
    if (is_kattis) {
        invocation->input = output;
        return sandbox_make_folder(sandbox, FEEDBACK_FOLDER, error);
    }
    return !answers || sandbox_write_file(sandbox, OUTPUT_FILE, output, error);
}

Text checker_read_output(Arena *arena, const Runner *tool) {
    Text output = text_of("");
    sandbox_read_file(arena, &tool->sandbox, OUTPUT_FILE, &output);
    return output;
}

/* A check function reads three lines of JSON: the input, the answer and the expected answer. */
static Text function_input(Arena *arena, const BoundCase *bound, const CaseAnswers *answers) {
    void (*add_value)(Buffer *, Text) = bound->test->is_text ? json_add_string : json_add_compact;
    Buffer input = {.arena = arena};
    if (bound->test->is_text) {
        json_add_string(&input, bound->data.input);
    } else {
        buffer_add_char(&input, '[');
        FOR_EACH(argument, &bound->arguments) {
            buffer_add_string(&input, argument == bound->arguments.items ? "" : ",");
            json_add_compact(&input, *argument);
        }
        buffer_add_char(&input, ']');
    }
    buffer_add_char(&input, '\n');
    add_value(&input, answers->actual);
    buffer_add_char(&input, '\n');
    if (bound->test->has_expected) {
        add_value(&input, answers->expected);
    }
    buffer_add_string(&input, bound->test->has_expected ? "\n" : "null\n");
    return buffer_text(&input);
}

static Finding call_function(Arena *arena, Runner *checker, const BoundCase *bound,
                             const CaseAnswers *answers) {
    Invocation invocation = {function_input(arena, bound, answers), .answer_count = 1};
    Error error = {.arena = arena};
    Execution execution;
    if (!runner_run(arena, checker, &invocation, &execution, &error)) {
        return tool_fault(arena, checker, error.cause);
    }
    Text log = {0};
    Finding termination = termination_explain(arena, checker, &execution, &log);
    if (termination.verdict != VERDICT_AC) {
        return checker_tool_failure(arena, checker, termination, log);
    }
    Text said = execution.reply.values.items[0];
    if (json_kind(said) == JSON_STRING) {
        return with_remark(arena, 0, checker, json_decode_string(arena, said));
    }
    if (json_kind(said) == JSON_BOOL) {
        return with_remark(arena, text_is(said, "true"), checker, text_of(""));
    }
    return tool_fault(arena, checker,
                      string_printf(arena,
                                    "it must return true, false or a string, but returned %s",
                                    json_describe(arena, said)));
}

Finding checker_judge(Arena *arena, Runner *checker, const BoundCase *bound,
                      const CaseAnswers *answers) {
    if (checker->solver->plan.kind == PLAN_FUNCTION) {
        return call_function(arena, checker, bound, answers);
    }
    Error error = {.arena = arena};
    Invocation invocation;
    Execution execution;
    if (!checker_prepare_program(arena, checker, bound, answers, &invocation, &error) ||
        !runner_run(arena, checker, &invocation, &execution, &error)) {
        runner_close(checker);
        return tool_fault(arena, checker, error.cause);
    }
    return checker_read_verdict(arena, checker, bound, &execution);
}
