#include "engine/build/solver.h"

#include <string.h>
#include <sys/stat.h>

#include "base/path.h"
#include "base/unicode.h"

enum {
    MESSAGE_BYTES = 6000,
    LARGEST_COPIED_BYTES = 8 << 20,
};

const Plan plan_compile_only = {.kind = PLAN_CHECK, .answer_argument = NO_ARGUMENT};

/* Replaces `name` wherever it is a whole file name, and not a part of a longer one. */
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
    FOR_EACH(library, &solver->options.libraries) {
        words = text_replace(arena, text_of(words), library->path,
                             text_printable(arena, text_of(library->name)));
    }
    const char *shown = solver->file.name;
    if (solver->source.is_support_main) {
        words = rename_file(arena, words, solver->sources.module_name, shown);
        shown = solver->sources.main_name;
    }
    const char *staged = solver->file.language->staged_name;
    words = text_replace(arena, text_of(words), string_printf(arena, "./%s", staged), staged);
    return text_replace(arena, text_of(words), staged, text_printable(arena, text_of(shown)));
}

bool solver_fail_with(Arena *arena, Solver *solver, Verdict verdict, Text message) {
    Text shown = text_trim(utf8_head(message, MESSAGE_BYTES));
    solver->verdict = verdict;
    solver->message = string_printf(arena, "%s%s", solver_printable(arena, solver, shown),
                                    message.size > MESSAGE_BYTES ? "…" : "");
    return false;
}

bool solver_fail(Arena *arena, Solver *solver, Verdict verdict, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Text message = text_of(string_vprintf(arena, format, arguments));
    va_end(arguments);
    return solver_fail_with(arena, solver, verdict, message);
}

static bool load_sources(Arena *arena, Solver *solver) {
    SolverSources *sources = &solver->sources;
    *sources = (SolverSources){&solver->file, .needs_program = solver->options.needs_program,
                               .tools = solver->job.tools, .libraries = solver->options.libraries};
    Error error = {.arena = arena};
    bool has_support =
        support_files_read(arena, &solver->options.support, &sources->support, &error);
    if (!has_support || !solver_sources_load(arena, sources, &error)) {
        return solver_fail(arena, solver, has_support ? VERDICT_CE : VERDICT_JE, "%s",
                           error_describe(arena, &error));
    }
    solver->file.name = sources->solver_name;
    solver->source = sources->source;
    return true;
}

bool solver_open(Arena *arena, Solver *solver, BuildEnv *env, const SourceFile *file,
                 const SolverOptions *options, const Text *text) {
    *solver = (Solver){.build_env = env, .file = *file, .options = *options};
    if (env->failure) {
        return solver_fail(arena, solver, VERDICT_JE, "%s", env->failure);
    }
    const Toolchain *toolchain = build_env_toolchain(env, file->language);
    if (toolchain->failure) {
        solver->lacks_tools = true;
        return solver_fail(arena, solver, VERDICT_JE, "%s", toolchain->failure);
    }
    solver->toolchain = toolchain;
    solver->job = (Job){
        .language = file->language,
        .tools = toolchain->tools,
        .file_name = file->name,
        .source = &solver->source,
        .plan = &solver->plan,
        .flags = options->flags,
        .libraries = options->libraries,
        .debug = options->debug,
        .is_tool = options->tool_name != NULL,
        .fresh = options->fresh,
        .is_one_of_many = options->is_one_of_many,
        .memory_limit_mb = options->limits.memory_mb,
    };
    if (text) {
        solver->source = source_of_text(arena, file->language, *text);
    }
    return text || load_sources(arena, solver);
}

void solver_release(Solver *solver) {
    cache_entry_release(&solver->built);
    cache_entry_release(&solver->prebuilt);
}

static bool compile_prebuilt(Arena *arena, Solver *solver) {
    Builder builder = {arena, solver->build_env, solver->toolchain, .context = ""};
    solver->job.prebuilt = NULL;
    const Language *language = solver->file.language;
    Recipe recipe = language->prebuilt ? language->prebuilt(arena, &solver->job) : (Recipe){0};
    BuildResult build = build_any(&builder, &(Recipes){&recipe, 1}, false);
    if (build.status == BUILD_DONE) {
        cache_entry_release(&solver->prebuilt);
        solver->prebuilt = build.entry;
        solver->job.prebuilt = build.entry.path;
        return true;
    }
    const char *preface = build.status == BUILD_BROKEN ? "" : "judge's own driver did not build:\n";
    return solver_fail(arena, solver, VERDICT_JE, "%s%.*s", preface, TEXT_FORMAT(build.message));
}

/* Builds by the language's recipes, and then by its checks of warnings, whose failure counts as the
 * build's. */
static BuildResult follow_recipes(Arena *arena, Solver *solver, const Source *source,
                                  const Plan *plan) {
    Job job = solver->job;
    job.source = source;
    job.plan = plan;
    /* The prebuilt folder keeps its name when a header in it changes, so its contents go in the
     * key. So does the containment, since a compiler that is less contained can read more. */
    Strings libraries = libraries_folders(arena, &job.libraries);
    const char *context = string_printf(
        arena, "%s %u %s%s", solver->prebuilt.digest, solver->build_env->containment.declined,
        flags_identity(arena, &solver->options.flags), strings_join(arena, &libraries, " "));
    Builder builder = {arena,   solver->build_env, solver->toolchain, solver->prebuilt.path,
                       context, libraries};
    Recipes recipes = {0};
    Error error = {.arena = arena};
    if (!language_recipes(arena, &job, &recipes, &error)) {
        solver->lacks_tools = true;
        solver_fail(arena, solver, VERDICT_JE, "%s", error.cause);
        return (BuildResult){.status = BUILD_BROKEN};
    }
    BuildResult build = build_any(&builder, &recipes, false);
    if (build.status == BUILD_DONE && job.language->warning_checks) {
        Recipes checks = job.language->warning_checks(arena, &job);
        BuildResult check = build_any(&builder, &checks, true);
        cache_entry_release(&check.entry);
        if (check.status != BUILD_DONE) {
            cache_entry_release(&build.entry);
            build = check;
        }
    }
    if (build.status == BUILD_BROKEN) {
        solver_fail_with(arena, solver, VERDICT_JE, build.message);
    }
    return build;
}

BuildResult solver_try(Arena *arena, Solver *solver, const Source *source, const Plan *plan) {
    BuildResult build = follow_recipes(arena, solver, source, plan);
    cache_entry_release(&build.entry);
    return build;
}

const char *solver_missing_library(Arena *arena, const Solver *solver, Text output) {
    const Language *language = solver->file.language;
    return language->explain_missing_library
               ? language->explain_missing_library(arena, &solver->job, output)
               : NULL;
}

static void tell_driver(Arena *arena, Solver *solver, const char *variable) {
    Launch *launches[] = {&solver->launch, &solver->fresh_launch, &solver->shared_launch};
    FOR_EACH_ROW(launch, launches) {
        STRINGS_ADD(arena, &(*launch)->environment, variable);
        if ((*launch)->terse_environment.count) {
            STRINGS_ADD(arena, &(*launch)->terse_environment, variable);
        }
    }
}

static bool is_small(Arena *arena, const Solver *solver, const char *built_file) {
    struct stat status;
    return stat(path_join(arena, solver->built.path, built_file), &status) == 0 &&
           status.st_size <= LARGEST_COPIED_BYTES;
}

static void make_launches(Arena *arena, Solver *solver) {
    const SolverOptions *options = &solver->options;
    Job fresh = solver->job;
    Job shared = solver->job;
    fresh.fresh = shared.shares = true;
    solver->launch = language_launch(arena, &solver->job);
    solver->fresh_launch = language_launch(arena, &fresh);
    Launch launch = language_launch(arena, &shared);
    /* A tool is asked in other ways than by cases, so it shares only for the calls of a function.
     */
    bool suits = solver->job.is_tool
                     ? launch.mode == RUN_HOST_SHARED && plan_has_calls(&solver->plan)
                     : solver->plan.kind != PLAN_CHECK && solver->plan.kind != PLAN_MODULE;
    bool may_share = suits && !options->fresh && !options->shares_no_process &&
                     LIST_ALL(name, &launch.copied_files, is_small(arena, solver, *name));
    solver->shared_launch = may_share ? launch : (Launch){0};
}

BuildResult solver_compile(Arena *arena, Solver *solver) {
    cache_entry_release(&solver->built);
    if (!compile_prebuilt(arena, solver)) {
        return (BuildResult){.status = BUILD_BROKEN};
    }
    BuildResult build = follow_recipes(arena, solver, &solver->source, &solver->plan);
    /* A broken file that merely lies in the folder, such as an old draft, does not fail a solver
     * that is whole without it. */
    if (build.status == BUILD_REJECTED && solver->sources.unaided) {
        BuildResult second = follow_recipes(arena, solver, solver->sources.unaided, &solver->plan);
        solver->source = second.status == BUILD_DONE ? *solver->sources.unaided : solver->source;
        build = second.status == BUILD_DONE || second.status == BUILD_BROKEN ? second : build;
    }
    if (build.status != BUILD_DONE) {
        return build;
    }
    solver->built = build.entry;
    solver->job.built = build.entry.path;
    make_launches(arena, solver);
    if (solver->job.strict.refuses_sets && plan_has_calls(&solver->plan)) {
        tell_driver(arena, solver, "JUDGE_REFUSE_SETS=1");
    }
    return build;
}

void solver_time_calls(Arena *arena, Solver *solver) {
    tell_driver(arena, solver, "JUDGE_TIME_CALLS=1");
    /* A shared process would report its own memory, and its warm JIT would flatter the times. */
    solver->shared_launch = (Launch){0};
}

bool solver_open_self_test(Arena *arena, Solver *solver, BuildEnv *env, const Language *language,
                           const SolverOptions *options) {
    SourceFile file = {.name = string_printf(arena, "self_test%s", language->extensions[0]),
                       .language = language};
    Text text = text_of(language->self_test);
    if (!solver_open(arena, solver, env, &file, options, &text)) {
        return false;
    }
    if (!language_calls_functions(language)) {
        solver->plan = plan_as_program;
        return true;
    }
    Type integer = {.base = TYPE_INT};
    Signature signature = {.name = "f", .result = integer};
    LIST_PUSH(arena, &signature.parameters, (Parameter){"x", .type = integer});
    Case test = {.input = text_of("[1]")};
    Problem problem = {.signatures = {&signature, 1}, .cases = {&test, 1}};
    Planner planner = {arena, &problem, language, .outline = &solver->source.outline};
    bool is_planned = plan_choose(&planner);
    solver->plan = planner.plan;
    return is_planned || solver_fail(arena, solver, VERDICT_JE, "%s", planner.failure.message);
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
