#include "engine/build/build_failure.h"

#include <string.h>

#include "engine/build/support_fault.h"

static bool names_the_source(const Solver *solver, Text output) {
    return text_find(output, solver->file.language->staged_name) || text_find(output, GLUE_NAME) ||
           LIST_ANY(local, &solver->source.locals, text_find(output, local->name));
}

/* If the toolchain cannot build the self-test either, the failure is not the solver's. */
static bool toolchain_works(const Solver *solver) {
    SCOPED_ARENA(scratch);
    Solver test;
    const Language *language = solver->file.language;
    bool works =
        solver_open_self_test(&scratch, &test, solver->build_env, language, &solver->options) &&
        (!language->self_test || solver_compile(&scratch, &test).status == BUILD_DONE);
    solver_release(&test);
    return works;
}

/* Fails the solver with CE, and adds notes on the likely causes to the compiler's output. */
static bool reject(Arena *arena, Solver *solver, const char *preface, Text output) {
    const Language *language = solver->file.language;
    Buffer message = {.arena = arena};
    buffer_add_string(&message, preface);
    buffer_add(&message, language_tidy(arena, language, output));
    FOR_EACH(import, &solver->sources.refused_imports) {
        buffer_printf(&message,
                      "\nnote: %s is out of reach: a solver may use only source files in its own "
                      "folder or below it",
                      *import);
    }
    /* A C or C++ program is never supplied any imports, so strictness cannot be why it lacks one.
     */
    if (solver->job.strict.is_on && language->import_advice &&
        !(language->includes_text && solver->plan.kind == PLAN_PROGRAM) &&
        text_has_any(output, language->undefined_name)) {
        buffer_printf(&message, "\nnote: the file is compiled as it is written, so %s",
                      language->import_advice);
    }
    if (solver->plan.passes_over_functions && !solver->sources.main_name) {
        buffer_add_string(&message, "\nnote: it was built as a program, since it has a main; "
                                    "--mode function calls its function");
    }
    return solver_fail_with(arena, solver, VERDICT_CE, buffer_text(&message));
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

/* The glue is the generated code that calls the solver. An error in it often only follows from one
 * in the user's file, such as a missing brace, so that file is first compiled alone. */
static bool explain_glue_failure(Arena *arena, Solver *solver, Text output) {
    BuildResult check = solver_try(arena, solver, &solver->source, &plan_compile_only);
    if (check.status != BUILD_DONE) {
        return check.status != BUILD_BROKEN && reject(arena, solver, "", check.message);
    }
    const Entry *generic =
        LIST_FIND(entry, &solver->plan.entries, entry->function && is_generic(entry->function));
    if (generic) {
        return solver_fail(
            arena, solver, VERDICT_CE,
            "%s (line %zu) is generic, and nothing says which types to call it with: give it plain "
            "types, or call it from a function \"solution\" that has them",
            generic->function->name, generic->function->line);
    }
    const char *preface =
        string_printf(arena, "the file compiles, but not as a %s that judge can call:\n",
                      plan_describe(arena, &solver->plan));
    return reject(arena, solver, preface, output);
}

static bool explain_failure(Arena *arena, Solver *solver, const BuildResult *build) {
    const Language *language = solver->file.language;
    Text output = build->message;
    int limit_mb = solver->options.limits.memory_mb;
    int globals_mb = language->oversized_globals_mb
                         ? language->oversized_globals_mb(&solver->source, output)
                         : 0;
    if (globals_mb && limit_mb <= globals_mb) {
        return solver_fail(
            arena, solver, VERDICT_MLE,
            "its global arrays need more than %d MB of memory, and are too large to build",
            limit_mb);
    }
    if (globals_mb) {
        return solver_fail(arena, solver, VERDICT_UNSURE,
                           "its global arrays are too large to build, though they may fit in the "
                           "limit of %d MB; allocate them at run time",
                           limit_mb);
    }
    const char *lack = solver_missing_library(arena, solver, output);
    if (lack) {
        solver->lacks_tools = true;
        return solver_fail(arena, solver, VERDICT_JE, "%s", lack);
    }
    if (build->status == BUILD_TOO_BIG) {
        return solver_fail_with(arena, solver, VERDICT_CE, output);
    }
    bool is_self_test = !solver->file.path;
    if (is_self_test || (!names_the_source(solver, output) && !toolchain_works(solver))) {
        return solver_fail(
            arena, solver, VERDICT_JE, "the toolchain%s cannot build even a correct solver:\n%.*s",
            solver->options.flags.count ? ", with the problem's flags," : "", TEXT_FORMAT(output));
    }
    if (!language->self_test && !names_the_source(solver, output)) {
        return solver_fail(arena, solver, VERDICT_UNSURE,
                           "the build failed and did not name the source, so its command may be at "
                           "fault; give %s a \"self_test\" in judge.json to find out:\n%.*s",
                           language->name, TEXT_FORMAT(output));
    }
    if (!support_fault_check(arena, solver, output)) {
        return false;
    }
    bool is_in_glue = solver->plan.entries.count && text_find(output, GLUE_NAME);
    return is_in_glue ? explain_glue_failure(arena, solver, output)
                      : reject(arena, solver, "", output);
}

bool solver_build(Arena *arena, Solver *solver) {
    BuildResult build = solver_compile(arena, solver);
    return build.status == BUILD_DONE ||
           (build.status != BUILD_BROKEN && explain_failure(arena, solver, &build));
}
