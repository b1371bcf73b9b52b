#include "engine/run/termination.h"

#include <ctype.h>
#include <inttypes.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/statvfs.h>
#include <sys/wait.h>

#include "base/file.h"
#include "base/unicode.h"
#include "engine/run/support_exception.h"

enum {
    SUMMARY_BYTES = 400
};

static const char *const crashes[NSIG] = {
    [SIGSEGV] = ("invalid memory access (segmentation fault): a null or stale pointer, or an index "
                 "out of range"),
    [SIGBUS] = "invalid memory access (bus error)",
    [SIGFPE] = "integer division by zero, or one that overflows (SIGFPE)",
    [SIGABRT] = "aborted (SIGABRT)",
    [SIGILL] = "illegal instruction (SIGILL): often undefined behaviour, such as a missing return",
    [SIGTRAP] = "trapped (SIGTRAP): often undefined behaviour, such as a missing return",
    [SIGKILL] = "killed (SIGKILL)",
    [SIGPIPE] = "wrote to a closed pipe (SIGPIPE)",
};

Text termination_read_log(Arena *arena, const Runner *runner) {
    Buffer log = {.arena = arena};
    if (runner->solver->plan.kind != PLAN_PROGRAM) {
        buffer_add(&log, sandbox_read(arena, &runner->sandbox, STREAM_OUTPUT, LOG_READ_BYTES));
    }
    Text errors = sandbox_read(arena, &runner->sandbox, STREAM_ERRORS, LOG_READ_BYTES);
    if (log.size && errors.size && log.data[log.size - 1] != '\n') {
        buffer_add_char(&log, '\n');
    }
    buffer_add(&log, errors);
    return (Text){buffer_string(&log), log.size};
}

Finding termination_split_explanation(Arena *arena, const Solver *solver, Verdict verdict,
                                      Text text) {
    Text summary = text;
    text_split(&text, '\n', &summary);
    Text shown = utf8_head(summary, SUMMARY_BYTES);
    Finding finding = finding_of(arena, verdict, "%s%s", solver_printable(arena, solver, shown),
                                 shown.size < summary.size ? "…" : "");
    if (text_trim(text).size) {
        finding.detail = solver_printable(arena, solver, utf8_head(text, SHOWN_TEXT_LIMIT));
    }
    return finding;
}

static Finding explain_memory(Arena *arena, const Solver *solver, const RunOutcome *outcome) {
    bool is_stack = outcome->stack_kb > outcome->peak_kb / 4;
    Finding finding =
        finding_of(arena, VERDICT_MLE, "needed more than %d MB of memory%s",
                   solver->options.limits.memory_mb, is_stack ? ", much of it stack" : "");
    finding.hint = is_stack ? "the recursion is too deep, or has no end" : NULL;
    finding.teacher_hint = is_stack ? NULL : solver->file.language->memory_hint;
    return finding;
}

static Finding explain_excess(Arena *arena, const Solver *solver, const RunOutcome *outcome) {
    const CaseLimits *limits = &solver->options.limits;
    switch (outcome->excess) {
    case EXCESS_CPU:
        return finding_of(arena, VERDICT_TLE, "used more than %d ms of CPU time", limits->time_ms);
    case EXCESS_WAITING:
        return finding_of(arena, VERDICT_TLE,
                          "was waiting, not computing, and was stopped after %d ms: it sleeps, or "
                          "waits for input that never comes",
                          limits->waiting_ms);
    case EXCESS_MEMORY:
        return explain_memory(arena, solver, outcome);
    case EXCESS_OUTPUT:
        return finding_of(arena, VERDICT_OLE, "printed more than %d MB", limits->output_mb);
    case EXCESS_SCRATCH:
        return finding_of(arena, VERDICT_OLE,
                          "filled its working directory: the limit is %d MB in %d files, in "
                          "folders that are readable and not nested too deeply",
                          (int)(case_limits_scratch_bytes(limits) >> 20), SCRATCH_ENTRY_LIMIT);
    default:
        return finding_of(arena, VERDICT_RE, "started more than %d processes and threads",
                          SOLVER_TASK_LIMIT);
    }
}

static Finding explain_start(Arena *arena, const Solver *solver, const Execution *execution,
                             Text log) {
    const RunOutcome *outcome = &execution->outcome;
    const char *program = solver->launch.command.items[0];
    Finding finding = {.verdict = VERDICT_JE, .stops_the_run = true};
    if (execution->reply.failure == REPLY_SYNTAX_ERROR) {
        finding.verdict = solver->source.is_support_main ? VERDICT_JE : VERDICT_CE;
        finding.message = solver_printable(
            arena, solver, utf8_head(execution->reply.explanation, SHOWN_TEXT_LIMIT));
    } else if (outcome->start_errno) {
        finding.message =
            string_printf(arena, "cannot start %s: %s", program, strerror(outcome->start_errno));
    } else {
        const char *said =
            solver_printable(arena, solver, text_trim(utf8_head(log, SHOWN_TEXT_LIMIT)));
        finding.message = string_printf(arena, "%s did not start in the sandbox%s%s", program,
                                        *said ? ":\n" : "", said);
    }
    return finding;
}

/* The driver reports that a library is not installed. A solver could forge that report to get a JE,
 * so it is believed only if the language confirms it. */
static Finding explain_lack(Arena *arena, const Solver *solver, Text library) {
    const Language *language = solver->file.language;
    const char *name = text_printable(arena, utf8_head(library, SUMMARY_BYTES));
    const char *opening = string_printf(arena, "%.*s is missing", (int)strcspn(name, "/"), name);
    Strings advice =
        language->advice ? language->advice(arena, solver->toolchain->tools) : (Strings){0};
    const char **line = LIST_FIND(each, &advice, text_starts_with(text_of(*each), opening));
    return line ? finding_of(arena, VERDICT_JE, LACKS_LIBRARY "%s, but %s", name, *line)
                : finding_of(arena, VERDICT_RE, "cannot load the library %s", name);
}

static const char *describe_status(Arena *arena, int status) {
    if (WIFEXITED(status)) {
        return string_printf(arena, "exited with code %d", WEXITSTATUS(status));
    }
    int signal = WTERMSIG(status);
    return signal < NSIG && crashes[signal]
               ? crashes[signal]
               : string_printf(arena, "ended by signal %d (%s)", signal, strsignal(signal));
}

/* The hard stack limit that judge was started under binds its solvers too, so a segmentation fault
 * may be that limit's doing. */
static const char *advise_on_signal(Arena *arena, const Solver *solver, int signal) {
    struct rlimit stack;
    if (signal == SIGSEGV && getrlimit(RLIMIT_STACK, &stack) == 0 &&
        stack.rlim_max >> 20 < (rlim_t)solver->options.limits.memory_mb) {
        return string_printf(arena,
                             "`ulimit -s` holds the stack to %d MB; if it recurses deeply, run "
                             "judge from a shell without that limit",
                             (int)(stack.rlim_max >> 20));
    }
    bool can_debug = solver->launch.mode == RUN_EXEC && !solver->options.debug;
    return can_debug ? "run it again with --debug to see the line" : NULL;
}

static Finding explain_crash(Arena *arena, const Solver *solver, const Execution *execution,
                             Text *log) {
    const Language *language = solver->file.language;
    int status = execution->outcome.wait_status;
    bool lacked_memory = status != 0 && text_has_any(*log, language->out_of_memory);
    /* This also cuts the runtime's report off the log, which is wanted for either verdict. */
    const char *cause = status != 0 ? language_explain_crash(arena, language, log) : NULL;
    if (lacked_memory) {
        return explain_memory(arena, solver, &execution->outcome);
    }
    Finding finding = {.verdict = VERDICT_RE, .message = describe_status(arena, status)};
    if (execution->reply.failure == REPLY_THREW) {
        finding =
            termination_split_explanation(arena, solver, VERDICT_RE, execution->reply.explanation);
    } else if (cause) {
        finding = termination_split_explanation(arena, solver, VERDICT_RE, text_of(cause));
    } else if (WIFEXITED(status) && plan_has_calls(&solver->plan)) {
        finding.message = string_printf(arena, "%s before the function returned", finding.message);
    }
    if (!finding.detail && WIFSIGNALED(status)) {
        finding.teacher_hint = advise_on_signal(arena, solver, WTERMSIG(status));
    }
    return finding;
}

/* Explains the failure of a process that started and stayed within its limits. */
static Finding explain_reply(Arena *arena, const Solver *solver, const Execution *execution,
                             Text *log) {
    const Reply *reply = &execution->reply;
    if (reply->failure == REPLY_OUT_OF_MEMORY) {
        return explain_memory(arena, solver, &execution->outcome);
    }
    if (reply->failure == REPLY_MACHINE_LACKS) {
        return explain_lack(arena, solver, reply->explanation);
    }
    if (reply->failure == REPLY_BAD_ANSWER) {
        return termination_split_explanation(arena, solver, VERDICT_WA, reply->explanation);
    }
    Text thrown = utf8_head(reply->explanation, SHOWN_TEXT_LIMIT);
    const char *fault = NULL;
    Verdict verdict = VERDICT_JE;
    if (thrown.size) {
        fault = solver_missing_library(arena, solver, thrown);
        fault = fault ? fault : support_exception_explain(arena, solver, thrown, &verdict);
    }
    if (!fault) {
        return explain_crash(arena, solver, execution, log);
    }
    return (Finding){verdict, .message = solver_printable(arena, solver, text_of(fault)),
                     .stops_the_run = true};
}

Finding termination_explain(Arena *arena, const Runner *runner, const Execution *execution,
                            Text *log) {
    const Solver *solver = runner->solver;
    const RunOutcome *outcome = &execution->outcome;
    const Reply *reply = &execution->reply;
    bool has_answered =
        solver->plan.kind == PLAN_PROGRAM ||
        (reply->failure == REPLY_NO_FAILURE && reply->values.count == execution->answer_count);
    if (has_answered && execution_has_exited(execution) && outcome->wait_status == 0) {
        return FINDING_ACCEPTED;
    }
    *log = termination_read_log(arena, runner);
    if (outcome->start_errno || outcome->ended_in_startup) {
        return explain_start(arena, solver, execution, *log);
    }
    /* A driver goes on after it has sent nodes with a cycle, so the later calls do not count, and
     * the report of any crash of theirs is cut off the log. */
    if (reply->failure == REPLY_BAD_ANSWER && solver->plan.kind == PLAN_DESIGN &&
        reply->values.count + 1 < execution->answer_count) {
        language_explain_crash(arena, solver->file.language, log);
        return termination_split_explanation(arena, solver, VERDICT_WA, reply->explanation);
    }
    if (outcome->excess != EXCESS_NONE) {
        return explain_excess(arena, solver, outcome);
    }
    if (outcome->notes.refused_mb) {
        Finding finding = explain_memory(arena, solver, outcome);
        finding.message = string_printf(arena, "%s: it asked for about %" PRId64 " MB at once",
                                        finding.message, outcome->notes.refused_mb);
        return finding;
    }
    return explain_reply(arena, solver, execution, log);
}

Finding termination_of_run(Arena *arena, Runner *runner, const Invocation *invocation,
                           Execution *execution, Text *log) {
    Error error = {.arena = arena};
    *execution = (Execution){0};
    *log = text_of("");
    if (!runner_run(arena, runner, invocation, execution, &error)) {
        return (Finding){.verdict = VERDICT_JE, .message = error.cause, .stops_the_run = true};
    }
    return termination_explain(arena, runner, execution, log);
}

static bool exited_by_choice(Arena *arena, const Runner *runner, const Execution *execution) {
    const Language *language = runner->solver->file.language;
    if (!execution_has_exited(execution)) {
        return false;
    }
    Text log = termination_read_log(arena, runner);
    bool has_crashed = execution->reply.failure != REPLY_NO_FAILURE ||
                       text_has_any(log, language->out_of_memory) ||
                       language_explain_crash(arena, language, &log);
    return execution->outcome.wait_status == 0 || !has_crashed;
}

Finding termination_of_case(Arena *arena, const Runner *runner, const Execution *execution,
                            const Case *test, Text *log) {
    int wanted = test->setup ? test->setup->exit_code : 0;
    if (wanted == 0 || !exited_by_choice(arena, runner, execution)) {
        return termination_explain(arena, runner, execution, log);
    }
    int code = WEXITSTATUS(execution->outcome.wait_status);
    if (code == wanted) {
        return FINDING_ACCEPTED;
    }
    *log = termination_read_log(arena, runner);
    return finding_of(arena, VERDICT_RE, "exited with code %d instead of %d", code, wanted);
}

/* Notes on what the solver asked of the system. */

static const char *const refusals[] = {
    [REFUSED_SOCKET] = "a socket: a solver has no network",
    [REFUSED_FILE] = "a change to a file outside the working directory",
    [REFUSED_SIGNAL] = "a signal to a process that is not the solver's own",
    [REFUSED_TASK] = "another process or thread: there are too many",
    [REFUSED_CALL] = "a system call that a solver may not make",
};

#define OTHER_FILES "access to a file: a solver may use only its working directory"

/* These are the runtimes' words for the errors that containment causes, each with what was most
 * likely refused. The launcher does not see every refusal, so the words may be the only sign. They
 * are not proof, since a solver's own files can give some of the same errors. */
typedef struct RefusalSign {
    const char *words;
    const char *refused;
} RefusalSign;

static const RefusalSign signs[] = {
    {"operation not permitted", "a system call that a solver may not make"},
    {"function not implemented", "a system call that a solver may not make"},
    {"resource temporarily unavailable", NULL},
    {"can't start new thread", NULL},
    {"permission denied", OTHER_FILES},
    {"accessdeniedexception", OTHER_FILES},
    {"read-only file system", OTHER_FILES},
    {"invalid cross-device link", OTHER_FILES},
};

/* Returns all that the run said about its failure, in lower case. */
static Text complaint_of(Arena *arena, const Finding *finding, Text log) {
    Buffer said = {.arena = arena};
    buffer_add(&said, text_of(finding->verdict == VERDICT_RE ? finding->message : NULL));
    buffer_add(&said, log);
    for (size_t i = 0; i < said.size; i++) {
        said.data[i] = (char)tolower((unsigned char)said.data[i]);
    }
    return buffer_text(&said);
}

/* A runtime makes some calls by itself, and does without them if they are refused. So a refusal
 * explains a failure only if the run complains of one, or if the program has no such runtime. */
static void explain_refusal(Buffer *notes, const Runner *runner, Refusal refusal, Text complaint,
                            Verdict verdict) {
    const RefusalSign *likely =
        ROW_FIND(sign, signs, sign->refused && text_find(complaint, sign->words));
    bool is_relevant = !runner->solver->launch.needs_tools ||
                       ROW_FIND(sign, signs, text_find(complaint, sign->words));
    if (refusal != REFUSED_NOTHING && is_relevant) {
        buffer_printf(notes, "; containment refused %s", refusals[refusal]);
    } else if (likely && verdict == VERDICT_RE && runner->sandbox.is_confined) {
        buffer_printf(notes, "; most likely, containment refused %s", likely->refused);
    }
}

/* A solver may have removed the file that filled the disk. Its complaint then counts, provided that
 * the disk really has less room than a solver may use. */
static bool lacked_disk(const Runner *runner, const RunOutcome *outcome, Text complaint) {
    struct statvfs disk;
    return outcome->was_disk_full ||
           (!runner->sandbox.has_namespaces && text_find(complaint, "no space left on device") &&
            fstatvfs(runner->sandbox.scratch, &disk) == 0 &&
            (int64_t)(disk.f_bavail * disk.f_frsize) <
                case_limits_scratch_bytes(&runner->solver->options.limits));
}

void termination_add_notes(Arena *arena, const Runner *runner, const Execution *execution, Text log,
                           Finding *finding) {
    const RunOutcome *outcome = &execution->outcome;
    bool may_be_caused = finding->verdict == VERDICT_RE || finding->verdict == VERDICT_WA;
    if (!may_be_caused || !finding->message || !runner->is_open) {
        return;
    }
    Text complaint = complaint_of(arena, finding, log);
    if (lacked_disk(runner, outcome, complaint)) {
        *finding =
            finding_of(arena, VERDICT_JE,
                       "the disk that holds %s is full: make room there, or set TMPDIR to another",
                       temporary_folder());
        return;
    }
    const SyscallNotes *seen = &outcome->notes;
    bool is_program = runner->solver->plan.kind == PLAN_PROGRAM;
    Buffer notes = {.arena = arena};
    explain_refusal(&notes, runner, seen->refusal, complaint, finding->verdict);
    if (is_program && *seen->missing_file) {
        buffer_printf(&notes,
                      "; it tried to read %s, which does not exist: the input is on standard input",
                      seen->missing_file);
    }
    if (is_program && *seen->written_file && outcome->stream_bytes[STREAM_OUTPUT] == 0) {
        buffer_printf(&notes, "; it opened %s for writing: the answer must go to standard output",
                      seen->written_file);
    }
    if (seen->was_interrupted && text_find(complaint, "interrupted system call")) {
        buffer_add_string(&notes, "; a signal came while containment was checking a system call: "
                                  "install the handler with SA_RESTART");
    }
    if (notes.size) {
        finding->message =
            finding_of(arena, finding->verdict, "%s%s", finding->message, buffer_string(&notes))
                .message;
    }
}
