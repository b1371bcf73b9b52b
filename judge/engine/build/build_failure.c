#include "engine/build/build_failure.h"

#include <string.h>

#include "engine/build/support_fault.h"

static bool names_the_source(const Solver *solver, Text output) {
    FOR_EACH(local, &solver->source.locals) {
        if (text_find(output, local->name)) {
            return true;
        }
    }
    return text_find(output, solver->file.language->staged_name) || text_find(output, GLUE_NAME);
}

/* If the toolchain cannot build the self-test either, the failure is not the solver's. */
static bool toolchain_works(const Solver *solver) {
    SCOPED_ARENA(scratch);
    Solver test;
    const Language *language = solver->file.language;
    BuildResult build = {.status = BUILD_DONE};
    bool works =
        solver_open_self_test(&scratch, &test, solver->build_env, language, &solver->options) &&
        (!language->self_test || solver_compile(&scratch, &test, &build)) &&
        build.status == BUILD_DONE;
    solver_release(&test);
    return works;
}

/* A C or C++ program is never supplied any imports, so strictness cannot be why it lacks one. */
static bool may_lack_an_import(const Solver *solver, Text output) {
    const Language *language = solver->file.language;
    return solver->job.strict.is_on && language->import_advice &&
           !(language->includes_text && solver->plan.kind == PLAN_PROGRAM) &&
           output_has_any(output, language->undefined_name);
}

/* Fails the solver with CE, and adds notes on the likely causes to the compiler's output. */
static bool reject(Arena *arena, Solver *solver, const char *preface, Text output) {
    Buffer message = {.arena = arena};
    buffer_add_string(&message, preface);
    buffer_add(&message, language_tidy(arena, solver->file.language, output));
    FOR_EACH(import, &solver->sources.refused_imports) {
        buffer_printf(&message,
                      "\nnote: %s is out of reach: a solver may use only source files in its own "
                      "folder or below it",
                      *import);
    }
    if (may_lack_an_import(solver, output)) {
        buffer_printf(&message, "\nnote: the file is compiled as it is written, so %s",
                      solver->file.language->import_advice);
    }
    if (solver->plan.passes_over_functions && !solver->sources.main_name) {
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

/* The glue is the generated code that calls the solver. An error in it often only follows from one
 * in the user's file, such as a missing brace, so that file is first compiled alone. */
static bool explain_glue_failure(Arena *arena, Solver *solver, Text output) {
    BuildResult check;
    if (!solver_try(arena, solver, &solver->source, &plan_compile_only, &check)) {
        return false;
    }
    if (check.status != BUILD_DONE) {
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

static bool explain_failure(Arena *arena, Solver *solver, const BuildResult *build) {
    const Language *language = solver->file.language;
    int globals_mb = language->oversized_globals_mb
                         ? language->oversized_globals_mb(&solver->source, build->message)
                         : 0;
    if (globals_mb) {
        return fail_for_globals(arena, solver, globals_mb);
    }
    const char *lack = solver_missing_library(arena, solver, build->message);
    if (lack) {
        solver->lacks_tools = true;
        return solver_fail(arena, solver, VERDICT_JE, text_of(lack));
    }
    bool is_self_test = !solver->file.path;
    if (build->status == BUILD_TOO_BIG) {
        return solver_fail(arena, solver, VERDICT_CE, build->message);
    }
    if (is_self_test || (!names_the_source(solver, build->message) && !toolchain_works(solver))) {
        const char *message =
            string_printf(arena, "the toolchain%s cannot build even a correct solver:\n%.*s",
                          solver->options.flags.count ? ", with the problem's flags," : "",
                          TEXT_FORMAT(build->message));
        return solver_fail(arena, solver, VERDICT_JE, text_of(message));
    }
    support_fault_check(arena, solver, build->message);
    if (solver->message) {
        return false;
    }
    if (solver->plan.entries.count && text_find(build->message, GLUE_NAME)) {
        return explain_glue_failure(arena, solver, build->message);
    }
    return reject(arena, solver, "", build->message);
}

bool solver_build(Arena *arena, Solver *solver) {
    BuildResult build;
    return solver_compile(arena, solver, &build) &&
           (build.status == BUILD_DONE || explain_failure(arena, solver, &build));
}
