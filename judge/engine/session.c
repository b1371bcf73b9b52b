#include "engine/session.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/param.h>
#include <sys/wait.h>

#include "base/unicode.h"
#include "engine/run/termination.h"
#include "engine/verdict/checker.h"
#include "value/json.h"
#include "value/json_check.h"

enum {
    KATTIS_VALID = 42,
    REMARK_BYTES = 400,
};

static Finding run_generator(Arena *arena, Runners *runners, uint64_t seed, size_t size,
                             Text *output) {
    Runner *generator = &runners->tools[TOOL_GENERATOR];
    Invocation invocation = {0};
    STRINGS_ADD(arena, &invocation.arguments, string_printf(arena, "%" PRIu64, seed),
                string_printf(arena, "%zu", size));
    Execution execution;
    Text log;
    Finding termination = termination_of_run(arena, generator, &invocation, &execution, &log);
    if (termination.verdict == VERDICT_AC) {
        *output = sandbox_read(arena, &generator->sandbox, STREAM_OUTPUT, SIZE_MAX);
        return FINDING_ACCEPTED;
    }
    Finding finding = checker_tool_failure(arena, generator, termination, log);
    finding.message =
        string_printf(arena, "%s (SEED %" PRIu64 ", SIZE %zu)", finding.message, seed, size);
    finding.verdict = verdict_is_limit(termination.verdict) ? termination.verdict : VERDICT_JE;
    return finding;
}

/* It reads as strictly as a file of cases is read, so that the input can be saved in one. */
static bool read_json(Arena *arena, Text output, Text *input, Error *error) {
    Document document = document_of(arena, "the generator's output", output);
    Texts values;
    if (!json_check_document(arena, &document, &values, error)) {
        return false;
    }
    if (values.count != 1) {
        return error_set(error, "it has %zu values", values.count);
    }
    *input = text_of(text_copy(arena, json_compact(arena, values.items[0])));
    return true;
}

Finding generator_run(Arena *arena, Runners *runners, uint64_t seed, size_t size, Text *input) {
    Finding finding = run_generator(arena, runners, seed, size, input);
    Error error = {.arena = arena};
    if (finding.verdict != VERDICT_AC || problem_is_text(runners->problem) ||
        read_json(arena, *input, input, &error)) {
        return finding;
    }
    finding = finding_of(arena, VERDICT_JE,
                         "the generator must print one JSON value, the arguments as an array or by "
                         "name, but with SEED %" PRIu64 " and SIZE %zu it did not: %s",
                         seed, size, error.cause);
    finding.detail = text_printable(arena, text_trim(utf8_head(*input, REMARK_BYTES)));
    return finding;
}

/* A validator may reject by throwing, as an assertion does, or in words of its own. */
static Finding rejection(Arena *arena, const Runner *validator, Finding termination, Text log) {
    Text said = text_trim(log);
    if (said.size == 0) {
        said = text_trim(sandbox_read(arena, &validator->sandbox, STREAM_OUTPUT, LOG_READ_BYTES));
    }
    Text first_line = text_until(said, "\n");
    const char *words = termination.message;
    if (first_line.size && !termination.detail) {
        words = solver_printable(arena, validator->solver, utf8_head(first_line, REMARK_BYTES));
    }
    Finding finding = finding_of(arena, VERDICT_WA, "the validator rejects it: %s", words);
    finding.detail = termination.detail;
    return finding;
}

Finding validator_run(Arena *arena, Runners *runners, Text input) {
    Runner *validator = &runners->tools[TOOL_VALIDATOR];
    Buffer lines = {.arena = arena};
    if (!problem_is_text(runners->problem)) {
        json_add_compact(&lines, input);
        buffer_add_char(&lines, '\n');
        input = buffer_text(&lines);
    }
    Execution execution;
    Text log;
    Finding termination =
        termination_of_run(arena, validator, &(Invocation){.input = input}, &execution, &log);
    int status = execution.outcome.wait_status;
    bool is_valid_to_kattis = runners->problem->protocol == PROTOCOL_KATTIS && WIFEXITED(status) &&
                              WEXITSTATUS(status) == KATTIS_VALID;
    if (termination.verdict == VERDICT_AC || is_valid_to_kattis) {
        return FINDING_ACCEPTED;
    }
    bool is_unfinished = text_starts_with(text_of(termination.message), "NotImplementedError");
    return termination.verdict == VERDICT_RE && !is_unfinished
               ? rejection(arena, validator, termination, log)
               : checker_tool_failure(arena, validator, termination, log);
}

static bool fail_with(CommandFailure *failure, ExitCode code, const char *message) {
    *failure = (CommandFailure){code, message};
    return false;
}

/* Gives a problem with no cases one from its generator. If that prints an array or an object, it
 * is a list of arguments. Anything else is taken for a program's text. */
static bool add_sample(Session *session, CommandFailure *failure) {
    Arena *arena = &session->loaded.arena;
    Problem *problem = &session->loaded.problem;
    Runners runners = session_runners(session);
    Text output;
    Finding finding = run_generator(arena, &runners, 1, 1, &output);
    runners_close(&runners);
    if (finding.verdict != VERDICT_AC) {
        return fail_with(failure, EXIT_JUDGE_FAULT, finding.message);
    }
    Error ignored = {.arena = arena};
    Text input = output;
    bool is_json = !problem->interactor.path && read_json(arena, output, &input, &ignored) &&
                   (json_kind(input) == JSON_ARRAY || json_kind(input) == JSON_OBJECT);
    Case sample = case_make(problem, is_json ? input : output, NULL);
    sample.is_text = !is_json;
    LIST_PUSH(arena, &problem->cases, sample);
    return true;
}

bool session_open(Session *session, const Suite *suite, const Target *target,
                  const EngineOptions *options, CommandFailure *failure) {
    *session = (Session){
        .options = *options,
        .loaded = loaded_problem_of(&session->context, target, 1),
        .problem = &session->loaded.problem,
    };
    session->options.overrides.makes_cases = true;
    Target only = *target;
    task_context_open(&session->context, suite, &(Targets){&only, 1}, &session->options);
    const char *error = loaded_problem_load(&session->arena, &session->loaded);
    if (error) {
        return fail_with(failure, EXIT_BAD_INPUT, error);
    }
    if (session->loaded.broken_tool) {
        return fail_with(failure, EXIT_JUDGE_FAULT, session->loaded.broken_tool->message);
    }
    const Problem *problem = session->problem;
    return problem->cases.count || problem->signatures.count || problem->input_format.count ||
           !problem->generator.path || add_sample(session, failure);
}

void session_close(Session *session) {
    FOR_EACH(task, &session->tasks) {
        task_release(*task);
        arena_release(&(*task)->arena);
    }
    loaded_problem_leave(&session->loaded);
    task_context_close(&session->context);
    arena_release(&session->arena);
}

void session_add_case(Session *session, Case test) {
    LoadedProblem *loaded = &session->loaded;
    if (loaded->chosen.count) {
        abort();
    }
    LIST_PUSH(&loaded->arena, &loaded->problem.cases, test);
}

Task *session_add_unbuilt(Session *session, const SourceFile *file, bool is_trusted) {
    Arena *arena = &session->arena;
    SourceFile *kept = ARENA_NEW(arena, SourceFile);
    *kept = *file;
    Task *task = ARENA_NEW(arena, Task);
    *task = (Task){.loaded = &session->loaded, .file = kept, .is_trusted = is_trusted};
    LIST_PUSH(arena, &session->tasks, task);
    session->context.solver_count = MAX(session->context.solver_count, session->tasks.count);
    return task;
}

Task *session_add(Session *session, const SourceFile *file, bool is_trusted) {
    Task *task = session_add_unbuilt(session, file, is_trusted);
    task_build(&session->arena, task);
    return task;
}

Runners session_runners(Session *session) {
    return loaded_problem_runners(&session->loaded, NULL);
}

const char *session_warning(Session *session) {
    return build_env_warning(&session->arena, &session->context.build_env);
}
