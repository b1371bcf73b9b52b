#include "engine/build/problem_tools.h"

#include <string.h>
#include <sys/param.h>

#include "base/unicode.h"
#include "engine/build/build_failure.h"

enum {
    LEAST_TIME_MS = 5000,
    LEAST_MEMORY_MB = 2048,
};

static CaseLimits tool_limits(const Problem *problem, ProblemTool kind, const CaseLimits *solvers) {
    int time_ms = MAX(2 * solvers->time_ms, LEAST_TIME_MS);
    if (kind <= TOOL_TESTS && problem->checker_time_limit_ms) {
        time_ms = problem->checker_time_limit_ms;
    }
    return (CaseLimits){
        .time_ms = time_ms,
        /* An interactor or a test waits for as long as the solver runs, however busy the machine
           is. */
        .waiting_ms =
            time_ms + (kind == TOOL_INTERACTOR || kind == TOOL_TESTS ? 4 * solvers->waiting_ms : 0),
        .memory_mb = MAX(2 * solvers->memory_mb, LEAST_MEMORY_MB),
        .output_mb = 8 * MAX(solvers->output_mb, 64),
    };
}

/* Plans a call to check(input, output, expected), if the file has such a function. */
static void plan_check_function(Arena *arena, Solver *tool) {
    static Parameter parameters[] = {{.name = "input"}, {.name = "output"}, {.name = "expected"}};
    Signature signature = {"check", .parameters = {parameters, COUNT_OF(parameters)}};
    Requirement needs = {.language = tool->file.language, .signature = &signature};
    FOR_EACH(function, &tool->source.outline.functions) {
        Entry entry;
        if (!function->owner && strcmp(function->name, signature.name) == 0 &&
            fit_function(arena, function, &needs, &entry) != FIT_NONE) {
            tool->plan.kind = PLAN_FUNCTION;
            LIST_PUSH(arena, &tool->plan.entries, entry);
            return;
        }
    }
}

static bool plan_tool(Arena *arena, Solver *tool, const Problem *problem, ProblemTool kind) {
    /* Where a language runs programs only, nothing shows whether a file is one. A file that reads
     * nothing would exit with 0, and so accept everything. */
    const Language *language = tool->file.language;
    if (kind != TOOL_GENERATOR && language->input_words && !tool->source.outline.reads_input) {
        return solver_fail(arena, tool, VERDICT_JE,
                           "it does not seem to read its input, and %s runs programs only",
                           language->name);
    }
    const char *message = "it is no program";
    tool->plan = plan_as_program;
    if (kind == TOOL_CHECKER && problem->protocol == PROTOCOL_UNSET && language->is_dynamic) {
        plan_check_function(arena, tool);
        message = "it has no function check(input, output, expected), and is no program";
    } else if (kind == TOOL_CHECKER) {
        message = "it is no program; a check function needs a Python or JavaScript checker, and no "
                  "\"protocol\"";
    }
    /* A file that only defines things would exit with 0, and so pass every answer. */
    return tool->plan.kind == PLAN_FUNCTION || tool->source.outline.is_program ||
           solver_fail(arena, tool, VERDICT_JE, "%s", message);
}

/* All the test files are the locals of one empty source. */
static bool build_tests(Arena *arena, Solver *tool, BuildEnv *env, const Problem *problem,
                        const SolverOptions *options) {
    SupportFiles files = {0};
    LIST_ADD_ALL(arena, &files, &problem->tests);
    LIST_ADD_ALL(arena, &files, &problem->hidden_tests);
    SourceFile file = {.name = "the tests", .language = language_default()};
    Error error = {.arena = arena};
    if (!solver_open(arena, tool, env, &file, options, &(Text){"", 0})) {
        return false;
    }
    if (!support_files_read(arena, &files, &tool->source.locals, &error)) {
        return solver_fail(arena, tool, VERDICT_JE, "%s", error_describe(arena, &error));
    }
    tool->plan = (Plan){PLAN_TESTS, .module_name = problem_module(arena, problem),
                        .answer_argument = NO_ARGUMENT};
    BuildResult build = solver_compile(arena, tool);
    return build.status == BUILD_DONE ||
           (build.status != BUILD_BROKEN &&
            solver_fail(arena, tool, VERDICT_JE, "the tests cannot be used: %.*s",
                        TEXT_FORMAT(build.message)));
}

bool problem_tool_build(Arena *arena, Solver *tool, BuildEnv *env, const Problem *problem,
                        ProblemTool kind, const CaseLimits *limits) {
    static const char *const names[] = {"checker", "interactor", "tests", "generator", "validator"};
    const SourceFile *files[] = {&problem->checker, &problem->interactor, NULL, &problem->generator,
                                 &problem->validator};
    SolverOptions options = {.tool_name = names[kind],
                             .libraries = problem->libraries,
                             .limits = tool_limits(problem, kind, limits)};
    if (kind == TOOL_TESTS) {
        return !problem_has_tests(problem) || build_tests(arena, tool, env, problem, &options);
    }
    if (!files[kind]->path ||
        (solver_open(arena, tool, env, files[kind], &options, NULL) &&
         plan_tool(arena, tool, problem, kind) && solver_build(arena, tool))) {
        return true;
    }
    tool->verdict = VERDICT_JE;
    tool->message = string_printf(arena, "the %s %s cannot be used: %s", names[kind],
                                  text_printable(arena, text_of(files[kind]->name)), tool->message);
    return false;
}
