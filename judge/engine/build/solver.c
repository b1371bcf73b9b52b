#include "engine/build/solver.h"

#include <string.h>

#include "base/path.h"
#include "base/unicode.h"
#include "engine/build/sources.h"
#include "engine/build/support_fault.h"
#include "engine/plan/planner.h"

enum {
    MESSAGE_BYTES = 6000
};

/* Only where `name` is a whole file name, and not the end of a longer one. */
static const char *rename_file(Arena *arena, const char *words, const char *name,
                               const char *shown) {
    Buffer renamed = {.arena = arena};
    const char *rest = words;
    for (const char *at; (at = strstr(rest, name)); rest = at + strlen(name)) {
        bool is_whole = (at == words || (!is_word_character(at[-1]) && at[-1] != '/')) &&
                        !is_word_character(at[strlen(name)]);
        buffer_add(&renamed, text_between(rest, at));
        buffer_add_string(&renamed, is_whole ? text_printable(arena, text_of(shown)) : name);
    }
    buffer_add_string(&renamed, rest);
    return buffer_string(&renamed);
}

const char *solver_printable(Arena *arena, const Solver *solver, Text text) {
    const char *words = text_printable(arena, text);
    if (solver->built.path) {
        const char *folder = string_printf(arena, "%s/", solver->built.path);
        words = text_replace(arena, text_of(words), folder, "");
    }
    const char *shown = solver->file.name;
    if (solver->source.is_driver) {
        words = rename_file(arena, words, solver->assembly.module_name, shown);
        shown = solver->assembly.main_name;
    }
    const char *staged = solver->file.language->staged_name;
    words = text_replace(arena, text_of(words), string_printf(arena, "./%s", staged), staged);
    return text_replace(arena, text_of(words), staged, text_printable(arena, text_of(shown)));
}

bool solver_fail(Arena *arena, Solver *solver, Verdict verdict, Text message) {
    Text shown = text_trim(utf8_head(message, MESSAGE_BYTES));
    solver->verdict = verdict;
    solver->message = string_printf(arena, "%s%s", solver_printable(arena, solver, shown),
                                    message.size > MESSAGE_BYTES ? "…" : "");
    return false;
}

static bool fail_for_lack_of_tools(Arena *arena, Solver *solver, const char *message) {
    solver->lacks_tools = true;
    return solver_fail(arena, solver, VERDICT_JE, text_of(message));
}

AssemblyOrder solver_order(const Solver *solver) {
    return (AssemblyOrder){
        .file = &solver->file,
        .support = solver->options.support,
        .needs_program = solver->options.needs_program,
        .tools = solver->job.tools,
    };
}

bool solver_open(Arena *arena, Solver *solver, BuildEnv *env, const SourceFile *file,
                 const SolverOptions *options, const Text *text) {
    *solver = (Solver){.build_env = env, .file = *file, .options = *options};
    if (env->failure) {
        return solver_fail(arena, solver, VERDICT_JE, text_of(env->failure));
    }
    const Toolchain *toolchain = build_env_toolchain(env, file->language);
    if (toolchain->failure) {
        return fail_for_lack_of_tools(arena, solver, toolchain->failure);
    }
    solver->toolchain = toolchain;
    solver->job = (Job){
        .language = file->language,
        .tools = toolchain->tools,
        .file_name = file->name,
        .source = &solver->source,
        .plan = &solver->plan,
        .flags = options->flags,
        .debug = options->debug,
        .is_tool = options->tool_name != NULL,
        .fresh = options->fresh,
        .memory_limit_mb = options->limits.memory_mb,
    };
    if (text) {
        solver->source = source_of_text(arena, file->language, *text);
        return true;
    }
    Error error = {.arena = arena};
    AssemblyOrder order = solver_order(solver);
    if (!assembly_load(arena, &order, &solver->assembly, &error)) {
        bool is_ours = solver->assembly.lacks_support;
        return solver_fail(arena, solver, is_ours ? VERDICT_JE : VERDICT_CE,
                           text_of(error_describe(arena, &error)));
    }
    solver->file.name = solver->assembly.solver_name;
    solver->source = solver->assembly.source;
    return true;
}

void solver_release(Solver *solver) {
    cache_release(&solver->built);
    cache_release(&solver->kit);
}

static bool build_kit(Arena *arena, Solver *solver) {
    Builder builder = {arena, solver->build_env, solver->toolchain, NULL, ""};
    solver->job.kit = NULL;
    const Language *language = solver->file.language;
    Recipe recipe = language->kit ? language->kit(arena, &solver->job) : (Recipe){0};
    Build build = build_first(&builder, &(Recipes){&recipe, 1});
    if (build.end == BUILD_DONE) {
        cache_release(&solver->kit);
        solver->kit = build.entry;
        solver->job.kit = build.entry.path;
        return true;
    }
    const char *preface = build.end == BUILD_BROKEN ? "" : "judge's own driver did not build:\n";
    const char *message = string_printf(arena, "%s%.*s", preface, TEXT_FORMAT(build.message));
    return solver_fail(arena, solver, VERDICT_JE, text_of(message));
}

/* A kit is made anew under the same name when a header in it changes, and a compiler that is less
 * contained can read more. */
static Builder solver_builder(Arena *arena, const Solver *solver) {
    const char *context = string_printf(arena, "%s %u %s", solver->kit.manifest.digest,
                                        solver->build_env->containment.declined,
                                        flags_identity(arena, &solver->options.flags));
    return (Builder){arena, solver->build_env, solver->toolchain, solver->kit.path, context};
}

/* A failed check takes the place of the build. */
static void check_warnings(const Builder *builder, const Language *language, const Job *job,
                           Build *build) {
    if (build->end != BUILD_DONE || !language->warning_checks) {
        return;
    }
    Recipes checks = language->warning_checks(builder->arena, job);
    Build check = build_last(builder, &checks);
    cache_release(&check.entry);
    if (check.end != BUILD_DONE) {
        cache_release(&build->entry);
        *build = check;
    }
}

bool solver_try(Arena *arena, Solver *solver, const Source *source, const Plan *plan,
                Build *build) {
    Builder builder = solver_builder(arena, solver);
    Job job = solver->job;
    job.source = source;
    job.plan = plan;
    Recipes recipes = {0};
    Error error = {.arena = arena};
    if (!language_recipes(arena, &job, &recipes, &error)) {
        return fail_for_lack_of_tools(arena, solver, error.cause);
    }
    *build = build_first(&builder, &recipes);
    check_warnings(&builder, solver->file.language, &job, build);
    return build->end != BUILD_BROKEN || solver_fail(arena, solver, VERDICT_JE, build->message);
}

static bool names_the_source(const Solver *solver, Text output) {
    FOR_EACH(local, &solver->source.locals) {
        if (text_find(output, local->name)) {
            return true;
        }
    }
    return text_find(output, solver->file.language->staged_name) || text_find(output, GLUE_NAME);
}

/* A compiler that cannot build a known good solver either is at fault itself. */
static bool toolchain_works(const Solver *solver) {
    SCOPED_ARENA(scratch);
    Solver test;
    bool works = solver_build_self_test(&scratch, &test, solver->build_env, solver->file.language,
                                        &solver->options);
    solver_release(&test);
    return works;
}

/* A C or C++ program is supplied nothing, strict or not. */
static bool may_lack_an_import(const Solver *solver, Text output) {
    const Language *language = solver->file.language;
    if (!solver->job.strict.is_on || !language->import_advice ||
        (language->includes_text && solver->plan.kind == PLAN_PROGRAM)) {
        return false;
    }
    for (const char *const *words = language->undefined_name; *words; words++) {
        if (text_find(output, *words)) {
            return true;
        }
    }
    return false;
}

static bool reject(Arena *arena, Solver *solver, const char *preface, Text output) {
    Buffer message = {.arena = arena};
    buffer_add_string(&message, preface);
    buffer_add(&message, language_tidy(arena, solver->file.language, output));
    FOR_EACH(import, &solver->assembly.refused_imports) {
        buffer_printf(&message,
                      "\nnote: %s is out of reach: a solver may use only source files in its own "
                      "folder or below it",
                      *import);
    }
    if (may_lack_an_import(solver, output)) {
        buffer_printf(&message, "\nnote: the file is compiled as it is written, so %s",
                      solver->file.language->import_advice);
    }
    if (solver->plan.passes_over_functions && !solver->assembly.main_name) {
        buffer_add_string(&message, "\nnote: it was built as a program, since it has a main; "
                                    "--mode function calls its function");
    }
    return solver_fail(arena, solver, VERDICT_CE, buffer_text(&message));
}

/* C++ makes a template of a function with an `auto` parameter. */
static bool is_generic(const Function *function) {
    bool has_open_type = function->result.type.base == TYPE_ANY;
    bool has_auto = false;
    FOR_EACH(parameter, &function->parameters) {
        has_open_type |= parameter->type.base == TYPE_ANY;
        has_auto |= parameter->type.base == TYPE_ANY && strstr(parameter->spelling, "auto");
    }
    return has_auto || (function->has_type_parameters && has_open_type);
}

/* An error in the glue is often an echo of one in the user's file, such as a missing brace. */
static bool explain_glue_failure(Arena *arena, Solver *solver, Text output) {
    Plan alone = {.kind = PLAN_CHECK, .answer_argument = NO_ARGUMENT};
    Build check;
    if (!solver_try(arena, solver, &solver->source, &alone, &check)) {
        return false;
    }
    cache_release(&check.entry);
    if (check.end != BUILD_DONE) {
        return reject(arena, solver, "", check.message);
    }
    FOR_EACH(entry, &solver->plan.entries) {
        if (entry->function && is_generic(entry->function)) {
            const char *message = string_printf(
                arena,
                "%s (line %zu) is generic, and nothing says which types to call it with: give it "
                "plain types, or call it from a function \"solution\" that has them",
                entry->function->name, entry->function->line);
            return solver_fail(arena, solver, VERDICT_CE, text_of(message));
        }
    }
    const char *preface =
        string_printf(arena, "the file compiles, but not as a %s that judge can call:\n",
                      plan_describe(arena, &solver->plan));
    return reject(arena, solver, preface, output);
}

const char *solver_missing_library(Arena *arena, const Solver *solver, Text output) {
    const Language *language = solver->file.language;
    return language->explain_missing_library
               ? language->explain_missing_library(arena, &solver->job, output)
               : NULL;
}

static bool fail_for_globals(Arena *arena, Solver *solver, int size_mb) {
    int limit_mb = solver->options.limits.memory_mb;
    if (limit_mb <= size_mb) {
        const char *message = string_printf(
            arena, "its global arrays need more than %d MB of memory, and are too large to build",
            limit_mb);
        return solver_fail(arena, solver, VERDICT_MLE, text_of(message));
    }
    const char *message = string_printf(
        arena,
        "its global arrays are too large to build, though they may fit in the limit of %d MB; "
        "allocate them at run time",
        limit_mb);
    return solver_fail(arena, solver, VERDICT_UNSURE, text_of(message));
}

static bool explain_failure(Arena *arena, Solver *solver, const Build *build) {
    const Language *language = solver->file.language;
    int globals_mb = language->oversized_globals_mb
                         ? language->oversized_globals_mb(&solver->source, build->message)
                         : 0;
    if (globals_mb) {
        return fail_for_globals(arena, solver, globals_mb);
    }
    const char *lack = solver_missing_library(arena, solver, build->message);
    if (lack) {
        return fail_for_lack_of_tools(arena, solver, lack);
    }
    bool is_self_test = !solver->file.path;
    if (build->end == BUILD_TOO_BIG) {
        return solver_fail(arena, solver, VERDICT_CE, build->message);
    }
    if (is_self_test || (!names_the_source(solver, build->message) && !toolchain_works(solver))) {
        const char *message =
            string_printf(arena, "the toolchain%s cannot build even a correct solver:\n%.*s",
                          solver->options.flags.count ? ", with the problem's flags," : "",
                          TEXT_FORMAT(build->message));
        return solver_fail(arena, solver, VERDICT_JE, text_of(message));
    }
    if (support_fault_in_build(arena, solver, build->message)) {
        return false;
    }
    if (solver->plan.entries.count && text_find(build->message, GLUE_NAME)) {
        return explain_glue_failure(arena, solver, build->message);
    }
    return reject(arena, solver, "", build->message);
}

/* A broken file that only lies in the folder, such as an old draft, does not fail a solver that is
 * whole without it. */
static bool try_sources(Arena *arena, Solver *solver, Build *build) {
    const Source *unaided = solver->assembly.unaided;
    if (!solver_try(arena, solver, &solver->source, &solver->plan, build)) {
        return false;
    }
    if (build->end != BUILD_REJECTED || !unaided) {
        return true;
    }
    Build second;
    if (!solver_try(arena, solver, unaided, &solver->plan, &second)) {
        return false;
    }
    if (second.end == BUILD_DONE) {
        solver->source = *unaided;
        *build = second;
    }
    return true;
}

static void tell_driver(Arena *arena, Solver *solver, const char *variable) {
    STRINGS_ADD(arena, &solver->launch.environment, variable);
    STRINGS_ADD(arena, &solver->fresh_launch.environment, variable);
    if (solver->launch.terse_environment.count) {
        STRINGS_ADD(arena, &solver->launch.terse_environment, variable);
        STRINGS_ADD(arena, &solver->fresh_launch.terse_environment, variable);
    }
}

bool solver_build(Arena *arena, Solver *solver) {
    Build build;
    cache_release(&solver->built);
    if (!build_kit(arena, solver) || !try_sources(arena, solver, &build)) {
        return false;
    }
    if (build.end != BUILD_DONE) {
        return explain_failure(arena, solver, &build);
    }
    solver->built = build.entry;
    solver->job.built = build.entry.path;
    Job fresh = solver->job;
    fresh.fresh = true;
    solver->launch = language_launch(arena, &solver->job);
    solver->fresh_launch = language_launch(arena, &fresh);
    if (solver->job.strict.refuses_sets && plan_has_calls(&solver->plan)) {
        tell_driver(arena, solver, "JUDGE_REFUSE_SETS=1");
    }
    return true;
}

void solver_time_calls(Arena *arena, Solver *solver) {
    tell_driver(arena, solver, "JUDGE_TIME_CALLS=1");
    /* A shared process's memory is not the case's, and its warm JIT is not a site's. */
    solver->cannot_share = true;
}

bool solver_build_self_test(Arena *arena, Solver *solver, BuildEnv *env, const Language *language,
                            const SolverOptions *options) {
    SourceFile file = {.name = string_printf(arena, "self_test%s", language->extensions[0]),
                       .language = language};
    Text text = text_of(language->self_test);
    if (!solver_open(arena, solver, env, &file, options, &text)) {
        return false;
    }
    if (!language_calls_functions(language)) {
        solver->plan = (Plan){.kind = PLAN_PROGRAM, .answer_argument = NO_ARGUMENT};
        return !language->self_test || solver_build(arena, solver);
    }
    Type integer = {TYPE_INT, 0};
    Signature signature = {.name = "f", .result = integer};
    LIST_PUSH(arena, &signature.parameters, (Parameter){"x", integer});
    Case test = {.input = text_of("[1]")};
    Problem problem = {.signatures = {&signature, 1}, .cases = {&test, 1}};
    Planner planner = {arena, &problem, language, .outline = &solver->source.outline};
    if (!plan_choose(&planner)) {
        return solver_fail(arena, solver, VERDICT_JE, text_of(planner.failure.message));
    }
    solver->plan = planner.plan;
    return solver_build(arena, solver);
}

const char *solver_describe_toolchain(Arena *arena, const Solver *solver) {
    if (!solver->toolchain) {
        return NULL;
    }
    const Language *language = solver->file.language;
    Strings flags =
        language->shown_flags ? language->shown_flags(arena, &solver->job) : (Strings){0};
    const char *both =
        string_printf(arena, "%s %s", solver->toolchain->version, strings_join(arena, &flags, " "));
    return text_printable(arena, text_trim(text_of(both)));
}
