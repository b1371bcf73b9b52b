#include "engine/build/support_fault.h"

#include <string.h>

#include "base/file.h"
#include "engine/run/runner.h"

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

static bool tells_of_a_missing_file(Text error) {
    return text_find(error, "No such file") || text_find(error, "file not found") ||
           text_find(error, "Could not resolve");
}

static bool tells_of_a_lack(const Language *language, Text error) {
    for (const char *const *words = language->undefined_name; words && *words; words++) {
        if (text_find(error, *words)) {
            return true;
        }
    }
    return tells_of_a_missing_file(error);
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

/* What the compiler says of the reference, built as the solver was. False where the problem has
 * none in the solver's language, or the solver is the reference. */
static bool try_reference(Arena *arena, Solver *solver, Text *output) {
    AssemblyOrder order = solver_order(solver);
    order.file = solver->options.reference;
    Assembly assembly;
    Error error = {.arena = arena};
    if (!order.file || order.file->language != solver->file.language ||
        strcmp(order.file->path, solver->file.path) == 0 ||
        !assembly_load(arena, &order, &assembly, &error)) {
        return false;
    }
    bool is_program = solver->plan.kind == PLAN_PROGRAM;
    const Source *source = is_program && assembly.driven ? assembly.driven : &assembly.source;
    *output = errors_of(arena, solver, source, is_program ? &solver->plan : &nothing_called);
    return true;
}

static bool fail_alike(Arena *arena, const Language *language, Text one, Text other) {
    Text first = first_error(language_tidy(arena, language, one));
    return first.size && text_equal(first, first_error(language_tidy(arena, language, other)));
}

/* The lines of a compiler's output from the first error's to its place, which may come later. */
static Text first_error_with_place(const Language *language, Text output) {
    Text error = first_error(output);
    if (!error.size || language->linking != LINK_NOTHING) {
        return error;
    }
    Text rest = text_between(text_end(error), text_end(output));
    return text_between(error.data, text_end(text_until(text_skip(rest, 1), "\n")));
}

/* C lets a function be called with no declaration, so a misspelt one fails only at the link. */
static Text undeclared_call(Arena *arena, Text output) {
    output = text_of(text_replace(arena, text_of(text_replace(arena, output, "‘", "'")), "’", "'"));
    Text rest = output;
    for (Text line; text_split(&rest, '\n', &line);) {
        Text call = text_past(line, "implicit declaration of function '");
        call = call.size ? call : text_past(line, "call to undeclared function '");
        Text name = text_leading_word(call);
        if (name.size &&
            (text_find(output, string_printf(arena, "reference to `%.*s'", TEXT_FORMAT(name))) ||
             text_find(output, string_printf(arena, "reference to '%.*s'", TEXT_FORMAT(name))))) {
            return line;
        }
    }
    return text_of("");
}

/* The support file in which the build first met a name that nothing declares, or NULL. Where C's
 * support declares a function and the solver does not define it, the fault is the solver's. */
static const char *lacks_a_name(Arena *arena, const Solver *solver, Text output) {
    const Language *language = solver->file.language;
    Text error = undeclared_call(arena, output);
    if (!error.size) {
        error = first_error_with_place(language, output);
        if (!tells_of_a_lack(language, error) || tells_of_a_missing_file(error)) {
            return NULL;
        }
    }
    return named_support(solver, error);
}

static bool is_reference(const Solver *solver) {
    const SourceFile *reference = solver->options.reference;
    return reference && strcmp(reference->path, solver->file.path) == 0;
}

/* A name that the support lacks may be misspelt there, or be one that the solver was to define.
 * Only the reference can tell which. */
static bool blame_by_reference(Arena *arena, Solver *solver, Text output) {
    const Language *language = solver->file.language;
    Text theirs = {0};
    bool has_reference = try_reference(arena, solver, &theirs);
    if (solver->message || (has_reference && !theirs.size)) {
        return solver->message;
    }
    if (has_reference && fail_alike(arena, language, theirs, output)) {
        const char *headline =
            "the problem's support files do not compile, not even with its reference";
        return !solver_fail(arena, solver, VERDICT_JE,
                            text_of(with_errors(arena, solver, headline, output)));
    }
    const char *name = lacks_a_name(arena, solver, output);
    if (!name || is_reference(solver) || !solver->assembly.source.outline.words.count) {
        return false;
    }
    const char *headline = string_printf(
        arena,
        "the problem's %s uses a name that nothing defines. It is misspelt there, or the solver "
        "was to define it; a \"reference\" in %s that builds would tell which",
        name, language->name);
    return !solver_fail(arena, solver, VERDICT_UNSURE,
                        text_of(with_errors(arena, solver, headline, output)));
}

bool support_fault_in_build(Arena *arena, Solver *solver, Text output) {
    if (solver->options.support.count == 0) {
        return false;
    }
    const char *fault = find_misnamed(arena, solver, first_error(output));
    fault = fault ? fault : fails_alone(arena, solver, output);
    if (fault) {
        solver_fail(arena, solver, VERDICT_JE, text_of(fault));
    }
    return solver->message || blame_by_reference(arena, solver, output);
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
    return solver_printable(arena, solver, text_until(failure, "\n"));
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
    if (solver_open(arena, &probe, solver->build_env, &solver->file, &options, &(Text){"", 0}) &&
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

/* The support file that has the innermost frame of a failure, if it spells `name` out. */
static const char *support_that_says(Arena *arena, const Solver *solver, Text failure, Text name,
                                     Text *text) {
    const char *file = named_support(solver, text_until(text_past(failure, "\n"), "\n"));
    FOR_EACH(given, &solver->options.support) {
        Error ignored = {.arena = arena};
        if (name.size && given->name == file && file_read(arena, given->path, text, &ignored) &&
            text_find(*text, text_copy(arena, name))) {
            return file;
        }
    }
    return NULL;
}

/* A module's own name can be undefined through the solver only if the solver spells it out, or if
 * the module takes all of another's names. */
static const char *uses_unknown_name(Arena *arena, const Solver *solver, Text failure) {
    Text summary = text_until(failure, "\n");
    Text name = text_past(summary, "NameError: name '");
    name = text_leading_word(name.size ? name : text_past(summary, "ReferenceError: "));
    Text text;
    const char *file = support_that_says(arena, solver, failure, name, &text);
    if (!file || !text_find(summary, " is not defined") || text_find(text, "import *") ||
        text_find(solver->assembly.source.text, text_copy(arena, name))) {
        return NULL;
    }
    return string_printf(arena,
                         "the problem's support file %s uses a name that it does not define:\n%.*s",
                         file, TEXT_FORMAT(failure));
}

/* The name that an exception says a module or an object does not have. */
static Text absent_name(Text summary) {
    static const char *const openings[] = {"cannot import name '", "has no attribute '",
                                           "NameError: name '", "an export named '"};
    for (size_t i = 0; i < COUNT_OF(openings); i++) {
        if (text_find(summary, openings[i])) {
            return text_leading_word(text_past(summary, openings[i]));
        }
    }
    const char *end = text_find(summary, " is not a function");
    end = end ? end : text_find(summary, " is not a constructor");
    const char *start = end;
    while (start && start > summary.data && is_word_character(start[-1])) {
        start--;
    }
    return end ? text_between(start, end) : text_of("");
}

static bool reference_says(Arena *arena, const Solver *solver, Text name) {
    const SourceFile *reference = solver->options.reference;
    AssemblyOrder order = solver_order(solver);
    order.file = reference;
    Assembly assembly;
    Error ignored = {.arena = arena};
    return reference && reference->language == solver->file.language &&
           assembly_load(arena, &order, &assembly, &ignored) &&
           strings_contain(&assembly.source.words, text_copy(arena, name));
}

/* Where the support asks for a name and the solver defines nearly that one, either has misspelt it.
 * A reference that has the name shows that the solver did. */
static const char *may_misspell_a_name(Arena *arena, const Solver *solver, Text failure) {
    const Outline *own = &solver->assembly.source.outline;
    Text name = absent_name(text_until(failure, "\n"));
    Text text;
    const char *file = support_that_says(arena, solver, failure, name, &text);
    if (!file || strings_contain(&own->words, text_copy(arena, name))) {
        return NULL;
    }
    Strings defined = {0};
    strings_add_all(arena, &defined, &own->defined);
    FOR_EACH(function, &own->functions) {
        LIST_PUSH(arena, &defined, function->name);
    }
    const char *nearest = strings_nearest(&defined, name);
    if (!nearest || reference_says(arena, solver, name)) {
        return NULL;
    }
    return string_printf(arena,
                         "the problem's %s asks for %.*s, and the solver has %s; a \"reference\" "
                         "in %s with the right name would tell which is misspelt",
                         file, TEXT_FORMAT(name), nearest, solver->file.language->name);
}

const char *support_fault_in_run(Arena *arena, const Solver *solver, Text failure,
                                 Verdict *verdict) {
    if (solver->options.support.count == 0 || !solver->file.language->import_line) {
        return NULL;
    }
    const char *fault = find_misnamed(arena, solver, text_until(failure, "\n"));
    fault = fault ? fault : fails_when_imported(arena, solver, failure);
    fault = fault ? fault : uses_unknown_name(arena, solver, failure);
    *verdict = fault ? VERDICT_JE : VERDICT_UNSURE;
    return fault ? fault : may_misspell_a_name(arena, solver, failure);
}
