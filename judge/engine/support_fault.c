#include "engine/support_fault.h"

#include <string.h>

#include "engine/runner.h"

static const Plan nothing_called = {.kind = PLAN_CHECK, .answer_argument = NO_ARGUMENT};

/* The support file that a compiler's output names first, or NULL. */
static const char *named_support(const Solver *solver, Text output) {
    const char *name = NULL;
    const char *first = text_end(output);
    FOR_EACH(given, &solver->options.support) {
        bool is_staged =
            solver->source.is_driver && strcmp(given->name, solver->assembly.main_name) == 0;
        const char *at =
            text_find(output, is_staged ? solver->file.language->staged_name : given->name);
        if (at && at < first) {
            name = given->name;
            first = at;
        }
    }
    return name;
}

/* Go's errors do not say that they are, but it has no warnings either. */
static Text first_error(Text output) {
    for (Text line; text_split(&output, '\n', &line);) {
        if (text_find(line, "error") || text_find(line, "ERROR") || text_find(line, ".go:")) {
            return line;
        }
    }
    return text_of("");
}

static bool tells_of_a_lack(const Language *language, Text error) {
    for (const char *const *words = language->undefined_name; words && *words; words++) {
        if (text_find(error, *words)) {
            return true;
        }
    }
    return text_find(error, "No such file") || text_find(error, "file not found");
}

/* Without the solver, the support lacks its names. An error that comes before those, and is there
 * with the solver too, is the support's own. */
static bool has_own_error(const Language *language, Text alone, Text together) {
    Text error = first_error(alone);
    return error.size && !tells_of_a_lack(language, error) &&
           text_equal(error, first_error(together));
}

/* What the compiler says of `source`; empty if it builds. */
static Text errors_of(Arena *arena, Solver *solver, const Source *source, const Plan *plan) {
    Build build;
    if (solver->message || !solver_try(arena, solver, source, plan, &build)) {
        return text_of("");
    }
    cache_release(&build.entry);
    return build.end == BUILD_REJECTED ? build.message : text_of("");
}

static const char *with_errors(Arena *arena, const Solver *solver, const char *headline,
                               Text output) {
    Text errors = language_tidy(arena, solver->file.language, output);
    return string_printf(arena, "%s:\n%.*s", headline, TEXT_FORMAT(errors));
}

static const char *find_misnamed(Arena *arena, const Solver *solver, Text error) {
    AssemblyOrder order = solver_order(solver);
    return tells_of_a_lack(solver->file.language, error)
               ? assembly_misnamed_support(arena, &order, error)
               : NULL;
}

static const char *fails_alone(Arena *arena, Solver *solver, Text output) {
    const Language *language = solver->file.language;
    const char *name = named_support(solver, output);
    AssemblyOrder order = solver_order(solver);
    Source support;
    if (!name || !(language->includes_text || language->undefined_name) ||
        !assembly_support_alone(arena, &order, name, &support)) {
        return NULL;
    }
    Text alone = errors_of(arena, solver, &support, &nothing_called);
    if (!alone.size || (!language->includes_text && !has_own_error(language, alone, output))) {
        return NULL;
    }
    return with_errors(arena, solver, "the problem's support files do not compile",
                       language->includes_text ? alone : output);
}

/* A name that the support lacks is misspelt, and not the solver's to give, if the reference does
 * not give it either. */
static const char *fails_with_reference(Arena *arena, Solver *solver, Text output) {
    const Language *language = solver->file.language;
    AssemblyOrder order = solver_order(solver);
    order.file = solver->options.reference;
    Assembly assembly;
    Error error = {.arena = arena};
    if (!order.file || order.file->language != language ||
        strcmp(order.file->path, solver->file.path) == 0 ||
        !assembly_load(arena, &order, &assembly, &error)) {
        return NULL;
    }
    bool is_program = solver->plan.kind == PLAN_PROGRAM;
    const Source *source = is_program && assembly.driven ? assembly.driven : &assembly.source;
    Text theirs = errors_of(arena, solver, source, is_program ? &solver->plan : &nothing_called);
    Text first = first_error(language_tidy(arena, language, theirs));
    if (!first.size || !text_equal(first, first_error(language_tidy(arena, language, output)))) {
        return NULL;
    }
    return with_errors(arena, solver,
                       "the problem's support files do not compile, not even with its reference",
                       output);
}

const char *support_fault_in_build(Arena *arena, Solver *solver, Text output) {
    if (solver->options.support.count == 0) {
        return NULL;
    }
    const char *fault = find_misnamed(arena, solver, first_error(output));
    fault = fault ? fault : fails_alone(arena, solver, output);
    return fault ? fault : fails_with_reference(arena, solver, output);
}

/* A place outside any function is "FILE:LINE:", and one inside has the function's name next. */
static bool shows_top_level_of(Arena *arena, Text failure, const char *name) {
    const char *opening = string_printf(arena, "/%s:", name);
    for (Text line; text_split(&failure, '\n', &line);) {
        Text rest = text_past(line, opening);
        Text number = text_leading_word(rest);
        if (number.size && text_starts_with(text_skip(rest, number.size), ":")) {
            return true;
        }
    }
    return false;
}

static const char *summary_of(Arena *arena, const Solver *solver, Text failure) {
    return solver_own_words(arena, solver, text_until(failure, "\n"));
}

/* What a solver that only imports the module fails with, or "". */
static const char *try_import(Arena *arena, const Solver *solver, const char *name) {
    SolverOptions options = solver->options;
    options.support = (SupportFiles){0};
    AssemblyOrder order = solver_order(solver);
    Solver probe;
    Runner runner = {.solver = &probe};
    Execution execution = {0};
    Error error = {.arena = arena};
    if (solver_open(arena, &probe, solver->workshop, &solver->file, &options, &(Text){"", 0}) &&
        assembly_support_imported(arena, &order, name, &probe.source)) {
        probe.plan = solver->plan;
        if (solver_build(arena, &probe) && runner_start(&runner, &(Invocation){0}, &error)) {
            runner_finish(arena, &runner, &execution, &error);
        }
    }
    const char *summary = summary_of(arena, &probe, execution.reply.explanation);
    runner_close(&runner);
    solver_release(&probe);
    return summary;
}

static const char *fails_when_imported(Arena *arena, const Solver *solver, Text failure) {
    const char *summary = summary_of(arena, solver, failure);
    /* The module may be one that the student was to hand in. */
    if (solver->file.student && tells_of_a_lack(solver->file.language, text_of(summary))) {
        return NULL;
    }
    FOR_EACH(given, &solver->options.support) {
        if (shows_top_level_of(arena, failure, given->name) &&
            strcmp(try_import(arena, solver, given->name), summary) == 0) {
            return string_printf(arena, "the problem's support file %s cannot be imported:\n%.*s",
                                 given->name, TEXT_FORMAT(failure));
        }
    }
    return NULL;
}

const char *support_fault_in_run(Arena *arena, const Solver *solver, Text failure) {
    if (solver->options.support.count == 0 || !solver->file.language->import_line) {
        return NULL;
    }
    const char *fault = find_misnamed(arena, solver, text_until(failure, "\n"));
    return fault ? fault : fails_when_imported(arena, solver, failure);
}
