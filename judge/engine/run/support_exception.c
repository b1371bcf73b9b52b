#include "engine/run/support_exception.h"

#include <string.h>

#include "engine/build/support_fault.h"
#include "engine/run/runner.h"

/* Whether the trace has a frame at the top level of the file `name`. Such a frame is "FILE:LINE:",
 * where one inside a function has that function's name after the line. */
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

/* Returns the first line of the exception that merely importing the module gives, or "". */
static const char *try_import(Arena *arena, const Solver *solver, const char *name) {
    Solver importer;
    Reply reply = {0};
    if (solver_open(arena, &importer, solver->build_env, &solver->file, &solver->options,
                    &(Text){"", 0}) &&
        solver_sources_support_imported(arena, &solver->sources, name, &importer.source)) {
        importer.plan = solver->plan;
        if (solver_compile(arena, &importer).status == BUILD_DONE) {
            reply = runner_try_loading(arena, &importer);
        }
    }
    const char *summary = summary_of(arena, &importer, reply.explanation);
    solver_release(&importer);
    return summary;
}

static const char *fails_when_imported(Arena *arena, const Solver *solver, Text failure) {
    const char *summary = summary_of(arena, solver, failure);
    /* What is absent may be a module that the solver's author was to supply. */
    if (solver->options.trusts_problem &&
        support_fault_is_absence(solver->file.language, text_of(summary))) {
        return NULL;
    }
    FOR_EACH(given, &solver->sources.support) {
        if (shows_top_level_of(arena, failure, given->name) &&
            strcmp(try_import(arena, solver, given->name), summary) == 0) {
            return string_printf(arena, "the problem's support file %s cannot be imported:\n%.*s",
                                 given->name, TEXT_FORMAT(failure));
        }
    }
    return NULL;
}

/* Returns the support file that has the trace's innermost frame, if its text has `name` in it. */
static const NamedFile *support_that_says(Arena *arena, const Solver *solver, Text failure,
                                          Text name) {
    Text frame = text_until(text_past(failure, "\n"), "\n");
    const NamedFile *file = support_fault_named_file(solver, frame);
    return file && name.size && text_find(file->content, text_copy(arena, name)) ? file : NULL;
}

/* The solver can be the cause of an undefined name in a support file only if the solver's own text
 * has that name, or if the file imports all of another module's names. */
static const char *uses_unknown_name(Arena *arena, const Solver *solver, Text failure) {
    Text summary = text_until(failure, "\n");
    Text name = text_past(summary, "NameError: name '");
    name = text_leading_word(name.size ? name : text_past(summary, "ReferenceError: "));
    const NamedFile *file = support_that_says(arena, solver, failure, name);
    if (!file || !text_find(summary, " is not defined") || text_find(file->content, "import *") ||
        text_find(solver->sources.source.text, text_copy(arena, name))) {
        return NULL;
    }
    return string_printf(arena,
                         "the problem's support file %s uses a name that it does not define:\n%.*s",
                         file->name, TEXT_FORMAT(failure));
}

/* Returns the name that an exception says a module or an object does not have. */
static Text absent_name(Text summary) {
    static const char *const openings[] = {"cannot import name '", "has no attribute '",
                                           "NameError: name '", "an export named '"};
    const char *const *opening = ROW_FIND(each, openings, text_find(summary, *each));
    if (opening) {
        return text_leading_word(text_past(summary, *opening));
    }
    const char *end = text_find(summary, " is not a function");
    end = end ? end : text_find(summary, " is not a constructor");
    const char *start = end;
    while (start && start > summary.data && is_word_character(start[-1])) {
        start--;
    }
    return end ? text_between(start, end) : text_of("");
}

/* If the support asks for a name and the solver defines a similar one, either may have misspelt it.
 * If the reference has the support's spelling, the mistake is the solver's. */
static const char *may_misspell_a_name(Arena *arena, const Solver *solver, Text failure) {
    const Outline *own = &solver->sources.source.outline;
    Text name = absent_name(text_until(failure, "\n"));
    const NamedFile *file = support_that_says(arena, solver, failure, name);
    if (!file || strings_contain(&own->words, text_copy(arena, name))) {
        return NULL;
    }
    Strings defined = {0};
    strings_add_all(arena, &defined, &own->defined);
    FOR_EACH(function, &own->functions) {
        LIST_PUSH(arena, &defined, function->name);
    }
    const char *nearest = strings_nearest(&defined, name);
    SolverSources reference;
    if (!nearest || (support_fault_load_reference(arena, solver, &reference) &&
                     strings_contain(&reference.source.words, text_copy(arena, name)))) {
        return NULL;
    }
    return string_printf(arena,
                         "the problem's %s asks for %.*s, and the solver has %s; a \"reference\" "
                         "in %s with the right name would tell which is misspelt",
                         file->name, TEXT_FORMAT(name), nearest, solver->file.language->name);
}

const char *support_exception_explain(Arena *arena, const Solver *solver, Text failure,
                                      Verdict *verdict) {
    if (solver->sources.support.count == 0 || !solver->file.language->import_line) {
        return NULL;
    }
    const char *fault = support_fault_misnamed_file(arena, solver, text_until(failure, "\n"));
    fault = fault ? fault : fails_when_imported(arena, solver, failure);
    fault = fault ? fault : uses_unknown_name(arena, solver, failure);
    *verdict = fault ? VERDICT_JE : VERDICT_UNSURE;
    return fault ? fault : may_misspell_a_name(arena, solver, failure);
}
